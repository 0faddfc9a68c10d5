package store

import (
	"context"
	"time"

	"archie/internal/rules"
)

// These are notes on sessions that need not be stored themselves.

// Dismiss closes asks of a session by hand, by their ids, or undoes that.
func (db *DB) Dismiss(ctx context.Context, of Name, ids []string, undo bool) error {
	return db.write(ctx, func(w *writer) {
		for _, id := range ids {
			if undo {
				w.exec(`DELETE FROM dismissed WHERE ask = ?`, id)
			} else {
				w.exec(`INSERT OR IGNORE INTO dismissed (ask, session) VALUES (?, ?)`, id, of.hash())
			}
		}
	})
}

// Dismissed is the ids of the asks that were closed by hand.
type Dismissed map[string]bool

func dismissed(ctx context.Context, from querier) (Dismissed, error) {
	return setOf[string](from.QueryContext(ctx, `SELECT ask FROM dismissed`))
}

// Apply returns the state of an ask as it stands at a moment, dismissed or not.
func (d Dismissed) Apply(state rules.State, now time.Time) rules.State {
	state = state.At(now)
	if d[state.ID] && state.Status != rules.Answered {
		state.Open, state.Dismissed = false, true
	}
	return state
}

// FirstFailure reports whether a session has not been unreadable before, and notes that it now has.
// Where that cannot be noted, every failure is the first.
func (db *DB) FirstFailure(ctx context.Context, of Name) bool {
	if db.unreadable(ctx, of) {
		return false
	}
	_ = db.write(ctx, func(w *writer) { w.exec(`INSERT OR IGNORE INTO unreadable VALUES (?)`, of.hash()) })
	return true
}

func (db *DB) unreadable(ctx context.Context, name Name) (noted bool) {
	err := db.sql.QueryRowContext(ctx, `SELECT count(*) FROM unreadable WHERE session = ?`, name.hash()).Scan(&noted)
	return err == nil && noted
}
