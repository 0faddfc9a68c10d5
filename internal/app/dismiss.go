package app

import (
	"context"
	"fmt"
	"slices"

	"archie/internal/indexer"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
)

// DismissQuery chooses asks of one session. With no Seqs and no IDs it means all of them.
type DismissQuery struct {
	sessions.Selector
	Seqs []int // of a question or its pointer
	IDs  []string
	Undo bool
}

// Dismiss closes by hand the chosen asks that are open, or opens again those that were.
// It fails, and changes nothing, if a seq has no ask at all.
func (a *App) Dismiss(ctx context.Context, q DismissQuery) (*report.Dismiss, error) {
	r := &report.Dismiss{Receipt: a.begin(View{}), Undo: q.Undo, Asks: []report.Ask{}}
	s, err := a.load(ctx, q.Selector, View{}, &r.Receipt)
	if err != nil {
		return nil, err
	}
	if s.Path == "-" {
		return nil, errStdinNotStored
	}
	at := func(e entry, seq int) bool { return e.Asked.Seq == seq || e.Pointer.Seq == seq }
	for _, seq := range q.Seqs {
		if !slices.ContainsFunc(s.entries, func(e entry) bool { return at(e, seq) }) {
			return nil, fmt.Errorf("no ask is at seq %d; `archie asks %s --open` lists those that are open", seq, r.Receipt.Handle)
		}
	}
	var ids []string
	for _, e := range s.entries {
		chosen := len(q.Seqs)+len(q.IDs) == 0 || slices.Contains(q.IDs, e.ID) || slices.ContainsFunc(q.Seqs, func(seq int) bool { return at(e, seq) })
		if chosen && (q.Undo && e.Dismissed || !q.Undo && e.Open) {
			e.State = store.Dismissed{e.ID: !q.Undo}.Settle(e.source.Ask(e.place).State, a.Now())
			ids, r.Asks = append(ids, e.ID), append(r.Asks, s.report(&e))
		}
	}
	if len(ids) > 0 {
		err = a.useIndex(ctx, indexer.Options{MustWrite: true}, &r.Receipt, func(ctx context.Context, x *indexer.Index) error {
			file, err := x.File()
			if err != nil {
				return err
			}
			return file.Dismiss(ctx, store.NameOf(s.Ref), ids, q.Undo)
		})
	}
	if err != nil {
		return nil, err
	}
	a.finish(&r.Receipt)
	return r, nil
}
