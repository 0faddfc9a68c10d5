package hook

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"archie"
	"archie/internal/agent"
)

// recap shows what the person may have missed in the turn that has just ended.
// One turn can end several times, after a notification or another hook's block.
func (r *request) recap(ctx context.Context) {
	const patience = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	asks, err := r.Archive.Recap(ctx, *r.session, r.LastReply)
	if err == nil {
		r.say(r.screen.Recap(slices.DeleteFunc(asks, r.shownBefore)))
	}
}

// shownBefore marks an ask as shown, and reports whether it already was. One that
// was shown as not answered can be shown once more, with its answer.
func (r *request) shownBefore(ask archie.Ask) bool {
	return errors.Is(r.mark("shown", ask.SessionID, ask.ID, string(ask.Status)), fs.ErrExist)
}

// remind says what was left waiting in a session that is resumed. Gemini CLI names an empty
// transcript at that point, and then redraws its screen; there the line waits for the next prompt.
func (r *request) remind(ctx context.Context) {
	overview, _, err := r.Archive.Follow(ctx, *r.session, archie.View{})
	switch {
	case err != nil:
	case overview.TotalQuestions == 0 && r.Kind == agent.Resumed:
		_ = r.mark("resumed", r.SessionID) // without the mark, there is just no reminder
	default:
		r.say(r.screen.LeftWaiting(overview))
	}
}
