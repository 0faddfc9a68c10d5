package archie

import (
	"context"
	"slices"
)

// Export is the questions of one session, or of all, with their whole answers.
type Export struct {
	Receipt Receipt
	OfAll   bool
	Counts
	Page           // of the asks that the filters match; a limit keeps the newest
	Waiting  []Ask // what is open, whatever the page
	Sessions []Answers
}

// Answers is how a session ends, and some of its questions with their whole answers, oldest first.
type Answers struct {
	Receipt Receipt
	Title   string
	Counts
	Ending  Ending
	Last    []Message // what each side said last
	Resume  string
	Answers []Answer
}

// Export says where one session stands, and gives its asks with their whole messages. The query's Offset is not used.
func (a *Archive) Export(ctx context.Context, q AsksQuery) (*Export, error) {
	s, _, err := a.Follow(ctx, q.Selector, q.View)
	if err != nil {
		return nil, err
	}
	page, listed := paged(s.Select(q.Filter, ""), 0, q.Limit)
	r := &Export{Receipt: s.Receipt, Counts: s.Counts, Page: page, Sessions: []Answers{a.answers(s, q.View, listed)}}
	for _, open := range s.Select(Filter{Open: true}, "") {
		open.Handle = s.Receipt.Handle
		r.Waiting = append(r.Waiting, *open)
	}
	return r, nil
}

// ExportAll is Export for every session that has an ask which the query matches, the newest first.
// One that cannot be read is left out, with a warning.
func (a *Archive) ExportAll(ctx context.Context, q AsksQuery) (*Export, error) {
	listed, err := a.AllAsks(ctx, q)
	if err != nil {
		return nil, err
	}
	waiting, err := a.Waiting(ctx, WaitingQuery{View: q.View, Since: q.Since, Repo: q.Repo})
	if err != nil {
		return nil, err
	}
	r := &Export{Receipt: listed.Receipt, Counts: listed.Counts, Page: listed.Page, OfAll: true, Waiting: waiting.Asks}
	wanted := map[string]bool{}
	for i := range listed.Asks {
		wanted[listed.Asks[i].ID] = true
	}
	for _, origin := range listed.Sessions {
		at := target{stored: origin.stored}
		at.Handle = origin.ShortID
		s, err := a.snapshot(at, q.View, a.begin(q.View))
		if err != nil {
			r.Receipt.warn(a.Explain(err))
			continue
		}
		asks := slices.DeleteFunc(s.Select(Filter{}, ""), func(ask *Ask) bool { return !wanted[ask.ID] })
		r.Sessions = append(r.Sessions, a.answers(s, q.View, asks))
	}
	return r, nil
}

func (a *Archive) answers(s *Snapshot, view View, asks []*Ask) Answers {
	header := &s.session.Header
	r := Answers{Receipt: s.Receipt, Title: s.Title, Counts: s.Counts, Ending: a.endingOf(header), Resume: a.resumeLine(header, view)}
	r.Last = s.session.messages(s.session.lastExchange())
	for _, ask := range oldestFirst(asks) {
		r.Answers = append(r.Answers, s.answerWith(ask, nil))
	}
	return r
}
