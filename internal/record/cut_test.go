package record

import (
	"cmp"
	"strings"
	"testing"
	"unicode/utf8"

	"archie/internal/rules"
	"archie/internal/transcript"
)

func recordOf(options Options, events ...transcript.Event) *Record {
	session := &transcript.Session{Events: events}
	return Make([]Reading{ReadingOf(session, cmp.Or(options.Method, rules.Default))}, nil, options)
}

func only(question, answer string, options Options) Ask {
	return recordOf(options, transcript.Event{Seq: 1, Kind: transcript.Prompt, Text: question}, transcript.Event{Seq: 2, Kind: transcript.Reply, Text: answer}).Asks[0]
}

func TestTrimmingCountsCharacters(t *testing.T) {
	for _, method := range []rules.Method{rules.RegexV1, rules.RegexV2} {
		for _, c := range [][2]string{
			{strings.Repeat("é", 200), strings.Repeat("é", 200)},
			{strings.Repeat("語", 201), strings.Repeat("語", 199) + "…"},
			{"a" + strings.Repeat("🚀", 5000), "a" + strings.Repeat("🚀", 198) + "…"},
		} {
			if got := only("Why?", c[0], Options{Method: method}).Excerpt; got != c[1] {
				t.Errorf("%s: got %q, want %q", method, got, c[1])
			}
		}
	}
}

func TestALongQuestionKeepsThePartThatAsks(t *testing.T) {
	got := only(strings.Repeat("it fails and ", 100)+"so which port is it?", "Port 3000.", Options{}).Question
	if !strings.HasPrefix(got, "…") || !strings.HasSuffix(got, "which port is it?") || utf8.RuneCountInString(got) > questionLength {
		t.Errorf("got %q", got)
	}
}

func TestNoCutLetsPartOfASecretThrough(t *testing.T) {
	secret := "gh" + "p_" + strings.Repeat("Zq8", 12)
	for padding := range windowFactor * questionLength / 2 {
		for _, filler := range []string{"o ", "  "} {
			filler = strings.Repeat(filler, padding)
			e := only("Is "+secret+" "+filler+"valid?", "It is "+filler+secret+" as before.", Options{})
			if text := e.Question + e.Excerpt; strings.ContainsAny(text, "Zq8") {
				t.Fatalf("with %d of padding: %q", padding, text)
			}
		}
	}
}

func TestOffsetIsInTheMaskedMessage(t *testing.T) {
	r := recordOf(Options{},
		transcript.Event{Seq: 2, Kind: transcript.Reply, Text: "I mailed sam@example.com."},
		transcript.Event{Seq: 2, Kind: transcript.Reply, Text: "Kim is at kim@example.com.\n\n⚑ The key is never rotated."},
	)
	ask, text := r.Asks[0], r.Said[0].Text
	if got := text[ask.Start(text):]; got != "⚑ The key is never rotated." {
		t.Errorf("the offset leads to %q", got)
	}
}

func TestOfWhatIsTooLongBothEndsAreKept(t *testing.T) {
	long := func(n int) string { return "First. " + strings.Repeat("é ", n) + "Last." }
	r := recordOf(Options{},
		transcript.Event{Seq: 1, Kind: transcript.Prompt, Text: long(15_000)},
		transcript.Event{Seq: 2, Kind: transcript.ToolCall, Actions: []transcript.Action{{Verb: transcript.Run, Object: long(actionLength)}}},
		transcript.Event{Seq: 3, Kind: transcript.Reply, Text: long(messageLength)},
	)
	if r.Said[0].Text != long(15_000) {
		t.Error("a long prompt was changed")
	}
	for i, limit := range map[int]int{1: actionLength, 2: messageLength} {
		text := r.Said[i].Text
		if !strings.HasPrefix(text, "First.") || !strings.HasSuffix(text, "Last.") || !strings.Contains(text, gap) || utf8.RuneCountInString(text) > limit {
			t.Errorf("message %d has %d characters, and ends %q", i, utf8.RuneCountInString(text), text[len(text)-20:])
		}
	}
}
