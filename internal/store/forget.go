package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"time"
)

// EndedBefore returns those of some sessions in which nothing was said from t on.
func (db *DB) EndedBefore(ctx context.Context, among []*Session, t time.Time) ([]*Session, error) {
	return db.chosen(ctx, among, `SELECT key FROM sessions WHERE ended < ?`, nanos(t))
}

// Forks returns how many asks some sessions have, and which of some others have copies of any.
func (db *DB) Forks(ctx context.Context, of, among []*Session) (asks int, forks []*Session, err error) {
	keys := map[int64]bool{}
	for _, session := range of {
		keys[session.key] = true
	}
	const theirs = ` FROM asks WHERE session IN (SELECT value FROM json_each(?))`
	list := jsonList(maps.Keys(keys))
	if err := db.sql.QueryRowContext(ctx, `SELECT count(*)`+theirs, list).Scan(&asks); err != nil {
		return 0, nil, err
	}
	forks, err = db.chosen(ctx, among, `SELECT DISTINCT session FROM asks WHERE origin IN (SELECT origin`+theirs+`)`, list)
	return asks, slices.DeleteFunc(forks, func(s *Session) bool { return keys[s.key] }), err
}

// chosen returns those of some sessions whose keys a query gives.
func (db *DB) chosen(ctx context.Context, among []*Session, query string, argument driver.Value) ([]*Session, error) {
	keys, err := setOf[int64](db.sql.QueryContext(ctx, query, argument))
	return slices.DeleteFunc(slices.Clone(among), func(s *Session) bool { return !keys[s.key] }), err
}

// Forgotten returns a function that tells the sessions which are kept out.
func (db *DB) Forgotten(ctx context.Context) (func(Name) bool, error) {
	hashes, err := setOf[string](db.sql.QueryContext(ctx, `SELECT hash FROM forgotten`))
	return func(name Name) bool { return len(hashes) > 0 && hashes[name.hash()] }, err
}

func (w *writer) forgotten(name Name) bool {
	return w.number(`SELECT 1 FROM forgotten WHERE hash = ?`, name.hash()) != 0
}

// Forget removes sessions, indexed or not, and keeps them out.
func (db *DB) Forget(ctx context.Context, list []*Session) error {
	err := db.write(ctx, func(w *writer) {
		for _, session := range list {
			name := NameOf(session.Ref)
			w.remove(name)
			w.exec(`DELETE FROM summaries WHERE session = ?`, name.hash())
			w.exec(`INSERT OR IGNORE INTO forgotten (hash) VALUES (?)`, name.hash())
		}
	})
	if err != nil {
		return err
	}
	return db.scrub(ctx)
}

// Admit stores a session even if it was forgotten.
func (db *DB) Admit(ctx context.Context, c *Change) error {
	return db.write(ctx, func(w *writer) {
		w.exec(`DELETE FROM forgotten WHERE hash = ?`, NameOf(c.Ref).hash())
		w.apply(c)
	})
}

// scrub removes deleted text from the three places where it lingers: FTS5's
// older segments, the file's free pages, and the log. Each step waits by itself:
// rewriting the file again would only keep others from emptying the log.
func (db *DB) scrub(ctx context.Context) error {
	// Outside a transaction, opening an FTS5 table fails if other processes vacuum meanwhile.
	err := db.write(ctx, func(w *writer) { w.exec(`INSERT INTO search (search) VALUES ('optimize')`) })
	if err == nil {
		err = retry(ctx, db.Patience, func() error { return db.vacuum(ctx) })
	}
	if err == nil {
		err = retry(ctx, db.Patience, func() error { return db.emptyLog(ctx) })
	}
	if err != nil {
		return fmt.Errorf("the sessions are forgotten, but traces may be left until `archie forget` next succeeds: %w", err)
	}
	return nil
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
