package digest

import (
	"strings"
	"testing"
	"unicode/utf8"

	"archie/internal/rules"
	"archie/internal/transcript"
)

func only(question, answer string, options Options) Ask {
	return New(&transcript.Session{Events: []transcript.Event{
		{Seq: 1, Kind: transcript.Prompt, Text: question},
		{Seq: 2, Kind: transcript.Reply, Text: answer},
	}}, options).Ask(0)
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
	s := New(&transcript.Session{Events: []transcript.Event{
		{Seq: 2, Kind: transcript.Reply, Text: "I mailed sam@example.com."},
		{Seq: 2, Kind: transcript.Reply, Text: "Kim is at kim@example.com.\n\n⚑ The key is never rotated."},
	}}, Options{})
	ask, text := s.Ask(0), s.Messages(2)[0].Text
	if got := text[ask.Start(text):]; got != "⚑ The key is never rotated." {
		t.Errorf("the offset leads to %q", got)
	}
}
