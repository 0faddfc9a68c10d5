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
	Seq     int
	Context int // how many messages to add on each side
}

// Show gives the message at a seq.
func (a *App) Show(ctx context.Context, q ShowQuery) (*report.Show, error) {
	r := &report.Show{Receipt: a.begin(q.View), Sequence: q.Seq, Asks: []report.Ask{}}
	s, err := a.load(ctx, q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	r.Messages, err = messagesAround(s.source, q.Seq, q.Context)
	if err != nil {
		return nil, err
	}
	for i := range s.entries {
		if e := &s.entries[i]; e.Asked.Seq == q.Seq || e.Pointer.Seq == q.Seq {
			r.Asks = append(r.Asks, s.report(e))
		}
	}
	if !r.Receipt.SourceGone {
		r.Resume = a.mask(a.Finder.Resume(s.Header), q.View)
	}
	a.finish(&r.Receipt)
	return r, nil
}

func messagesAround(source digest.Source, seq, context int) ([]report.Message, error) {
	seqs := source.Seqs()
	i, found := slices.BinarySearch(seqs, seq)
	if !found {
		return nil, noMessage(seq, seqs[max(0, i-1):min(len(seqs), i+1)])
	}
	context = min(context, len(seqs))
	var messages []report.Message
	for _, m := range source.Messages(seqs[max(0, i-context):min(len(seqs), i+context+1)]...) {
		messages = append(messages, report.MessageOf(m))
	}
	return messages, nil
}

func noMessage(seq int, nearest []int) error {
	switch len(nearest) {
	case 0:
		return fmt.Errorf("no message at seq %d: the session has none", seq)
	case 1:
		return fmt.Errorf("no message at seq %d; the nearest is at seq %d", seq, nearest[0])
	}
	return fmt.Errorf("no message at seq %d; the nearest are at seq %d and seq %d", seq, nearest[0], nearest[1])
}
