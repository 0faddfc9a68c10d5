package archie

import (
	"fmt"
	"strings"
	"testing"

	"archie/internal/index"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/transcript"
)

func TestAnswerHasTheMessagesThatBelongToAnAsk(t *testing.T) {
	events := []transcript.Event{
		{Seq: 1, Kind: transcript.Prompt, Text: "Is the cache on?"},
		{Seq: 7, Kind: transcript.Reply, Phase: transcript.Final, Text: "Yes, the cache is on."},
		{Seq: 8, Kind: transcript.Prompt, Text: "Add payments."},
		{Seq: 9, Kind: transcript.Form, Link: "f", Text: "Which method?", Options: []string{"Card", "Invoice"}},
		{Seq: 9, Kind: transcript.Choice, Link: "f", Text: "Card"},
		{Seq: 10, Kind: transcript.Prompt, Text: "Why is it slow?"},
		{Seq: 11, Kind: transcript.Interrupt},
		{Seq: 12, Kind: transcript.Prompt, Text: "Never mind."},
	}
	var narration []transcript.Event
	for seq := 2; seq <= 6; seq++ {
		narration = append(narration, transcript.Event{Seq: seq, Kind: transcript.Reply, Phase: transcript.Preamble, Text: "Let me look."})
	}
	read := &transcript.Session{Events: append(append(events[:1:1], narration...), events[1:]...)}
	r := record.Make([]record.Reading{record.ReadingOf(read, rules.Default)}, nil, record.Options{})
	s := snapshotOf(&session{Loaded: &index.Loaded{Record: r}}, Receipt{})
	for _, c := range []struct {
		words   string
		context int
		want    string // seq and side of each message, * at the pointer, and a dot for each one skipped
	}{
		{"cache", 0, "7a* "},
		{"cache", 1, "1u 2a ...6a 7a* 8u "},
		{"METHOD card", 0, "9a 9u* "},
		{"slow", 0, "10u* 12u "},
	} {
		got := ""
		for _, m := range s.Answer(s.Select(Filter{}, c.words)[0], c.context).Messages {
			got += fmt.Sprintf("%s%d%.1s%s ", strings.Repeat(".", m.Skipped), m.Sequence, m.Role, map[bool]string{true: "*"}[m.Pointed])
		}
		if got != c.want {
			t.Errorf("%q with context %d: %q, want %q", c.words, c.context, got, c.want)
		}
	}
}
