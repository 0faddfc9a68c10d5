// Package index keeps the asks of every session in one SQLite file, for recall.
// All SQL is here, and the schema is in schema.go.
//
// A query first brings the file up to date, and never waits for that. What it
// cannot write there, because another archie is writing or the disk is full or
// read-only, goes into a second database in memory. Queries read both, and a
// session in memory hides its older self in the file.
package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"archie/internal/digest"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Options say how the index is used.
type Options struct {
	Finder *sessions.Finder
	// Method, unless it is the default, keeps everything in memory: the file holds one method's results.
	Method rules.Method
	// Transient leaves the file alone.
	Transient bool
	// MustWrite waits for other writers, and fails where the file cannot be written.
	MustWrite bool
	// Refresh brings the index up to date first. If the context ends, what was read by then is kept and used.
	Refresh bool
	// First, where set, picks by their folders the sessions to read before the others.
	First func(dir string) bool
	// Progress, where set, is told how many of the sessions that need reading have been read.
	Progress func(done, total int)
}

// Index is the asks of every session. It is for one goroutine.
type Index struct {
	Options
	Warnings []string
	Changes  Changes // what Refresh did

	path         string
	file, memory *store      // either may be nil
	opened       fs.FileInfo // the file as it was found
	unwritable   error       // why the file is not written to
}

// Use opens the index for the time that use takes. If the file proves corrupt,
// it is moved aside and use runs again on a new one.
func Use(ctx context.Context, options Options, use func(*Index) error) error {
	path := Path(options.Finder.Env)
	options.Transient = options.Transient || options.Method != "" && options.Method != rules.Default
	first := &Index{Options: options, path: path}
	err := first.run(ctx, use)
	if !corrupt(err) {
		return first.explained(err)
	}
	// A file that cannot be written is read without locks, so it can look corrupt while another archie writes to it.
	second, aside := &Index{Options: options, path: path, unwritable: first.unwritable}, ""
	if second.unwritable == nil {
		aside, second.unwritable = moveAside(path, first.opened)
	}
	if aside != "" {
		second.warn("the index was corrupt, so it was moved to " + aside + " and a new one was started; " +
			"sessions that were gone are only in that file, and those that were forgotten can come back")
	}
	return second.explained(second.run(ctx, use))
}

func (x *Index) run(ctx context.Context, use func(*Index) error) (err error) {
	defer func() {
		for _, s := range x.stores() {
			_ = s.db.Close() // everything is committed or abandoned by now
		}
	}()
	listed := make(chan []transcript.Ref, 1)
	if x.Refresh {
		go func() { listed <- x.Finder.All() }()
	}
	if !x.Transient && x.unwritable == nil {
		err = x.openFile(ctx)
	}
	if err == nil && x.MustWrite {
		err = x.unwritable
	}
	if err == nil && x.Refresh {
		err = x.refresh(ctx, <-listed)
	}
	if err != nil {
		return &fileError{err}
	}
	return use(x)
}

// fileError is a failure of the index, as opposed to one of its user.
type fileError struct{ error }

func (e *fileError) Unwrap() error { return e.error }

// explained names the file in an error that is the file's.
func (x *Index) explained(err error) error {
	_, newer := errors.AsType[*NewerError](err)
	if _, ours := errors.AsType[*fileError](err); !newer && (ours || code(err) != 0) {
		return fmt.Errorf("cannot use %s: %w", x.name(), err)
	}
	return err
}

func (x *Index) name() string {
	if x.path == "" {
		return "the index"
	}
	return "the index at " + x.path
}

// patience is how long a write waits for another.
func (x *Index) patience() time.Duration {
	if x.MustWrite {
		return time.Minute
	}
	return 0
}

// stores returns those that are open, memory first.
func (x *Index) stores() (open []*store) {
	for _, s := range []*store{x.memory, x.file} {
		if s != nil {
			open = append(open, s)
		}
	}
	return open
}

func (x *Index) warn(message string) { x.Warnings = append(x.Warnings, message) }

// Add makes a session part of this use of the index, without storing it.
func (x *Index) Add(ctx context.Context, record *digest.Record, gone bool) (*Session, error) {
	c := rewrite(record)
	c.gone = gone
	err := x.remember(ctx, []*change{c})
	if err == nil {
		err = x.memory.loadSessions(ctx)
	}
	if err != nil {
		return nil, err
	}
	return x.memory.sessions[slices.IndexFunc(x.memory.sessions, func(s *Session) bool { return s.Is(record.Ref) })], nil
}

// remember puts changes in memory.
func (x *Index) remember(ctx context.Context, changes []*change) (err error) {
	ctx = context.WithoutCancel(ctx)
	if x.memory == nil {
		if x.memory, err = openStore(ctx, "", "mode=memory"); err != nil {
			return err
		}
	}
	return x.memory.apply(ctx, changes)
}
