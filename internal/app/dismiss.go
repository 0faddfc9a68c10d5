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

// DismissEach is Dismiss for several queries, of which it joins those for one session. It stops
// at the first that fails, and returns with the error what was done until then, or nil.
func (a *App) DismissEach(ctx context.Context, queries []DismissQuery, undo bool) (done *report.Dismiss, err error) {
	var joined []DismissQuery
	for _, q := range queries {
		if at := slices.IndexFunc(joined, func(other DismissQuery) bool { return other.Selector == q.Selector }); at >= 0 {
			joined[at].Seqs = append(joined[at].Seqs, q.Seqs...)
		} else {
			joined = append(joined, q)
		}
	}
	for _, q := range joined {
		q.Undo = undo
		r, err := a.Dismiss(ctx, q)
		if err != nil {
			return done, err
		}
		done = done.With(r)
	}
	return done, nil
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
	for _, seq := range q.Seqs {
		if !slices.ContainsFunc(s.entries, func(e entry) bool { return e.Involves(seq) }) {
			return nil, fmt.Errorf("no ask is at seq %d; `archie asks %s --open` lists those that are open", seq, r.Receipt.Handle)
		}
	}
	var ids []string
	for _, e := range s.entries {
		named := slices.Contains(q.IDs, e.ID) || slices.ContainsFunc(q.Seqs, e.Involves)
		changes := q.Undo && e.Dismissed || !q.Undo && e.Open
		if changes && (named || len(q.Seqs)+len(q.IDs) == 0) {
			e.State = store.Dismissed{e.ID: !q.Undo}.Apply(e.source.Ask(e.place).State, a.Now())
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
