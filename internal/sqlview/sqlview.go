// Package sqlview reads another program's SQLite database, also while that program writes to it.
package sqlview

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"archie/internal/jsonl"
)

// StartsDatabase reports whether a file that starts with head is a SQLite database.
func StartsDatabase(head []byte) bool { return bytes.HasPrefix(head, []byte("SQLite format 3\x00")) }

// IsDatabase tells a database from any other file by its content.
func IsDatabase(path string) (bool, error) {
	stream, err := jsonl.Open(path)
	if err != nil {
		return false, err
	}
	database := StartsDatabase(stream.Head(100))
	return database, stream.Close()
}

// WatchPaths returns the other file that can change with a database: its log, which need not exist.
func WatchPaths(path string) []string {
	database, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil
	}
	return []string{database + "-wal"}
}

// Read gives read one consistent state of a database, and neither changes nor
// creates a file. Plain mode=ro would leave a -wal and a -shm behind, so how it
// opens goes by which of those are there:
//
//	-wal, -shm its owner may be writing: follow its locks, and map its -shm read-only
//	-journal   a write is under way in the file itself: follow its locks
//	neither    nobody is writing: read the one file, without locks
//	-wal alone a copy: index the -wal in memory, without locks
//
// The owner can start or stop in the meantime, and then read is run again.
func Read(path string, read func(*sql.Tx) error) error {
	path, err := filepath.EvalSymlinks(path) // the other two are beside the real file
	if err != nil {
		return err
	}
	for range 3 {
		before := stateOf(path)
		err = readOnce(path, before, read)
		readUnderLock := (before.wal && before.shm || before.journal) && err == nil
		if before.journal && isBusy(err) {
			return errors.New("the database is busy: its owner is writing to it, or has yet to undo a write that was cut short")
		}
		if readUnderLock || stateOf(path) == before {
			return err
		}
	}
	return errors.Join(errors.New("the database keeps changing: try again"), err)
}

// isBusy reports whether SQLite gave up on a lock, or found a journal that only a writer can play back.
func isBusy(err error) bool {
	const primary = 0xff // the rest of a code is detail
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code()&primary == codes.SQLITE_BUSY || failure.Code()&primary == codes.SQLITE_READONLY)
}

type state struct {
	wal, shm, journal bool
	modified, size    int64
}

func stateOf(path string) (s state) {
	if info, err := os.Stat(path); err == nil {
		s.modified, s.size = info.ModTime().UnixNano(), info.Size()
	}
	_, noWAL := os.Stat(path + "-wal")
	_, noSHM := os.Stat(path + "-shm")
	s.wal, s.shm = noWAL == nil, noSHM == nil
	if journal, err := os.Stat(path + "-journal"); err == nil && !s.wal {
		s.journal = journal.Size() > 0
	}
	return s
}

func (s state) options() string {
	switch {
	case s.journal:
		return "_pragma=busy_timeout(2000)"
	case !s.wal:
		return "immutable=1"
	case s.shm:
		return "readonly_shm=1&_pragma=busy_timeout(2000)"
	case runtime.GOOS == "windows":
		return "vfs=win32-none&_pragma=locking_mode(exclusive)"
	}
	return "vfs=unix-none&_pragma=locking_mode(exclusive)"
}

func readOnce(path string, s state, read func(*sql.Tx) error) (err error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&" + s.options()}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	conn, err := db.Conn(context.Background())
	if err != nil {
		return fmt.Errorf("the database cannot be opened: %w", err)
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	// Without locks SQLite takes itself for the last user, who removes the -wal.
	err = conn.Raw(func(raw any) error { //nolint:forbidigo // database/sql's own signature
		_, err := raw.(sqlite.FileControl).FileControlPersistWAL("main", 1)
		return err
	})
	if err != nil {
		return err
	}
	tx, err := conn.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	return errors.Join(read(tx), tx.Rollback())
}

// Each runs a query about one id, if it takes any, and calls scan on each row.
func Each(tx *sql.Tx, query, id string, scan func(*sql.Rows) error) error {
	rows, err := tx.Query(query, id)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err has the outcome
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
