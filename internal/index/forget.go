package index

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"archie/internal/transcript"
)

// EndedBefore returns the sessions in which nothing was said from t on.
func (x *Index) EndedBefore(ctx context.Context, t time.Time) ([]*Session, error) {
	old := map[int64]bool{}
	err := each(x.file.db.QueryContext(ctx, `SELECT key, ended FROM sessions`))(func(row *sql.Rows) error {
		key, ended := int64(0), time.Time{}
		err := row.Scan(&key, moment{&ended})
		old[key] = ended.Before(t)
		return err
	})
	return slices.DeleteFunc(x.Sessions(), func(s *Session) bool { return !old[s.key] }), err
}

// Holdings returns how many asks some stored sessions have, and the other sessions that have copies of any: their forks.
func (x *Index) Holdings(ctx context.Context, of []*Session) (asks int, forks []*Session, err error) {
	chosen := map[int64]bool{}
	for _, session := range of {
		chosen[session.key] = true
	}
	keys := jsonList(maps.Keys(chosen))
	const theirs = ` FROM asks WHERE session IN (SELECT value FROM json_each(?))`
	if err := x.file.db.QueryRowContext(ctx, `SELECT count(*)`+theirs, keys).Scan(&asks); err != nil {
		return 0, nil, err
	}
	sharing := map[int64]bool{}
	const query = `SELECT DISTINCT session FROM asks WHERE origin IN (SELECT origin` + theirs + `)`
	err = each(x.file.db.QueryContext(ctx, query, keys))(func(row *sql.Rows) error {
		var key int64
		err := row.Scan(&key)
		sharing[key] = !chosen[key]
		return err
	})
	return asks, slices.DeleteFunc(x.Sessions(), func(s *Session) bool { return !sharing[s.key] }), err
}

// Forget removes sessions, indexed or not, and keeps them out. It needs MustWrite.
func (x *Index) Forget(ctx context.Context, list []*Session) error {
	err := x.write(ctx, func(w *writer) {
		for _, session := range list {
			w.remove(w.number(`SELECT key FROM sessions WHERE agent = ? AND id = ?`, session.Agent, session.ID))
			w.exec(`DELETE FROM summaries WHERE session = ?`, nameOf(session.Ref).hash())
			w.exec(`INSERT OR IGNORE INTO forgotten (hash) VALUES (?)`, nameOf(session.Ref).hash())
		}
	})
	if err == nil {
		err = x.scrub(ctx)
	}
	folder, _ := os.ReadDir(filepath.Dir(x.path)) // unreadable, it shows no copies
	for _, file := range folder {
		if name := file.Name(); strings.Contains(name, asideInfix) && !strings.HasSuffix(name, "-shm") {
			x.warn(filepath.Join(filepath.Dir(x.path), name) + ", an index that was corrupt, may hold the same text; delete it to be rid of that")
		}
	}
	return err
}

// scrub removes deleted text from the three places where it lingers: FTS5's
// older segments, the file's free pages, and the log. Each step waits by itself:
// rewriting the file again would only keep others from emptying the log.
func (x *Index) scrub(ctx context.Context) error {
	// Outside a transaction, opening an FTS5 table fails if other processes vacuum meanwhile.
	err := x.write(ctx, func(w *writer) { w.exec(`INSERT INTO search (search) VALUES ('optimize')`) })
	if err == nil {
		err = retry(ctx, x.patience(), func() error { return x.file.vacuum(ctx) })
	}
	if err == nil {
		err = retry(ctx, x.patience(), func() error { return x.file.emptyLog(ctx) })
	}
	if err != nil {
		return &fileError{fmt.Errorf("the sessions are forgotten, but traces may be left until `archie forget` next succeeds: %w", err)}
	}
	return nil
}

func (s *store) vacuum(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `VACUUM`)
	return err
}

func (s *store) emptyLog(ctx context.Context) error {
	var blocked, frames, moved int
	err := s.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &moved)
	if blocked != 0 {
		return errBusy
	}
	return err
}

// Admit lets a forgotten session in again, and reads it. It needs MustWrite.
func (x *Index) Admit(ctx context.Context, ref transcript.Ref) error {
	o := x.read(ref)
	if o.err != nil {
		return o.err
	}
	x.Changes.Read++
	return x.write(ctx, func(w *writer) {
		w.exec(`DELETE FROM forgotten WHERE hash = ?`, nameOf(ref).hash())
		w.apply(o.change)
	})
}

func (x *Index) write(ctx context.Context, do func(*writer)) error {
	return retry(ctx, x.patience(), func() error { return x.file.write(ctx, do) })
}
