package archie

import (
	"cmp"
	"context"
	"slices"
	"time"

	"archie/internal/agent"
	"archie/internal/index"
	"archie/internal/paths"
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
	// settleTime is when a session in several files is read a second time. A database
	// shows a commit only some time after it has written it to its log.
	settleTime = time.Second
)

// Follower reads one session again whenever it changes.
type Follower struct {
	archive *Archive
	view    View
	found   sessions.Found
	byPath  bool // it was named by its path, so no other file can stand in for it

	stamps   map[string]paths.Stamp // by path, from just before the last reading
	restTill time.Time
	rereadAt time.Time // when to read again even if nothing has changed; zero for never
}

// Follow reads a session, and returns with it a Follower for its later states.
// That is nil for a stream, and for what the index kept of a transcript that is gone.
func (a *Archive) Follow(_ context.Context, selector Selector, view View) (*Snapshot, *Follower, error) {
	receipt := a.begin(view)
	at, err := a.find(selector, &receipt)
	if err != nil {
		return nil, nil, err
	}
	var f *Follower
	if at.Stream == nil {
		f = &Follower{archive: a, view: view, found: at.Found}
		f.byPath = selector.Paths && a.env().Abs(at.Handle) == at.Path
		f.found.Note = ""
		f.restamp()
	}
	s, err := a.snapshot(at, view, receipt)
	if err != nil {
		return nil, nil, err
	}
	if f == nil || at.stored != nil && s.Receipt.SourceGone {
		return s, nil, nil
	}
	f.watchRunningTurn(s)
	return s, f, nil
}

func (a *Archive) snapshot(at target, view View, receipt Receipt) (*Snapshot, error) {
	s, err := a.open(at, view, &receipt)
	if err != nil {
		return nil, err
	}
	a.finish(&receipt)
	snapshot := snapshotOf(s, receipt)
	snapshot.Selector = Selector{Session: s.ID}
	if at.Stream != nil || a.env().Abs(at.Handle) == at.Path {
		snapshot.Selector = Selector{Session: at.Handle, Paths: true}
	}
	return snapshot, nil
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
			case !f.rereadAt.IsZero() && now.After(f.rereadAt):
				f.rereadAt = time.Time{}
				return f.read()
			}
		}
	}
}

func (f *Follower) read() (*Snapshot, error) {
	started := time.Now()
	defer func() { f.restTill = time.Now().Add(restFactor * time.Since(started)) }()
	s, err := f.archive.snapshot(target{Found: f.found}, f.view, f.archive.begin(f.view))
	if err == nil {
		f.watchRunningTurn(s)
	}
	return s, err
}

// watchRunningTurn has a running turn looked at again: once it has been silent
// for long enough it is no longer in progress, though no file has changed.
func (f *Follower) watchRunningTurn(s *Snapshot) {
	running := slices.ContainsFunc(s.Asks, func(ask Ask) bool { return ask.Reason == InProgress })
	if running && f.rereadAt.IsZero() {
		f.rereadAt = time.Now().Add(time.Minute)
	}
}

func (f *Follower) changed() bool {
	for path, before := range f.stamps {
		if paths.StampOf(path) != before {
			return true
		}
	}
	return false
}

// restamp notes how the session's files stand now.
func (f *Follower) restamp() {
	watched := []string{f.found.Path, index.DecisionsPath(f.archive.env())} // the second has what is dismissed meanwhile
	for _, other := range f.found.Copies {
		watched = append(watched, other.Path)
	}
	if multi, ok := f.archive.finder().Agent(f.found.Agent).(agent.MultiFile); ok {
		watched = append(watched, multi.WatchPaths(f.found.Ref)...)
		f.rereadAt = time.Now().Add(settleTime)
	}
	f.stamps = map[string]paths.Stamp{}
	for _, path := range watched {
		f.stamps[path] = paths.StampOf(path)
	}
}

// relocate looks the session up by name again, unless its own file has just been
// written. Agents move a transcript, and go on with a conversation in a new one.
func (f *Follower) relocate() {
	own := paths.StampOf(f.found.Path)
	_, inStore := f.archive.finder().Agent(f.found.Agent).(agent.Store)
	stillInUse := own != (paths.Stamp{}) && (inStore || own != f.stamps[f.found.Path])
	if f.byPath || stillInUse {
		return
	}
	if found, err := f.archive.finder().Resolve(sessions.Selector{Session: cmp.Or(f.found.Alias, f.found.ID)}); err == nil {
		f.found = found
	}
}
