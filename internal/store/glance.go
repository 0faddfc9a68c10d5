package store

import (
	"context"
	"os"
)

// Glance is a look at the index's file by something that reads a transcript, and only adds to that.
// It never makes, changes or mends the file, and sees nothing in one that it cannot use as it is.
type Glance struct {
	Dismissed Dismissed
	db        *DB
}

// GlanceAt opens a Glance, which must be closed.
func GlanceAt(ctx context.Context, path string) *Glance {
	if _, err := os.Stat(path); err != nil {
		return &Glance{}
	}
	// Even a reader makes the files beside it, and removes them, wherever it can.
	for _, parameters := range []string{"mode=rw", readOnly(path)} {
		db, err := connect(path, parameters)
		if err != nil {
			break
		}
		g, format := &Glance{db: db}, 0
		err = retry(ctx, briefly, func() (err error) {
			format, err = db.format(ctx, db.sql)
			return err
		})
		if err == nil && format == len(migrations) {
			g.Dismissed, _ = dismissed(ctx, db.sql)
			return g
		}
		db.Close()
		if err == nil || Busy(err) {
			break
		}
	}
	return &Glance{}
}

// Unreadable reports whether a session has been warned of as unreadable.
func (g *Glance) Unreadable(ctx context.Context, name Name) bool {
	return g.db != nil && g.db.unreadable(ctx, name)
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
