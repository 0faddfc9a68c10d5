package sessions

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"archie/internal/agent"
	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// last picks the session that --last means.
func (f *Finder) last(all []transcript.Ref) (Found, error) {
	best, here := f.likeliest(f.Headers(all))
	if best.ID == "" {
		return Found{}, f.NotFound("")
	}
	chosen := f.found(best, all)
	if !here {
		chosen.Note = "no session belongs to " + paths.RepoOf(f.Env.Dir).Root + "; showing the newest anywhere"
	}
	return chosen, nil
}

// likeliest picks the first of some sessions: of this repository if it has one,
// and a person's own while there is one.
func (f *Finder) likeliest(headers iter.Seq[transcript.Header]) (best transcript.Ref, here bool) {
	repo := paths.RepoOf(f.Env.Dir)
	const elsewhere, scripted, subagent = 2, 1, 4 // what counts against a session, and how much
	least := elsewhere + scripted + subagent + 1
	for header := range headers {
		against := 0
		if !repo.Holds(header.Dir) {
			against += elsewhere
		}
		if header.Scripted {
			against += scripted
		}
		if header.Subagent {
			against += subagent
		}
		if against < least {
			best, least = header.Ref, against
		}
		if least == 0 {
			break
		}
	}
	return best, least&elsewhere == 0
}

// Headers yields the header of each session that can be read, in order. It
// looks ahead in growing batches, since the first is usually the one wanted.
func (f *Finder) Headers(refs []transcript.Ref) iter.Seq[transcript.Header] {
	return func(yield func(transcript.Header) bool) {
		const largestBatch = 512
		stores := map[string]func() map[string]transcript.Header{} // by path
		for size := 1; len(refs) > 0; size = min(4*size, largestBatch) {
			batch := refs[:min(size, len(refs))]
			refs = refs[len(batch):]
			for _, ref := range batch {
				if store, ok := f.Agent(ref.Agent).(agent.Store); ok && stores[ref.Path] == nil {
					stores[ref.Path] = sync.OnceValue(func() map[string]transcript.Header { return headersIn(store, ref.Path) })
				}
			}
			headers := make([]transcript.Header, len(batch))
			parallel.Each(len(batch), func(i int) {
				if ref := batch[i]; stores[ref.Path] != nil {
					headers[i] = stores[ref.Path]()[ref.ID]
				} else if header, err := f.Agent(ref.Agent).Peek(agent.Source{Ref: ref}); err == nil {
					headers[i] = header
				}
			})
			for _, header := range headers {
				if header.ID != "" && !yield(header) {
					return
				}
			}
		}
	}
}

// headersIn opens a database once for all its sessions.
func headersIn(store agent.Store, path string) map[string]transcript.Header {
	headers, _ := store.Sessions(path) // what cannot be read is passed over
	byID := make(map[string]transcript.Header, len(headers))
	for _, header := range headers {
		byID[header.ID] = header
	}
	return byID
}

// lastIn picks the last session of a file that holds many.
func (f *Finder) lastIn(store agent.Store, file Found) (Found, error) {
	headers, err := store.Sessions(file.Path)
	if err != nil {
		return Found{}, &ReadError{file.Handle, err}
	}
	best, _ := f.likeliest(slices.Values(headers))
	if best.ID == "" {
		return Found{}, &ReadError{file.Handle, errors.New("it holds no sessions")}
	}
	if file.Ref = best; len(headers) > 1 {
		file.Note = fmt.Sprintf("%s holds %d sessions; showing the last one, %s", file.Handle, len(headers), best.ID)
	}
	return file, nil
}
