package report

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/sessions"
)

// A session is followed by looking at the size and time of its file, and of the
// few others that its agent names, and reading it whole when one has changed.
// Unlike the system's file notifications, that also works on a network drive or
// a container's mount, and of a file that is replaced or not there yet.
const (
	pollEvery = 200 * time.Millisecond
	// restFactor keeps a long session that never stops changing to a fraction of a core.
	restFactor = 4
	// settleTime is when a multi session is read a second time. A database
	// shows a commit only some time after it has written it to its log.
	settleTime = time.Second
)

// Follower reads one session again whenever it changes.
type Follower struct {
	builder *Builder
	view    View
	found   sessions.Found
	byPath  bool // it was named by its path, so no other file can stand in for it

	stamps   map[string]stamp // by path, from just before the last reading
	restTill time.Time
	settleAt time.Time // zero once that reading has been made
}

// stamp is the zero stamp for a file that is not there.
type stamp struct{ modified, size int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// ErrNotLive is returned on following what can be read only once.
var ErrNotLive = errors.New("only a transcript in a file can be followed")

// Follow reads a session, and returns with it a Follower for its later states.
// That is nil for a stream, and for what the index kept of a transcript that is gone.
func (b *Builder) Follow(ctx context.Context, selector sessions.Selector, view View) (*Snapshot, *Follower, error) {
	receipt := b.begin(view)
	found, kept, err := b.resolve(ctx, selector, &receipt)
	if err != nil {
		return nil, nil, err
	}
	var f *Follower
	if kept == nil && found.Stream == nil {
		f = &Follower{builder: b, view: view, found: found}
		f.byPath = selector.Paths && b.Finder.Env.Abs(found.Handle) == found.Path
		f.found.Note = ""
		f.restamp()
	}
	s, err := b.snapshot(found, kept, view, receipt)
	if err != nil {
		return nil, nil, err
	}
	return s, f, nil
}

func (b *Builder) snapshot(found sessions.Found, kept *digest.Record, view View, receipt Receipt) (*Snapshot, error) {
	session, err := b.open(found, kept, view, &receipt)
	if err != nil {
		return nil, err
	}
	b.finish(&receipt)
	return snapshotOf(session.Session, receipt), nil
}

// Next waits until the session may have changed, and reads it. After any error
// but the context's it can be called again: the file may be back by then.
func (f *Follower) Next(ctx context.Context) (*Snapshot, error) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case now := <-ticker.C:
			switch {
			case now.Before(f.restTill):
			case f.changed():
				f.relocate()
				f.restamp()
				return f.read()
			case !f.settleAt.IsZero() && now.After(f.settleAt):
				f.settleAt = time.Time{}
				return f.read()
			}
		}
	}
}

func (f *Follower) read() (*Snapshot, error) {
	started := time.Now()
	defer func() { f.restTill = time.Now().Add(restFactor * time.Since(started)) }()
	return f.builder.snapshot(f.found, nil, f.view, f.builder.begin(f.view))
}

func (f *Follower) changed() bool {
	for path, before := range f.stamps {
		if stampOf(path) != before {
			return true
		}
	}
	return false
}

func (f *Follower) restamp() {
	f.stamps = map[string]stamp{f.found.Path: stampOf(f.found.Path)}
	if multi, ok := f.builder.Finder.Agent(f.found.Agent).(agent.MultiFile); ok {
		for _, path := range multi.WatchPaths(f.found.Ref) {
			f.stamps[path] = stampOf(path)
		}
		f.settleAt = time.Now().Add(settleTime)
	}
}

// relocate looks the session up by name again, unless its own file has just been
// written. Agents move a transcript, and go on with a conversation in a new one.
func (f *Follower) relocate() {
	own := stampOf(f.found.Path)
	_, inStore := f.builder.Finder.Agent(f.found.Agent).(agent.Store)
	if f.byPath || own != (stamp{}) && (inStore || own != f.stamps[f.found.Path]) {
		return
	}
	if found, err := f.builder.Finder.Resolve(sessions.Selector{Session: cmp.Or(f.found.Alias, f.found.ID)}); err == nil {
		f.found = found
	}
}
