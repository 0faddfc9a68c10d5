// Package store keeps the asks of every session in one SQLite database, and
// searches them. All of archie's own SQL is here; the schema is in schema.go.
// It reads no transcript: package indexer keeps it up to date.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"time"
)

// DB is one database: the index's file, or memory that stands in for it. It is for one goroutine.
type DB struct {
	Sessions []*Session    // as they were at the last Reload
	Patience time.Duration // how long a write waits for another

	sql  *sql.DB
	path string // "" in memory
}

// InMemory returns an empty database that lasts until it is closed.
func InMemory(ctx context.Context) (*DB, error) { return open(ctx, "", "mode=memory") }

// open opens the database at path, with SQLite's URI parameters, and brings its format up to date.
func open(ctx context.Context, path, parameters string) (*DB, error) {
	// In WAL mode, NORMAL can lose the last transactions to a power cut but never half of one.
	const settings = "&_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(NORMAL)&_pragma=temp_store(MEMORY)"
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters + settings}
	handle, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	handle.SetMaxOpenConns(1)
	db := &DB{sql: handle, path: path}
	err = db.migrate(ctx)
	if err == nil {
		err = db.Reload(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	return db, nil
}

// Close closes the database. Everything is committed or abandoned by then, so nothing can be lost.
func (db *DB) Close() { _ = db.sql.Close() }

// Stats describe a database.
type Stats struct {
	Path                            string
	Bytes                           int64
	Format                          int
	Sessions, Gone, Forgotten, Asks int
}

// Stats counts what is in the database.
func (db *DB) Stats(ctx context.Context) (Stats, error) {
	stats := Stats{Path: db.path, Format: len(migrations)}
	const query = `SELECT count(*), count(*) FILTER (WHERE gone), (SELECT count(*) FROM forgotten), (SELECT count(*) FROM asks),
		(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) FROM sessions WHERE NOT subagent`
	err := db.sql.QueryRowContext(ctx, query).Scan(&stats.Sessions, &stats.Gone, &stats.Forgotten, &stats.Asks, &stats.Bytes)
	return stats, err
}
