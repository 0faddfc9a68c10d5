package app

import (
	"context"
	"slices"

	"archie/internal/report"
)

// Handover says where one session stands, and gives its asks with their whole messages. The query's Offset is not used.
func (a *App) Handover(ctx context.Context, q AsksQuery) (*report.Handover, error) {
	s, _, err := a.Follow(ctx, q.Selector, q.View)
	if err != nil {
		return nil, err
	}
	matched := s.Select(q.Filter, "")
	r := &report.Handover{Receipt: s.Receipt, Counts: s.Counts}
	r.Page, _, _ = report.PageOf(len(matched), 0, q.Limit)
	for _, open := range s.Select(Filter{Open: true}, "") {
		open.Handle = s.Receipt.Handle
		r.Waiting = append(r.Waiting, *open)
	}
	r.Sessions = []report.Answers{a.answers(s, q.View, matched[:r.Returned])}
	return r, nil
}

// HandoverOfAll is Handover for every session that has an ask which the query matches, the newest first.
// One that cannot be read is left out, with a warning.
func (a *App) HandoverOfAll(ctx context.Context, q AsksQuery) (*report.Handover, error) {
	listed, err := a.AllAsks(ctx, q)
	if err != nil {
		return nil, err
	}
	waiting, err := a.Waiting(ctx, WaitingQuery{View: q.View, Since: q.Since})
	if err != nil {
		return nil, err
	}
	r := &report.Handover{Receipt: listed.Receipt, Counts: listed.Counts, Page: listed.Page, OfAll: true, Waiting: waiting.Asks}
	wanted := map[string]bool{}
	for i := range listed.Asks {
		wanted[listed.Asks[i].ID] = true
	}
	for _, origin := range listed.Sessions {
		at := target{gone: origin.SourceGone}
		at.Ref, at.Handle = origin.Ref, origin.ShortID
		s, err := a.snapshot(ctx, at, q.View, a.begin(q.View))
		if err != nil {
			r.Receipt.Warnings = append(r.Receipt.Warnings, a.Explain(err))
			continue
		}
		asks := slices.DeleteFunc(s.Select(Filter{}, ""), func(ask *report.Ask) bool { return !wanted[ask.ID] })
		r.Sessions = append(r.Sessions, a.answers(s, q.View, asks))
	}
	return r, nil
}

// answers gives how a session ends, and some of its asks with their messages.
func (a *App) answers(s *Snapshot, view View, asks []*report.Ask) report.Answers {
	r := report.Answers{Receipt: s.Receipt, Title: s.Title, Counts: s.Counts, Ending: a.ending(s.session)}
	r.Last = s.session.messages(s.session.source, s.session.lastExchange())
	if !s.Receipt.SourceGone {
		r.Resume = a.resume(s.session.Header, view)
	}
	for _, ask := range oldestFirst(asks) {
		r.Answers = append(r.Answers, s.answerAt(ask, ownSeqs(ask)))
	}
	return r
}
