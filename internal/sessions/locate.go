package sessions

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"archie/internal/agent"
	"archie/internal/transcript"
)

// FileState is what became of a transcript.
type FileState uint8

// The states of a file.
const (
	Unknown FileState = iota // its place cannot be looked into
	Present
	Gone
)

// Locator looks for sessions where they were last seen, whether or not those
// places are searched today. It lists each database once.
type Locator struct {
	finder *Finder
	stores map[string]map[string]transcript.Header
}

// Locator returns a Locator that has seen nothing yet.
func (f *Finder) Locator() *Locator { return &Locator{f, map[string]map[string]transcript.Header{}} }

// Locate returns the session as it is now, if it is Present.
func (l *Locator) Locate(ref transcript.Ref) (transcript.Ref, FileState) {
	reader := l.finder.Agent(ref.Agent)
	info, err := os.Stat(ref.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return ref, Gone
	case err != nil, reader == nil:
		return ref, Unknown
	}
	store, holdsMany := reader.(agent.Store)
	if !holdsMany {
		ref.Modified, ref.Size = info.ModTime(), info.Size()
		return ref, Present
	}
	held, listed := l.stores[ref.Path]
	if !listed {
		held = headersIn(store, ref.Path)
		l.stores[ref.Path] = held
	}
	if header, ok := held[ref.ID]; ok {
		return header.Ref, Present
	}
	if len(held) == 0 {
		return ref, Unknown // a database that cannot be read lists nothing too
	}
	return ref, Gone
}
