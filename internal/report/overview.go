package report

import (
	"context"

	"archie/internal/rules"
	"archie/internal/sessions"
)

// Overview is a session at a glance.
type Overview struct {
	Receipt Receipt
	Counts
	Waiting, Latest []Ask // the newest of those that are open, and of those that are answered
}

// Overview gives at most n asks of each kind.
func (b *Builder) Overview(ctx context.Context, selector sessions.Selector, n int) (*Overview, error) {
	view := View{lazy: true}
	r := &Overview{Receipt: b.begin(view)}
	session, err := b.load(ctx, selector, view, &r.Receipt)
	if err != nil {
		return nil, err
	}
	r.Counts = countsOf(session.Entries)
	for i := range session.Entries {
		switch e := &session.Entries[i]; {
		case e.Open && len(r.Waiting) < n:
			r.Waiting = append(r.Waiting, session.ask(e))
		case e.Status == rules.Answered && len(r.Latest) < n:
			r.Latest = append(r.Latest, session.ask(e))
		}
	}
	b.finish(&r.Receipt)
	return r, nil
}
