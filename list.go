package archie

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"archie/internal/index"
	"archie/internal/parallel"
	"archie/internal/prose"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// ListQuery asks for recent sessions.
type ListQuery struct {
	View
	Prefix        string    // of the id
	Repo          string    // only this repository's: a folder in it, or its name
	Since         time.Time // by when the session was last written
	Offset, Limit int       // a Limit of 0 is all
}

// List is recent sessions, the most recently written first.
type List struct {
	Receipt Receipt `json:"receipt"`
	Page
	Sessions []Session `json:"sessions"`
}

// Session is one row of a List.
type Session struct {
	SessionID      string    `json:"session_id"`
	ShortID        string    `json:"short_id"`
	Adapter        string    `json:"adapter"`
	Repo           string    `json:"repo"`
	Branch         string    `json:"branch,omitempty"`
	Title          string    `json:"title"`
	UpdatedAt      time.Time `json:"updated_at"`
	TotalQuestions int       `json:"total_questions"`
	Open           int       `json:"open"`
}

// List lists the sessions that have transcripts. It reads only those that it returns, and stores nothing.
// Of the others it looks only at the start, so as not to count a subagent's.
func (a *Archive) List(_ context.Context, q ListQuery) (*List, error) {
	r, finder := &List{Receipt: a.begin(q.View)}, a.finder()
	all, copies := finder.AllWithCopies()
	short := sessions.ShortIDs(finder.Names(all))
	err := a.useIndex(index.Look, &r.Receipt, func(x *index.Index) (err error) {
		refs := slices.DeleteFunc(slices.Clone(all), func(ref transcript.Ref) bool {
			return ref.Modified.Before(q.Since) || !strings.HasPrefix(ref.ID, q.Prefix)
		})
		if q.Repo != "" {
			refs, err = a.refsIn(x, q.Repo, all, refs)
		}
		if err != nil {
			return err
		}
		// One row past the page shows whether there are more.
		rows := []Session{}
		for len(refs) > 0 && (q.Limit <= 0 || len(rows) <= q.Offset+q.Limit) {
			batch := refs[:min(len(refs), 4*parallel.Workers())]
			refs = refs[len(batch):]
			read, err := a.readAll(x, batch, copies, q.View, &r.Receipt)
			if err != nil {
				return err
			}
			for _, s := range read {
				rows = append(rows, a.rowOf(s, short[s.ID], q.View))
			}
		}
		r.Page, r.Sessions = paged(rows, q.Offset, q.Limit)
		for header := range finder.Headers(refs) {
			if !header.Subagent {
				r.Matched++
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		r.Receipt.warn(a.mask(finder.Unlisted("").Error(), q.View))
	}
	a.finish(&r.Receipt)
	return r, nil
}

// readAll reads some sessions at once. It leaves out a subagent's, and with a warning one that cannot be read.
func (a *Archive) readAll(x *index.Index, refs []transcript.Ref, copies sessions.Copies, view View, receipt *Receipt) ([]*session, error) {
	read, failures := make([]*session, len(refs)), make([]error, len(refs))
	parallel.Each(len(refs), func(i int) { read[i], failures[i] = a.read(x, target{Found: copies.Found(refs[i])}, view) })
	for i, err := range failures {
		if _, unreadable := errors.AsType[*sessions.ReadError](err); err != nil && !unreadable {
			return nil, err
		}
		if err != nil && !x.Unreadable(refs[i].Key()) { // else a search has warned of it
			receipt.warn(a.mask(err.Error(), view))
		}
	}
	return slices.DeleteFunc(read, func(s *session) bool { return s == nil || s.Subagent }), nil
}

func (a *Archive) rowOf(s *session, shortID string, view View) Session {
	counts := countsOf(s.Record)
	return Session{
		SessionID: s.ID, ShortID: shortID, Adapter: s.Agent, Repo: a.mask(s.Repo.Name(), view), Branch: s.Branch,
		Title: s.Heading(), UpdatedAt: s.Modified.UTC().Truncate(time.Millisecond),
		TotalQuestions: counts.TotalQuestions, Open: counts.Open,
	}
}

// refsIn returns those of some transcripts that are in the repository which a name means, among those of all.
func (a *Archive) refsIn(x *index.Index, name string, all, some []transcript.Ref) ([]transcript.Ref, error) {
	known, err := x.Sessions()
	if err != nil {
		return nil, err
	}
	stored := keysOf(known)
	unstored := slices.DeleteFunc(slices.Clone(all), func(ref transcript.Ref) bool { return stored[ref.Key()] })
	for header := range a.finder().Headers(unstored) {
		s := &index.Session{Repo: a.env().RepoOf(header.Dir)}
		s.Ref = header.Ref
		known = append(known, s)
	}
	repo, err := a.repoNamed(name, reposOf(known))
	held := keysOf(a.within(known, repo.Has))
	return slices.DeleteFunc(some, func(ref transcript.Ref) bool { return !held[ref.Key()] }), err
}

func keysOf(list []*index.Session) map[transcript.Key]bool {
	keys := make(map[transcript.Key]bool, len(list))
	for _, s := range list {
		keys[s.Key()] = true
	}
	return keys
}

// Shorter returns the list cut to its first n sessions. offset is the query's.
func (r List) Shorter(offset, n int) *List {
	r.Sessions, r.Page = r.Sessions[:min(n, len(r.Sessions))], r.shorter(offset, n)
	return &r
}

// Select returns the sessions that have each of some words, in any case, in their id, agent, repository, branch or title.
func (r *List) Select(words string) []Session {
	wanted := strings.Fields(strings.ToLower(words))
	return slices.DeleteFunc(slices.Clone(r.Sessions), func(s Session) bool {
		return !prose.HoldsAll(strings.ToLower(s.SessionID+" "+s.Adapter+" "+s.Repo+" "+s.Branch+" "+s.Title), wanted)
	})
}
