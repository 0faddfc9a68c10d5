package app

import (
	"context"
	"fmt"
	"slices"

	"archie/internal/digest"
	"archie/internal/report"
	"archie/internal/sessions"
)

// ShowQuery asks for the whole message at a seq.
type ShowQuery struct {
	sessions.Selector
	View
	Seq     int // 0 for the session's end
	Context int // how many messages to add on each side
}

// Show gives the message at a seq. With no seq it gives what each side said last, and all that is open.
func (a *App) Show(ctx context.Context, q ShowQuery) (*report.Show, error) {
	r := &report.Show{Receipt: a.begin(q.View), Sequence: q.Seq, Asks: []report.Ask{}, Messages: []report.Message{}}
	s, err := a.load(ctx, q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	if q.Seq == 0 {
		seqs := s.lastExchange()
		r.Sequence, r.Ending, r.AtEnd = slices.Max(append(seqs, 0)), a.ending(s), true
		r.Messages = append(r.Messages, s.messages(s.source, append(seqs, around(s.source.Seqs(), r.Sequence, q.Context)...))...)
	}
	// A transcript that has lost a part can have another message at a seq than it had. Then both are given.
	for _, source := range slices.Backward(s.sources()) {
		if seqs := source.Seqs(); slices.Contains(seqs, q.Seq) {
			r.Messages = append(r.Messages, s.messages(source, around(seqs, q.Seq, q.Context))...)
		}
	}
	if len(r.Messages) == 0 && !r.AtEnd {
		return nil, messageAt(s.source.Seqs(), q.Seq)
	}
	for i := range s.entries {
		e := &s.entries[i]
		if e.Involves(r.Sequence) || r.AtEnd && e.Open {
			r.Asks = append(r.Asks, s.report(e))
		}
	}
	if !r.Receipt.SourceGone {
		r.Resume = a.mask(a.Finder.Resume(s.Header), q.View)
	}
	a.finish(&r.Receipt)
	return r, nil
}

// around returns, of some seqs in order, one and a number on each side of it.
func around(seqs []int, seq, context int) []int {
	i := before(seqs, seq)
	context = min(context, len(seqs))
	return seqs[max(0, i-context):min(len(seqs), i+context+1)]
}

func (s *session) messages(source digest.Source, seqs []int) (messages []report.Message) {
	for _, m := range source.Messages(seqs...) {
		message := report.MessageOf(m)
		message.SourceGone = s.lost(source)
		messages = append(messages, message)
	}
	return messages
}

// messageAt returns an error that names the nearest seqs, unless a seq is among those that have a message.
func messageAt(seqs []int, seq int) error {
	i, found := slices.BinarySearch(seqs, seq)
	if found {
		return nil
	}
	nearest := seqs[max(0, i-1):min(len(seqs), i+1)]
	switch len(nearest) {
	case 0:
		return fmt.Errorf("no message at seq %d: the session has none", seq)
	case 1:
		return fmt.Errorf("no message at seq %d; the nearest is at seq %d", seq, nearest[0])
	}
	return fmt.Errorf("no message at seq %d; the nearest are at seq %d and seq %d", seq, nearest[0], nearest[1])
}
