package hook

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"archie/internal/report"
)

// recap shows what the person may have missed in the turn that has just ended.
// One turn can end several times, after a notification or another hook's block.
func (r *request) recap(ctx context.Context) {
	const most, patience = 3, 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	asks, err := r.App.Recap(ctx, *r.session, r.LastReply, most)
	if err == nil {
		r.say(r.screen.Recap(slices.DeleteFunc(asks, r.shownBefore)))
	}
}

// shownBefore notes that an ask is shown. One that was shown as not answered can be shown once more, with its answer.
func (r *request) shownBefore(ask report.Ask) bool {
	return errors.Is(r.note("shown", ask.SessionID, ask.ID, string(ask.Status)), fs.ErrExist)
}

// remind says what was left waiting in a session that is resumed.
func (r *request) remind(ctx context.Context) {
	if overview, err := r.App.Overview(ctx, *r.session, 1); err == nil {
		r.say(r.screen.LeftWaiting(overview))
	}
}
