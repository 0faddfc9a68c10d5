package store

import (
	"context"
	"database/sql"
)

// leftTraces notes that text which must not be kept has been deleted, for Scrub.
func (w *writer) leftTraces() { w.exec(`INSERT INTO unscrubbed DEFAULT VALUES`) }

// Scrub removes forgotten text, and text that has since been masked, from the three
// places where it lingers: FTS5's older segments, the file's free pages, and the log.
// Each step waits by itself: rewriting the file again would only keep others from emptying the log.
func (db *DB) Scrub(ctx context.Context) error {
	var last sql.NullInt64 // later traces are left for the next time
	if err := db.sql.QueryRowContext(ctx, `SELECT max(key) FROM unscrubbed`).Scan(&last); err != nil || !last.Valid {
		return err
	}
	// Outside a transaction, opening an FTS5 table fails if other processes vacuum meanwhile.
	err := db.write(ctx, func(w *writer) {
		w.exec(`INSERT INTO search (search) VALUES ('optimize')`)
		w.exec(`INSERT INTO said (said) VALUES ('optimize')`)
	})
	if err == nil {
		err = retry(ctx, db.Patience, func() error { return db.vacuum(ctx) })
	}
	if err == nil {
		err = retry(ctx, db.Patience, func() error { return db.emptyLog(ctx) })
	}
	if err == nil {
		err = db.write(ctx, func(w *writer) { w.exec(`DELETE FROM unscrubbed WHERE key <= ?`, last) })
	}
	return err
}

func (db *DB) vacuum(ctx context.Context) error {
	_, err := db.sql.ExecContext(ctx, `VACUUM`)
	return err
}

func (db *DB) emptyLog(ctx context.Context) error {
	var blocked, frames, moved int
	err := db.sql.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &moved)
	if blocked != 0 {
		return errBusy
	}
	return err
}
