// Package sessions finds the sessions of every agent, and works out which one
// an id, a prefix, a path, --last or --current means. It needs no index.
package sessions

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// Finder finds and reads sessions. It keeps nothing between calls.
type Finder struct {
	Env    paths.Env
	Agents []agent.Agent
	Only   string // where set, the name of the one agent whose sessions are listed
	Stdin  io.Reader
}

// NewFinder returns a Finder of every agent's sessions, or only of the one that is named.
func NewFinder(env paths.Env, only string) *Finder {
	return &Finder{Env: env, Agents: Agents(), Only: only}
}

// Agent returns the agent of that name, or nil.
func (f *Finder) Agent(name string) agent.Agent {
	for _, a := range f.Agents {
		if a.Name() == name {
			return a
		}
	}
	return nil
}

// Root is a place where an agent's sessions are looked for.
type Root struct {
	Agent agent.Agent
	Path  string
}

// Roots returns the places where the agents keep sessions. ExtraFolders are searched too.
func (f *Finder) Roots() []Root { return f.roots(f.Chosen) }

// Chosen reports whether Only lets in the agent of that name.
func (f *Finder) Chosen(name string) bool { return f.Only == "" || f.Only == name }

// roots returns the roots of the agents whose names are wanted.
func (f *Finder) roots(wanted func(name string) bool) (roots []Root) {
	for _, a := range f.Agents {
		if !wanted(a.Name()) {
			continue
		}
		for _, path := range a.Roots(f.Env) {
			if root := (Root{a, path}); path != "" && !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// All returns every session, the most recently written first. One that is in
// several places is listed once, where it is fullest.
func (f *Finder) All() []transcript.Ref {
	refs, _ := f.AllWithCopies()
	return refs
}

// Copies has the other places of each session that is in several.
type Copies map[transcript.Key][]transcript.Ref

// Found returns a listed session with its copies.
func (c Copies) Found(ref transcript.Ref) Found {
	return Found{Source: agent.Source{Ref: ref}, Copies: c[ref.Key()]}
}

// AllWithCopies is All, with the copies that it leaves out.
func (f *Finder) AllWithCopies() (refs []transcript.Ref, copies Copies) {
	listed := f.list(f.Chosen)
	refs, copies = listed[:0], Copies{}
	places := make(map[transcript.Key]int, len(listed))
	for _, ref := range listed {
		at, seen := places[ref.Key()]
		if !seen {
			places[ref.Key()] = len(refs)
			refs = append(refs, ref)
			continue
		}
		if cmp.Or(f.compareCopies(refs[at], ref), newestFirst(ref, refs[at])) < 0 {
			refs[at], ref = ref, refs[at]
		}
		copies[ref.Key()] = append(copies[ref.Key()], ref)
	}
	slices.SortFunc(refs, newestFirst)
	return refs, copies
}

func newestFirst(a, b transcript.Ref) int {
	if order := b.Modified.Compare(a.Modified); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(b.ID, a.ID), strings.Compare(a.Path, b.Path))
}

// compareCopies tells which copy of a session holds more. Their times do not: a stub is written
// after the transcript, and a copy gets the time of the copying. It goes by size.
// A stub can be padded with bookkeeping, so small copies are read, and go by their events.
func (f *Finder) compareCopies(a, b transcript.Ref) int {
	const largestStub = 256 << 10
	switch {
	case a.Fallback && !b.Fallback:
		return -1
	case b.Fallback && !a.Fallback:
		return 1
	case a.Path == b.Path, a.Size == b.Size:
		return 0
	}
	events := func(ref transcript.Ref) int {
		session, err := f.Read(agent.Source{Ref: ref})
		if err != nil {
			return -1
		}
		return len(session.Events)
	}
	if max(a.Size, b.Size) <= largestStub {
		return cmp.Compare(events(a), events(b))
	}
	return cmp.Compare(disk.Unpacked(a), disk.Unpacked(b))
}

// list finds every copy of the sessions of the agents whose names are wanted.
func (f *Finder) list(wanted func(name string) bool) []transcript.Ref {
	roots := f.roots(wanted)
	found := make([][]transcript.Ref, len(roots))
	parallel.Each(len(roots), func(i int) { found[i] = roots[i].Agent.List(roots[i].Path) })
	return slices.Concat(append(found, f.extra(wanted))...)
}

// Read reads a whole session.
func (f *Finder) Read(source agent.Source) (*transcript.Session, error) {
	session, err := f.Agent(source.Agent).Read(source)
	if err != nil {
		return nil, &ReadError{source.Path, err}
	}
	return session, nil
}

// ReadError is a transcript that cannot be read.
type ReadError struct {
	Path string
	Err  error
}

func (e *ReadError) Error() string {
	if e.Path == stdinPath {
		return "cannot read standard input: " + e.Err.Error()
	}
	return "cannot read " + e.Path + ": " + e.Err.Error()
}

func (e *ReadError) Unwrap() error { return e.Err }
