// Package indexer keeps the store up to date with the transcripts.
//
// A query first brings the index's file up to date, and never waits for that.
// What it cannot write there, because another archie is writing or the disk is
// full or read-only, goes into a second database in memory. Queries read both,
// and a session in memory hides its older self in the file.
package indexer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"archie/internal/digest"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/store"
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
	// Have, where set, is a session that has just been read. A refresh stores it as it is, and does not read it again.
	Have *digest.Record
	// Admit, where set, is a folder of an excluded repository to let in again before the refresh.
	Admit string
	// First, where set, picks by their folders the sessions to read before the others.
	First func(dir string) bool
	// Behind, where set, is called before a refresh that has much else to read than Have.
	Behind func()
	// Progress, where set, is told how many of the sessions that need reading have been read.
	Progress func(done, total int)
}

// Index is the asks of every session. It is for one goroutine.
type Index struct {
	Options
	Changes Changes // what Refresh did

	path     string
	file     *store.File
	memory   *store.DB // nil until it is needed
	warnings []string
}

// Use opens the index for the time that use takes. If the file proves corrupt,
// it is salvaged and use runs again on the new one.
func Use(ctx context.Context, options Options, use func(*Index) error) error {
	path := store.Path(options.Finder.Env)
	options.Transient = options.Transient || options.Method != "" && options.Method != rules.Default
	first := &Index{Options: options, path: path, file: &store.File{}}
	err := first.run(ctx, use)
	if !store.Corrupt(err) {
		return first.explained(err)
	}
	// A file that cannot be written is read without locks, so it can look corrupt while another archie writes to it.
	second := &Index{Options: options, path: path, file: &store.File{Unwritable: first.file.Unwritable}}
	if second.file.Unwritable == nil {
		var aside string
		aside, second.file.Unwritable = first.file.Salvage(context.WithoutCancel(ctx), path)
		if aside != "" {
			second.warn("the index was corrupt; all that could be read of it is in a new one, and the old one is " + aside)
		}
	}
	return second.explained(second.run(ctx, use))
}

func (x *Index) run(ctx context.Context, use func(*Index) error) (err error) {
	defer func() {
		for _, db := range x.databases() {
			db.Close()
		}
	}()
	listed := make(chan []transcript.Ref, 1)
	if x.Refresh {
		go func() { listed <- x.Finder.All() }()
	}
	if !x.Transient && x.file.Unwritable == nil {
		x.file, err = store.Open(ctx, x.path, x.patience())
	}
	if err == nil && x.MustWrite {
		err = x.file.Unwritable
	}
	if err == nil && x.Admit != "" {
		err = x.admit(ctx)
	}
	if err == nil && x.Refresh {
		err = x.refresh(ctx, <-listed)
	}
	if err != nil {
		return &fileError{err}
	}
	return use(x)
}

func (x *Index) admit(ctx context.Context) error {
	excluded, err := x.file.AdmitRepo(ctx, x.Admit)
	if !excluded {
		x.warn("no forgotten repository holds " + x.Admit + ", so there was nothing to let in")
	}
	return err
}

// fileError is a failure of the index, as opposed to one of its user.
type fileError struct{ error }

func (e *fileError) Unwrap() error { return e.error }

// explained names the file in an error that is the file's.
func (x *Index) explained(err error) error {
	_, newer := errors.AsType[*store.NewerError](err)
	_, ours := errors.AsType[*fileError](err)
	if !newer && (ours || store.IsDatabaseError(err)) {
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

// Warnings returns what the person should know of this use of the index.
func (x *Index) Warnings() []string { return x.warnings }

func (x *Index) warn(message string) { x.warnings = append(x.warnings, message) }

// File returns the index's file, for what is never done in memory.
func (x *Index) File() (*store.DB, error) {
	if x.file.DB == nil {
		return nil, &fileError{x.file.Unwritable}
	}
	return x.file.DB, nil
}

// databases returns those that are open, memory first.
func (x *Index) databases() []*store.DB {
	return slices.DeleteFunc([]*store.DB{x.memory, x.file.DB}, func(db *store.DB) bool { return db == nil })
}

// Read calls read with a view of some sessions, as they stand at a moment. The Index cannot be used meanwhile.
func (x *Index) Read(ctx context.Context, of []*store.Session, now time.Time, read func(*store.Reader) error) error {
	return store.Read(ctx, x.databases(), of, now, read)
}

// Record returns all that is kept of a session.
func (x *Index) Record(ctx context.Context, session *store.Session) (*digest.Record, error) {
	return session.Record(ctx, x.Finder.Env.Home)
}

// Sessions returns the sessions that queries see, each lost part by itself: no subagent's, and only those of the chosen agent.
func (x *Index) Sessions() (seen []*store.Session) {
	type part struct {
		store.Name
		number int
	}
	inMemory := map[part]*store.Session{}
	for _, db := range x.databases() {
		for _, session := range db.Sessions {
			key := part{store.NameOf(session.Ref), session.Part}
			if db == x.memory {
				inMemory[key] = session
			} else if newer := inMemory[key]; newer != nil && newer.Size >= session.Size {
				continue
			} else if newer != nil {
				session.Gone = true // the transcript has lost some of it, and the file could not be told
			}
			if !session.Subagent && x.Finder.Chosen(session.Agent) {
				seen = append(seen, session)
			}
		}
	}
	return seen
}

// IDs returns the id and alias of every session known, whichever agent is chosen.
func (x *Index) IDs() (ids []string) {
	for _, db := range x.databases() {
		for _, session := range db.Sessions {
			ids = append(ids, session.ID)
			if session.Alias != "" {
				ids = append(ids, session.Alias)
			}
		}
	}
	return ids
}

// Find returns the parts of the session that an id or a prefix means, in order, or none.
func (x *Index) Find(prefix string) ([]*store.Session, error) {
	all := x.Sessions()
	slices.SortStableFunc(all, func(a, b *store.Session) int { return cmp.Or(a.Part-b.Part, b.Modified.Compare(a.Modified)) })
	var refs []transcript.Ref
	for _, session := range all {
		if session.Part == 0 {
			refs = append(refs, session.Ref)
		}
	}
	switch matches := sessions.Match(refs, prefix); len(matches) {
	case 0:
		return nil, nil
	case 1:
		return slices.DeleteFunc(all, func(s *store.Session) bool { return !s.Is(matches[0]) }), nil
	default:
		return nil, &sessions.AmbiguousError{Name: prefix, Candidates: matches}
	}
}
