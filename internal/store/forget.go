package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"archie/internal/paths"
)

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
	sharing, err := setOf[int64](db.sql.QueryContext(ctx, `SELECT session FROM asks WHERE origin IN (SELECT origin`+theirs+`)`, list))
	return asks, slices.DeleteFunc(slices.Clone(among), func(s *Session) bool { return keys[s.key] || !sharing[s.key] }), err
}

// Forgotten returns a function that tells the sessions which are kept out.
func (db *DB) Forgotten(ctx context.Context) (func(Name) bool, error) {
	hashes, err := setOf[string](db.sql.QueryContext(ctx, `SELECT hash FROM forgotten`))
	return func(name Name) bool { return len(hashes) > 0 && hashes[name.hash()] }, err
}

func (w *writer) forgotten(name Name) bool {
	return w.number(`SELECT 1 FROM forgotten WHERE hash = ?`, name.hash()) != 0
}

// Forget removes sessions, indexed or not, and keeps them out. A lost part goes
// by itself. Given a repository's root, it keeps the later sessions of that out too.
func (db *DB) Forget(ctx context.Context, list []*Session, repo string) error {
	err := db.write(ctx, func(w *writer) {
		if repo != "" {
			w.exec(`INSERT OR IGNORE INTO excluded (repo) VALUES (?)`, repo)
		}
		for _, session := range list {
			if session.Part > 0 {
				w.remove(session.key)
			} else {
				w.forget(NameOf(session.Ref), repo)
			}
		}
		w.leftTraces()
	})
	if err != nil {
		return err
	}
	if err := db.Scrub(ctx); err != nil {
		return fmt.Errorf("the sessions are forgotten, but traces may be left until `archie forget` next succeeds: %w", err)
	}
	return nil
}

// forget removes all that is stored of a session, and keeps it out: for its repository, or else for itself.
func (w *writer) forget(name Name, repo string) {
	parts, err := w.db.parts(w.ctx, w.tx, name)
	w.fail(err)
	for _, part := range parts {
		w.remove(part.key)
	}
	for _, table := range []string{"summaries", "dismissed", "unreadable"} {
		w.exec(`DELETE FROM `+table+` WHERE session = ?`, name.hash())
	}
	w.exec(`INSERT INTO forgotten (hash, repo) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET repo = '' WHERE ?2 = ''`, name.hash(), repo)
}

// exclusion is a repository whose sessions stay out.
type exclusion struct {
	stored string // its root when it was excluded
	*paths.Repo
}

func (db *DB) loadExcluded(ctx context.Context, from querier) error {
	roots, err := setOf[string](from.QueryContext(ctx, `SELECT repo FROM excluded`))
	db.excluded = nil
	for _, root := range slices.Sorted(maps.Keys(roots)) {
		db.excluded = append(db.excluded, exclusion{root, paths.RepoOf(root)})
	}
	return err
}

// Excluding returns the root of the excluded repository that a folder is in, or "".
func (db *DB) Excluding(dir string) string {
	for _, repo := range db.excluded {
		if repo.Holds(dir) {
			return repo.stored
		}
	}
	return ""
}

// AdmitRepo lets in again the sessions of the repository that a folder is in,
// but for those that were forgotten by themselves. It reports whether that was excluded.
func (db *DB) AdmitRepo(ctx context.Context, dir string) (bool, error) {
	root := db.Excluding(dir)
	if root == "" {
		return false, nil
	}
	return true, db.write(ctx, func(w *writer) {
		w.exec(`DELETE FROM excluded WHERE repo = ?`, root)
		w.exec(`DELETE FROM forgotten WHERE repo = ?`, root)
		w.fail(db.loadExcluded(w.ctx, w.tx))
	})
}

// Admit stores a session even if it was forgotten.
func (db *DB) Admit(ctx context.Context, c *Change) error {
	return db.write(ctx, func(w *writer) {
		w.exec(`DELETE FROM forgotten WHERE hash = ?`, NameOf(c.Ref).hash())
		c.admitted = true
		w.apply(c)
	})
}
