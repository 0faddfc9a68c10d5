package app

import (
	"context"
	"slices"
	"time"

	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Filter chooses among asks.
type Filter struct {
	Since      time.Time // by the question's time; one with no time is then left out
	Unanswered bool
	Open       bool
	Seq        int // where set, only those that are at this message or point to it
}

func (f Filter) keeps(ask *rules.State) bool {
	tooOld := !f.Since.IsZero() && ask.Asked.Time.Before(f.Since)
	elsewhere := f.Seq != 0 && !ask.Involves(f.Seq)
	return !tooOld && !elsewhere && (!f.Unanswered || ask.Status != rules.Answered) && (!f.Open || ask.Open)
}

// AsksQuery asks for the questions of one session.
type AsksQuery struct {
	sessions.Selector
	View
	Filter
	Offset, Limit int   // a Limit of 0 is all
	Model         Model // where set, Asks and AllAsks have it summarize the answers that they list
}

// Asks lists the questions of one session.
func (a *App) Asks(ctx context.Context, q AsksQuery) (*report.Asks, error) {
	r := &report.Asks{Receipt: a.begin(q.View), Asks: []report.Ask{}, Notes: []string{}}
	s, err := a.load(ctx, q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(slices.Clone(s.entries), func(e entry) bool { return !q.keeps(&e.State) })
	page, start, end := report.PageOf(len(kept), q.Offset, q.Limit)
	r.Counts, r.Page, kept = s.counts(), page, kept[start:end]
	for i := range kept {
		r.Asks = append(r.Asks, s.report(&kept[i]))
	}
	if q.Model != nil {
		if err := a.summarize(ctx, r, q.Model, a.pairsIn(s, q.View, kept)); err != nil {
			return nil, err
		}
	}
	if s.read != nil && s.read.Empty {
		r.SumUp("No questions: the transcript is empty.")
	} else {
		r.SumUp("No questions in this session.")
	}
	a.finish(&r.Receipt)
	return r, nil
}

// Overview gives a session at a glance, with at most n asks of each kind.
func (a *App) Overview(ctx context.Context, selector sessions.Selector, n int) (*report.Overview, error) {
	r := &report.Overview{Receipt: a.begin(View{})}
	s, err := a.load(ctx, selector, View{}, &r.Receipt)
	if err != nil {
		return nil, err
	}
	r.Counts = s.counts()
	for i := range s.entries {
		switch e := &s.entries[i]; {
		case e.Open && len(r.Waiting) < n:
			r.Waiting = append(r.Waiting, s.report(e))
		case e.Status == rules.Answered && len(r.Latest) < n:
			r.Latest = append(r.Latest, s.report(e))
		}
	}
	a.finish(&r.Receipt)
	return r, nil
}
