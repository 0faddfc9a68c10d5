package hook

import (
	"context"
	"errors"
	"time"

	"archie/internal/app"
	"archie/internal/report"
	"archie/internal/sessions"
)

// search shows where some words were said in this repository's sessions. Where the
// index has much to catch up on, or cannot be used, what this session has stands in.
func (p *prompt) search(ctx context.Context, words string) error {
	const most, searching = 5, 300 * time.Millisecond
	end, _ := ctx.Deadline()
	ctx, cancel := context.WithDeadline(ctx, end.Add(-searching))
	defer cancel()

	var here *report.Recall
	q := app.RecallQuery{Words: words, Session: p.session, Reach: report.InRepo, Limit: most}
	meanwhile := func(r *report.Recall) {
		here = r
		p.block(p.screen.Matches(here, "time ran out before other sessions were searched"))
	}
	found, err := p.App.RecallSoon(ctx, q, meanwhile)
	if _, unreadable := errors.AsType[*sessions.ReadError](err); unreadable {
		q.Session = nil
		found, err = p.App.Recall(ctx, q)
	}
	switch {
	case err == nil:
		p.block(p.screen.Matches(found, ""))
	case here != nil:
		p.block(p.screen.Matches(here, "other sessions were not searched: "+p.App.Explain(err)))
	default:
		return err
	}
	return nil
}
