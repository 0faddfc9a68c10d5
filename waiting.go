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
	Offset, Limit int    // a Limit of 0 is all
}

// Waiting lists what is open, by session, the newest session first. Nobody waits on a
// scripted session, so those are left out. The counts are of the asks in the same span of time.
func (a *Archive) Waiting(ctx context.Context, q WaitingQuery) (*Asks, error) {
	r := &Asks{Receipt: a.begin(q.View)}
	err := a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		recent, err := a.refreshed(ctx, x, q.View, q.Repo)
		if err != nil {
			return err
		}
		recent = slices.DeleteFunc(recent, func(s *index.Session) bool { return s.Scripted || s.Ended.Before(q.Since) })
		open, err := x.Asks(recent, true, a.Now())
		if err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(ask *index.Ask) bool { return !ask.Open || waitingSince(ask).Before(q.Since) })
		slices.SortStableFunc(open, func(a, b *index.Ask) int {
			return cmp.Or(b.Session.Ended.Compare(a.Session.Ended), strings.Compare(a.Session.ID, b.Session.ID))
		})
		tally, err := x.Tally(recent, q.Since)
		if err != nil {
			return err
		}
		r.Counts = Counts{Answered: tally[rules.Answered], Flagged: tally[rules.Flagged], NoReply: tally[rules.NoReply], Open: len(open)}
		r.TotalQuestions = r.Answered + r.Flagged + r.NoReply
		r.Page, open = paged(open, q.Offset, q.Limit)
		return a.across(x, q.View, &r.Receipt).list(r, open)
	})
	if err != nil {
		return nil, err
	}
	r.sumUp("")
	r.Headline = "Nothing is waiting."
	if r.Open > 0 {
		r.Headline = "Waiting: " + prose.Count(r.Open, "open ask") + "."
	}
	a.finish(&r.Receipt)
	return r, nil
}

// waitingSince is when an ask began to wait. Some agents record no times, and then its session's has to do.
func waitingSince(ask *index.Ask) time.Time {
	return cmp.Or(ask.Pointer.Time, ask.Asked.Time, ask.Session.Ended)
}
