// Package store keeps the asks and messages of every session in one SQLite
// database, and searches them. It only gains: nothing but Forget takes text out.
// All of archie's own SQL is here; the schema is in schema.go.
// It reads no transcript: package indexer keeps it up to date.
package store

import (
	"context"
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"
	"time"
)

// DB is one database: the index's file, or memory that stands in for it.
type DB struct {
	Sessions []*Session    // as they were at the last Reload
	Patience time.Duration // how long a write waits for another

	sql      *sql.DB
	path     string // "" in memory
	excluded []exclusion
	whole    bool // it is a copy, and all of the original could be read
}

// InMemory returns an empty database that lasts until it is closed.
func InMemory(ctx context.Context) (*DB, error) { return open(ctx, "", "mode=memory") }

// open opens the database at path, with SQLite's URI parameters, and brings its format up to date.
func open(ctx context.Context, path, parameters string) (*DB, error) {
	db, err := connect(path, parameters)
	if err != nil {
		return nil, err
	}
	err = db.migrate(ctx)
	if err == nil {
		err = db.Reload(ctx)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// connect opens a database as it is.
func connect(path, parameters string) (*DB, error) {
	// In WAL mode, NORMAL can lose the last transactions to a power cut but never half of one.
	const settings = "&_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(NORMAL)"
	handle, err := sql.Open("sqlite", uri(path, parameters+settings))
	if err != nil {
		return nil, err
	}
	handle.SetMaxOpenConns(1)
	return &DB{sql: handle, path: path}, nil
}

func uri(path, parameters string) string {
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters}
	return name.String()
}

// Close closes the database. Everything is committed or abandoned by then, so nothing can be lost.
func (db *DB) Close() { _ = db.sql.Close() }

// Stats describe a database.
type Stats struct {
	Path                                      string
	Bytes                                     int64
	Format                                    int
	Sessions, Gone, Forgotten, Asks, Messages int
	Excluded                                  []string // the roots of repositories
}

// Stats counts what is in the database.
func (db *DB) Stats(ctx context.Context) (Stats, error) {
	stats := Stats{Path: db.path, Format: len(migrations)}
	for _, repo := range db.excluded {
		stats.Excluded = append(stats.Excluded, repo.stored)
	}
	const query = `SELECT count(DISTINCT agent || id), count(DISTINCT agent || id) FILTER (WHERE gone),
		(SELECT count(*) FROM forgotten), (SELECT count(*) FROM asks), (SELECT count(*) FROM messages),
		(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) FROM sessions WHERE NOT subagent`
	err := db.sql.QueryRowContext(ctx, query).Scan(&stats.Sessions, &stats.Gone, &stats.Forgotten, &stats.Asks, &stats.Messages, &stats.Bytes)
	return stats, err
}
