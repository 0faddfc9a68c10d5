package store

import (
	"context"
	"os"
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

// Settle returns the state of an ask as it stands at a moment, dismissed or not.
func (d Dismissed) Settle(state rules.State, now time.Time) rules.State {
	state = state.At(now)
	if d[state.ID] && state.Status != rules.Answered {
		state.Open, state.Dismissed = false, true
	}
	return state
}

// FirstFailure reports whether a session has not been unreadable before, and notes that it now has.
// Where that cannot be noted, every failure is the first.
func (db *DB) FirstFailure(ctx context.Context, of Name) bool {
	var before bool
	_ = db.sql.QueryRowContext(ctx, `SELECT count(*) FROM unreadable WHERE session = ?`, of.hash()).Scan(&before)
	if !before {
		_ = db.write(ctx, func(w *writer) { w.exec(`INSERT OR IGNORE INTO unreadable VALUES (?)`, of.hash()) })
	}
	return !before
}

// Glance is a look at the index's file by something that reads a transcript, and only adds to that.
// It never makes, changes or mends the file, and sees nothing in one that it cannot use as it is.
type Glance struct {
	Dismissed Dismissed
	db        *DB
}

// GlanceAt opens a Glance, which must be closed.
func GlanceAt(ctx context.Context, path string) *Glance {
	g := &Glance{}
	if _, err := os.Stat(path); err != nil {
		return g
	}
	db, err := connect(path, "mode=rw") // even a reader has to make the files beside it, and remove them
	if err != nil {
		return g
	}
	err = retry(ctx, briefly, func() (err error) {
		g.Dismissed, err = dismissed(ctx, db.sql)
		return err
	})
	if format, _ := db.format(ctx, db.sql); err != nil || format != len(migrations) {
		db.Close()
		return &Glance{}
	}
	g.db = db
	return g
}

// Parts returns the stored parts of a session, in order.
func (g *Glance) Parts(ctx context.Context, name Name) (parts []*Session) {
	if g.db != nil {
		parts, _ = g.db.parts(ctx, g.db.sql, name)
	}
	return parts
}

// Close ends a Glance.
func (g *Glance) Close() {
	if g.db != nil {
		g.db.Close()
	}
}
