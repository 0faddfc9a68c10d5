package archie

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/rules"
)

// UsualWait is how far back people look for what is waiting, as [ParseTime] reads it.
const UsualWait = "14d"

// WaitingQuery asks for what is open in every session.
type WaitingQuery struct {
	View
	Since         time.Time
	Repo          string // only in this repository: a folder in it, or its name
	Offset, Limit int    // of the asks; the first page has the unfinished turns too. A Limit of 0 is all
}

// Waiting lists what is open, and the sessions whose last turn did not end. A session's asks stay together. Those
// that wait for an approval come first, and those that only offer more work last; among equals, the newest.
// Nobody waits on a scripted session, so those are left out. The counts are of the asks in the same span of time.
func (a *Archive) Waiting(ctx context.Context, q WaitingQuery) (*Asks, error) {
	r := &Asks{Receipt: a.begin(q.View)}
	err := a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		recent, err := a.refreshed(ctx, x, q.View, q.Repo, &r.Receipt)
		if err != nil {
			return err
		}
		recent = slices.DeleteFunc(recent, func(s *index.Session) bool { return s.Scripted || s.Ended.Before(q.Since) })
		open, err := x.Asks(recent, true, a.Now())
		if err != nil {
			return err
		}
		c := a.across(x, q.View, &r.Receipt)
		r.Unfinished, err = c.unfinished(recent, open, false)
		if err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(ask *index.Ask) bool { return !ask.Open || waitingSince(ask).Before(q.Since) })
		r.sortByUrgency(open)
		tally, err := x.Tally(recent, q.Since)
		if err != nil {
			return err
		}
		r.Counts = Counts{Answered: tally[rules.Answered], Flagged: tally[rules.Flagged], NoReply: tally[rules.NoReply], Open: len(open)}
		r.TotalQuestions, r.AllUnfinished = r.Answered+r.Flagged+r.NoReply, len(r.Unfinished)
		if q.Offset > 0 {
			r.Unfinished = r.Unfinished[:0]
		}
		r.Page, open = paged(open, q.Offset, q.Limit)
		return c.list(r, open)
	})
	if err != nil {
		return nil, err
	}
	r.sumUp("")
	r.Headline = waitingHeadline(r.Open, r.AllUnfinished)
	a.finish(&r.Receipt)
	return r, nil
}

func waitingHeadline(open, unfinished int) string {
	var parts []string
	if open > 0 {
		parts = append(parts, prose.Count(open, "open ask"))
	}
	if unfinished > 0 {
		parts = append(parts, prose.Count(unfinished, "unfinished turn"))
	}
	if parts == nil {
		return "Nothing is waiting."
	}
	return "Waiting: " + strings.Join(parts, " and ") + "."
}

// urgency is how badly a session needs the person.
type urgency int

const (
	offers urgency = iota
	blocked
	needsApproval
)

func urgencyOf(ask *index.Ask) urgency {
	if ask.Offer {
		return offers
	}
	return blocked
}

// sortByUrgency orders the open asks, and the result's unfinished turns.
func (r *Asks) sortByUrgency(open []*index.Ask) {
	r.urgency = map[*index.Session]urgency{}
	for _, ask := range open {
		r.urgency[ask.Session] = max(r.urgency[ask.Session], urgencyOf(ask))
	}
	for _, u := range r.Unfinished {
		r.urgency[u.stored] = blocked
		if u.Ending == NeedsPermission {
			r.urgency[u.stored] = needsApproval
		}
	}
	slices.SortStableFunc(open, func(a, b *index.Ask) int {
		return cmp.Or(r.compare(a.Session, b.Session), cmp.Compare(urgencyOf(b), urgencyOf(a)))
	})
	slices.SortFunc(r.Unfinished, func(a, b Unfinished) int { return r.compare(a.stored, b.stored) })
}

func (r *Asks) compare(a, b *index.Session) int {
	return cmp.Or(cmp.Compare(r.urgency[b], r.urgency[a]), b.Ended.Compare(a.Ended), strings.Compare(a.ID, b.ID), strings.Compare(a.Agent, b.Agent))
}

// Needs is all that one session waits for.
type Needs struct {
	Origin
	Unfinished *Unfinished // nil where its last turn ended
	Asks       []Ask
}

// Board returns what [Archive.Waiting] found, by session and in its order.
func (r *Asks) Board() (board []Needs) {
	places := map[*index.Session]int{}
	of := func(origin Origin) *Needs {
		if _, known := places[origin.stored]; !known {
			places[origin.stored] = len(board)
			board = append(board, Needs{Origin: origin})
		}
		return &board[places[origin.stored]]
	}
	for i := range r.Unfinished {
		of(r.Unfinished[i].Origin).Unfinished = &r.Unfinished[i]
	}
	for i := range r.Asks {
		needs := of(r.Origin(&r.Asks[i]))
		needs.Asks = append(needs.Asks, r.Asks[i])
	}
	slices.SortFunc(board, func(a, b Needs) int { return r.compare(a.stored, b.stored) })
	return board
}

// waitingSince is when an ask began to wait. Some agents record no times, and then its session's has to do.
func waitingSince(ask *index.Ask) time.Time {
	return cmp.Or(ask.Pointer.Time, ask.Asked.Time, ask.Session.Ended)
}
