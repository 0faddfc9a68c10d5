package digest

import (
	"cmp"
	"slices"
	"strings"

	"archie/internal/transcript"
)

// Message is all that one side said at one seq.
type Message struct {
	Place
	ByUser bool
	Text   string
}

// Seqs returns, in order, every seq that has a message.
func (s *Session) Seqs() []int {
	var seqs []int
	for _, e := range s.spoken() {
		seqs = append(seqs, e.Seq)
	}
	return slices.Compact(seqs)
}

// Messages returns the whole messages at the given seqs, masked, in order.
func (s *Session) Messages(seqs ...int) []Message {
	wanted := make(map[int]bool, len(seqs))
	for _, seq := range seqs {
		wanted[seq] = true
	}
	var messages []Message
	for _, e := range s.spoken() {
		if !wanted[e.Seq] {
			continue
		}
		message := Message{placeOf(e), e.Typed() || e.Kind == transcript.Choice, s.wholeText(e)}
		if last := len(messages) - 1; last >= 0 && messages[last].Seq == e.Seq && messages[last].ByUser == message.ByUser {
			messages[last].Text += "\n\n" + message.Text
		} else {
			messages = append(messages, message)
		}
	}
	return messages
}

// spoken returns the events that somebody said, by seq.
func (s *Session) spoken() (events []*transcript.Event) {
	for i := range s.events {
		switch e := &s.events[i]; e.Kind {
		case transcript.Prompt, transcript.Steer, transcript.Choice, transcript.Reply, transcript.Form:
			if e.Text != "" {
				events = append(events, e)
			}
		}
	}
	slices.SortStableFunc(events, func(a, b *transcript.Event) int { return cmp.Compare(a.Seq, b.Seq) })
	return events
}

func (s *Session) wholeText(e *transcript.Event) string {
	text := s.masker.span(e, 0, len(e.Text))
	if len(e.Options) > 0 {
		text += "\n\n- " + s.masker.text(strings.Join(e.Options, "\n- "))
	}
	return text
}
