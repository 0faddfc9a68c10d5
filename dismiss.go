package archie

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/record"
	"archie/internal/rules"
)

// DismissQuery chooses entries of one session: its asks, and its last turn if that did not end. With only a Selector it means all of them.
type DismissQuery struct {
	Selector
	Seqs     []int    // of a question, its pointer, or what an unfinished turn was doing
	IDs      []string // of asks
	LastTurn bool
}

// Dismiss is the entries that were closed by hand, or opened again, as they now stand.
type Dismiss struct {
	Receipt    Receipt      `json:"receipt"`
	Undo       bool         `json:"undo"`
	Asks       []Ask        `json:"asks"`
	Unfinished []Unfinished `json:"unfinished,omitempty"`
}

var errStdinNotStored = errors.New("standard input is never stored in the index: give an id or a path")

// Dismiss closes by hand the chosen entries that are open, in their forks too; or with undo, opens again those that were.
// It takes one session at a time, and changes nothing in one where a seq has no entry at all.
// It stops at the first that fails, and returns with the error what was done until then, or nil.
func (a *Archive) Dismiss(ctx context.Context, undo bool, queries ...DismissQuery) (done *Dismiss, err error) {
	var joined []DismissQuery
	for _, q := range queries {
		if at := slices.IndexFunc(joined, func(other DismissQuery) bool { return other.Selector == q.Selector }); at >= 0 {
			joined[at].Seqs, joined[at].IDs = slices.Concat(joined[at].Seqs, q.Seqs), slices.Concat(joined[at].IDs, q.IDs)
			joined[at].LastTurn = joined[at].LastTurn || q.LastTurn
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
	ending, all := a.endingOf(&s.Header), len(q.Seqs)+len(q.IDs) == 0 && !q.LastTurn
	if ending == NotEnded && s.Last.Ending == rules.EndedFailed { // a client is busy while its hook runs "/asks --dismiss"
		ending = EndedFailed
	}
	isLastTurn := func(seq int) bool { return ending.unfinished() && seq == s.Last.Doing.Seq }
	for _, seq := range q.Seqs {
		if !isLastTurn(seq) && !slices.ContainsFunc(s.Asks, func(ask record.Ask) bool { return ask.Involves(seq) }) {
			return fmt.Errorf("no ask is at seq %d; `archie asks %s --open` lists those that are open", seq, r.Receipt.Handle)
		}
	}
	var ids []string
	for _, ask := range s.Asks {
		named := slices.Contains(q.IDs, ask.ID) || slices.ContainsFunc(q.Seqs, ask.Involves) || all
		if changes := r.Undo && ask.Dismissed || !r.Undo && ask.Open; named && changes {
			ids = append(ids, ask.ID)
		}
	}
	lastTurn := (all || q.LastTurn) && ending.unfinished() || slices.ContainsFunc(q.Seqs, isLastTurn)
	if len(ids) == 0 && !lastTurn {
		return nil
	}
	err = a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		var chosen index.Dismissal
		chosen.AddAsks(s.Record, ids)
		lastTurn = lastTurn && x.Dismissed(index.LastTurnID(&s.Header)) == r.Undo
		if lastTurn {
			chosen.AddLastTurn(&s.Header)
		}
		if err := x.Dismiss(chosen, r.Undo); err != nil {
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
	if lastTurn {
		r.Unfinished = append(r.Unfinished, unfinishedOf(a.originOf(&s.Header, s.Repo, r.Receipt.Handle, View{}), &s.Header, ending))
	}
	return nil
}

// DismissBefore closes by hand all that [Archive.Waiting] would list and that began to wait before a time; or with undo,
// opens again those that were closed so. Where there is any, it first calls agreed, if that is not nil, and stops at its error.
func (a *Archive) DismissBefore(ctx context.Context, undo bool, before time.Time, agreed func(*Dismiss) error) (*Dismiss, error) {
	r := &Dismiss{Receipt: a.begin(View{}), Undo: undo}
	err := a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		all, err := a.refreshed(ctx, x, View{}, "", &r.Receipt)
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(s *index.Session) bool { return s.Scripted })
		open, err := x.Asks(all, true, a.Now())
		if err != nil {
			return err
		}
		c := a.across(x, View{}, &r.Receipt)
		r.Unfinished, err = c.unfinished(slices.DeleteFunc(all, func(s *index.Session) bool { return !s.Ended.Before(before) }), open, undo)
		open = slices.DeleteFunc(open, func(ask *index.Ask) bool {
			changes := undo && ask.Dismissed || !undo && ask.Open
			return !changes || !waitingSince(ask).Before(before)
		})
		if err := cmp.Or(err, x.Fill(open)); err != nil {
			return err
		}
		var chosen index.Dismissal
		for _, ask := range open {
			chosen.AddStored(ask)
			ask.Open, ask.Dismissed = undo && !ask.InFork, !undo
		}
		for _, u := range r.Unfinished {
			chosen.AddLastTurn(&u.stored.Header)
		}
		r.Asks = c.asks(open)
		if len(r.Asks)+len(r.Unfinished) == 0 {
			return nil
		}
		if agreed != nil {
			if err := agreed(r); err != nil {
				return err
			}
		}
		return x.Dismiss(chosen, undo)
	})
	if err != nil {
		return nil, err
	}
	a.finish(&r.Receipt)
	return r, nil
}
