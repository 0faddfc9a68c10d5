package record

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"archie/internal/rules"
	"archie/internal/transcript"
)

// A script has a word for each message: "A1 a2" is question A at minute 1, and its answer at minute 2.
// A word with no number has no time. "a+" is an answer that says more than "a", and "q" ends on a question.
func readingOf(script string) Reading {
	session := &transcript.Session{}
	for i, word := range strings.Fields(script) {
		name := strings.TrimRight(word, "0123456789")
		e := transcript.Event{Seq: i + 1, Kind: transcript.Reply, Phase: transcript.Final, Text: "The parcel is in depot " + name}
		if name == "q" {
			e.Text = "Shall I send the parcel today? q"
		} else if name == strings.ToUpper(name) {
			e = transcript.Event{Seq: i + 1, Kind: transcript.Prompt, Text: "Where is the parcel? " + name}
		}
		if minute, err := strconv.Atoi(word[len(name):]); err == nil {
			e.Time = time.Unix(60*int64(minute), 0)
		}
		session.Events = append(session.Events, e)
	}
	session.Size = int64(len(session.Events))
	return ReadingOf(session, rules.Default)
}

// made returns the record of some copies, with " & " between their scripts.
func made(copies string, stored *Record) *Record {
	var readings []Reading
	for script := range strings.SplitSeq(copies, " & ") {
		readings = append(readings, readingOf(script))
	}
	return Make(readings, stored, Options{Method: rules.Default})
}

// outline gives a record's messages and then its asks, oldest first, each with what it points to. What is gone is in brackets.
func outline(r *Record) string {
	var words []string
	add := func(word string, gone bool) {
		if gone {
			word = "(" + word + ")"
		}
		words = append(words, word)
	}
	name := func(at int) string { return r.Said[at].Text[strings.LastIndex(r.Said[at].Text, " ")+1:] }
	for at, m := range r.Said {
		add(name(at), m.Gone)
	}
	add("|", false)
	for _, ask := range slices.Backward(r.Asks) {
		add(name(ask.In)+">"+name(ask.At)+map[bool]string{true: "!"}[ask.Open], ask.Gone)
	}
	return strings.Join(words, " ")
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, stored, now, want string }{
		{"grown", "A1 a2", "A1 a2 B3 b4", "A a B b | A>a B>b"},
		{"still being written", "A1 a2", "A1 a+2", "A a+ | A>a+"},
		{"its start cut", "A1 a2 B3 b4", "B3 b4", "(A) (a) B b | (A>a) B>b"},
		{"its end cut", "A1 a2 B3 b4", "A1 a2", "A a (B) (b) | A>a (B>b)"},
		{"an answer cut", "A1 a2", "A1", "A (a) | (A>a)"},
		{"a turn replaced", "A1 a2 B3 b4 C7 c8", "A1 a2 D5 d6 C7 c8", "A a (B) (b) D d C c | A>a (B>b) D>d C>c"},
		{"replaced at the same time", "A1 a2 B3 b4", "A1 a2 D3 d4", "A a (B) (b) D d | A>a (B>b) D>d"},
		{"the same words again", "A1 a2 B3 b4 A5 c6", "B3 b4 A5 c6", "(A) (a) B b A c | (A>a) B>b A>c"},
		{"no times, and cut", "A a B b", "B b C c", "(A) (a) B b C c | (A>a) B>b C>c"},
		{"times written anew", "A1 a2", "A5 a6", "A a | A>a"},
		{"a closing question that is answered", "A1 a2 q3", "A1 a2 q3 B4 b5", "A a q B b | A>a B>b"},
		{"a closing question that is lost", "A1 a2 q3", "B4 b5", "(A) (a) (q) B b | (A>a) (q>q) B>b"},
		{"two copies", "", "A1 a2 B5 b6 C7 c8 & A1 a2 D3 d4", "A a D d B b C c | A>a D>d B>b C>c"},
		{"two copies, the shorter later", "", "A1 a2 B3 b4 C5 c6 & A1 a2 D7 d8", "A a B b C c D d | A>a B>b C>c D>d"},
		{"a turn is not split", "", "A1 a2 B3 b6 C7 c8 & A1 a2 D4 d5", "A a B b D d C c | A>a B>b D>d C>c"},
		{"only the shorter copy has the answer", "", "A1 a2 C3 c4 B5 & B5 b6", "A a C c B b | A>a C>c B>b"},
	} {
		var stored *Record
		if c.stored != "" {
			stored = made(c.stored, nil)
		}
		r := made(c.now, stored)
		if got := outline(r); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		if again := made(c.now, r); !reflect.DeepEqual(again, r) {
			t.Errorf("%s: made again, it is\n%+v\nand not\n%+v", c.name, again, r)
		}
		ids := map[string]bool{}
		for _, ask := range r.Asks {
			if ids[ask.ID] || ask.Asked.Seq != r.Said[ask.In].Seq || ask.Pointer.Seq != r.Said[ask.At].Seq {
				t.Errorf("%s: %+v has another's id, or not its messages' seqs", c.name, ask)
			}
			ids[ask.ID] = true
		}
	}
}

func TestWhatAnotherReleaseMisreadGoesOnlyWhereNothingCanHaveBeenLost(t *testing.T) {
	for _, c := range []struct {
		name, now string
		change    func(*Header)
		dropped   bool
	}{
		{"untouched", "A1 a2 B3", func(*Header) {}, true},
		{"grown", "A1 a2 B3", func(h *Header) { h.Size-- }, true},
		{"shorter", "A1 a2", func(*Header) {}, false},
		{"grown over it", "A1 a2 B3 c8 C9", func(*Header) {}, false},
		{"grown, with its start cut", "a2 B3", func(h *Header) { h.Size = 1 }, false},
		{"one of two copies", "A1 a2 B3", func(h *Header) { h.Copied = true }, false},
		{"back after it was emptied", "A1 a2 B3", func(h *Header) { h.Size, h.Gone = 0, true }, false},
		{"the same release", "A1 a2 B3", func(h *Header) { h.Outdated = false }, false},
	} {
		stored := made("A1 a2 B3 x4", nil)
		stored.Size, stored.Outdated = 3, true
		c.change(&stored.Header)
		if got := outline(made(c.now, stored)); strings.Contains(got, "(x)") == c.dropped {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

func TestAReplyThatIsLostStillClosesItsFlagLine(t *testing.T) {
	flagged := transcript.Event{Seq: 1, Kind: transcript.Reply, Phase: transcript.Final, Text: "⚑ The key is old."}
	stored := recordOf(Options{}, flagged, transcript.Event{Seq: 2, Kind: transcript.Prompt, Text: "Rotate it."})
	if asks := remade(stored, flagged).Asks; len(asks) != 1 || asks[0].Open || asks[0].Reply.Excerpt != "Rotate it." {
		t.Errorf("got %+v", asks)
	}
}

func TestAMaskOutlastsTheMessageThatNamedItsSecret(t *testing.T) {
	secret := strings.Repeat("q7z", 5)
	used := transcript.Event{Seq: 3, Kind: transcript.Prompt, Text: "Why does " + secret + " fail on login?"}
	stored := recordOf(Options{},
		transcript.Event{Seq: 1, Kind: transcript.Prompt, Text: "DB_PASSWORD=" + secret}, transcript.Event{Seq: 2, Kind: transcript.Reply, Text: "Noted."}, used)
	if r := remade(stored, used); len(r.Said) != 3 || strings.Contains(fmt.Sprint(r), secret) {
		t.Errorf("got %+v", r)
	}
}

// remade is a stored record once its transcript has only some events.
func remade(stored *Record, events ...transcript.Event) *Record {
	session := &transcript.Session{Events: events}
	return Make([]Reading{ReadingOf(session, rules.Default)}, stored, Options{})
}

func TestAfter(t *testing.T) {
	for script, last := range map[string]rules.Place{"A1 a2 B3 b4": {Time: time.Unix(120, 0)}, "A a B b": {Seq: 2, Time: time.Unix(1, 0)}} {
		r := made(script, nil)
		r.Title = "Parcel A"
		if later := r.After(last); outline(later) != "B b | B>b" || later.Heading() != "Where is the parcel? B" {
			t.Errorf("%s: %s, called %q", script, outline(later), later.Heading())
		}
	}
}

// BenchmarkMerge has half of a session lost. Without times, a message can be known only by its text.
func BenchmarkMerge(b *testing.B) {
	for _, turns := range []int{1000, 4000} {
		for name, turn := range map[string]string{"timed": "A%d.%[1]d a%[1]d.%[1]d ", "untimed": "A%d. a%[1]d. "} {
			b.Run(fmt.Sprint(name, turns), func(b *testing.B) {
				var script []string
				for i := range turns {
					script = append(script, fmt.Sprintf(turn, i))
				}
				stored, cut := made(strings.Join(script, ""), nil), readingOf(strings.Join(script[turns/2:], ""))
				for b.Loop() {
					Make([]Reading{cut}, stored, Options{Method: rules.Default})
				}
			})
		}
	}
}
