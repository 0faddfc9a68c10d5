package sessions

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/parallel"
	"archie/internal/transcript"
)

// last picks the session that --last means.
func (f *Finder) last(all []transcript.Ref) (Found, error) {
	best, here := f.likeliest(f.Headers(all))
	if best.ID == "" {
		return Found{}, f.Unlisted("")
	}
	chosen := f.found(best, all)
	if !here {
		chosen.Note = "no session belongs to " + f.Env.RepoOf(f.Env.Dir).Root + "; showing the newest anywhere"
	}
	return chosen, nil
}

// likeliest picks the last of some sessions: of this repository if it has one,
// and a person's own while there is one. They come with the newest file first.
func (f *Finder) likeliest(headers iter.Seq[transcript.Header]) (best transcript.Ref, here bool) {
	const elsewhere, scripted, subagent = 2, 1, 4 // what counts against a session, and how much
	const rivals, lookAhead = 5, 20               // how many equals are compared, and how far past the first they are looked for
	repo := f.Env.RepoOf(f.Env.Dir)
	least, past := elsewhere+scripted+subagent+1, 0
	var equals []transcript.Ref
	for header := range headers {
		against := 0
		if !repo.Covers(f.Env.RepoOf(header.Dir)) {
			against += elsewhere
		}
		if header.Scripted {
			against += scripted
		}
		if header.Subagent {
			against += subagent
		}
		if against < least {
			equals, least, past = nil, against, 0
		}
		if against == least && len(equals) < rivals {
			equals = append(equals, header.Ref)
		}
		past++
		if least == 0 && (len(equals) == rivals || past == lookAhead) {
			break
		}
	}
	return f.spokenLast(equals), least&elsewhere == 0
}

// spokenLast returns the session whose conversation ends last, and of equals the first. A file's
// time can mislead: archiving or rewriting moves it, and on Windows an open file's can stand still.
func (f *Finder) spokenLast(refs []transcript.Ref) (last transcript.Ref) {
	if len(refs) == 1 {
		return refs[0]
	}
	var latest time.Time
	for _, ref := range refs {
		if disk.IsPacked(ref.Path) && ref.Modified.Before(latest) {
			continue // nobody is writing it, and it is slow to read
		}
		ended := f.endOf(ref)
		if ended.IsZero() && last.ID == "" {
			return ref // nothing speaks against the newest file
		}
		if ended.After(latest) {
			last, latest = ref, ended
		}
	}
	return last
}

// endOf returns the time of a session's last event, or zero where that cannot be found.
func (f *Finder) endOf(ref transcript.Ref) time.Time {
	if _, inDatabase := f.Agent(ref.Agent).(agent.Store); inDatabase {
		return ref.Modified // which is the conversation's own
	}
	for _, size := range []int64{64 << 10, 4 << 20} {
		source := agent.Source{Ref: ref}
		if strings.HasSuffix(ref.Path, ".jsonl") && ref.Size > size {
			source.Stream, _ = jsonl.NewStream(bytes.NewReader(disk.Tail(ref, size))) // without it, the whole file is read
		}
		if session, err := f.Read(source); err == nil && len(session.Events) > 0 {
			return session.Events[len(session.Events)-1].Time
		}
		if source.Stream == nil {
			break
		}
	}
	return time.Time{}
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
	file.Ref = best
	if len(headers) > 1 {
		file.Note = fmt.Sprintf("%s holds %d sessions; showing the last one, %s", file.Handle, len(headers), best.ID)
	}
	return file, nil
}
