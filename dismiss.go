package archie

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"archie/internal/index"
	"archie/internal/record"
)

// DismissQuery chooses asks of one session. With no Seqs and no IDs it means all of them.
type DismissQuery struct {
	Selector
	Seqs []int // of a question or its pointer
	IDs  []string
}

// Dismiss is the asks that were closed by hand, or opened again, as they now stand.
type Dismiss struct {
	Receipt Receipt `json:"receipt"`
	Undo    bool    `json:"undo"`
	Asks    []Ask   `json:"asks"`
}

var errStdinNotStored = errors.New("standard input is never stored in the index: give an id or a path")

// Dismiss closes by hand the chosen asks that are open, in their forks too; or with undo, opens again those that were.
// It takes one session at a time, and changes nothing in one where a seq has no ask at all.
// It stops at the first that fails, and returns with the error what was done until then, or nil.
func (a *Archive) Dismiss(ctx context.Context, undo bool, queries ...DismissQuery) (done *Dismiss, err error) {
	var joined []DismissQuery
	for _, q := range queries {
		if at := slices.IndexFunc(joined, func(other DismissQuery) bool { return other.Selector == q.Selector }); at >= 0 {
			joined[at].Seqs, joined[at].IDs = slices.Concat(joined[at].Seqs, q.Seqs), slices.Concat(joined[at].IDs, q.IDs)
		} else {
			joined = append(joined, q)
		}
	}
	r := &Dismiss{Receipt: a.begin(View{}), Undo: undo, Asks: []Ask{}}
	defer a.finish(&r.Receipt)
	for _, q := range joined {
		if err := a.dismiss(ctx, q, r); err != nil {
			return done, err
		}
		done = r
	}
	if len(joined) > 1 { // it names no one session
		r.Receipt = Receipt{GeneratedAt: r.Receipt.GeneratedAt, Method: RegexV2, NoModel: true, Redacted: true, Warnings: r.Receipt.Warnings}
	}
	return r, nil
}

func (a *Archive) dismiss(ctx context.Context, q DismissQuery, r *Dismiss) error {
	s, err := a.load(q.Selector, View{}, &r.Receipt)
	if err != nil {
		return err
	}
	if s.target.Stream != nil {
		return errStdinNotStored
	}
	for _, seq := range q.Seqs {
		if !slices.ContainsFunc(s.Asks, func(ask record.Ask) bool { return ask.Involves(seq) }) {
			return fmt.Errorf("no ask is at seq %d; `archie asks %s --open` lists those that are open", seq, r.Receipt.Handle)
		}
	}
	var ids []string
	for _, ask := range s.Asks {
		named := slices.Contains(q.IDs, ask.ID) || slices.ContainsFunc(q.Seqs, ask.Involves) || len(q.Seqs)+len(q.IDs) == 0
		if changes := r.Undo && ask.Dismissed || !r.Undo && ask.Open; named && changes {
			ids = append(ids, ask.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	err = a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		if err := x.Dismiss(s.Record, ids, r.Undo); err != nil {
			return err
		}
		if s.target.ID != "" && !s.Gone { // a fork knows of the dismissal by the stored session
			if _, err := x.Store(ctx, s.found()); err != nil {
				return err
			}
		}
		s, err = a.read(x, s.target, View{})
		return err
	})
	if err != nil {
		return err
	}
	for i := range s.Asks {
		if slices.Contains(ids, s.Asks[i].ID) {
			r.Asks = append(r.Asks, askOf(s.ID, &s.Asks[i]))
			r.Asks[len(r.Asks)-1].Handle = r.Receipt.Handle
		}
	}
	return nil
}
