package archie

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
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
// To count the others it looks at their start, which tells a subagent's.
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
		rows := []Session{}
		for err == nil && len(refs) > 0 && (q.Limit == 0 || len(rows) <= q.Offset+q.Limit) {
			batch := refs[:min(len(refs), 4*parallel.Workers())]
			refs = refs[len(batch):]
			read, failures := make([]*session, len(batch)), make([]error, len(batch))
			parallel.Each(len(batch), func(i int) {
				found := sessions.Found{Source: agent.Source{Ref: batch[i]}, Copies: copies[batch[i].Key()]}
				read[i], failures[i] = a.read(x, target{Found: found}, q.View)
			})
			for i, s := range read {
				switch _, unreadable := errors.AsType[*sessions.ReadError](failures[i]); {
				case unreadable && !x.Unreadable(batch[i].Key()): // else a search has warned of it
					r.Receipt.warn(a.mask(failures[i].Error(), q.View))
				case unreadable:
				case failures[i] != nil:
					err = failures[i]
				case !s.Subagent:
					rows = append(rows, a.rowOf(s, short[s.ID], q.View))
				}
			}
		}
		r.Page, r.Sessions = paged(rows, q.Offset, q.Limit)
		for header := range finder.Headers(refs) {
			if !header.Subagent {
				r.Matched++
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		r.Receipt.warn(a.mask(finder.NotFound("").Error(), q.View))
	}
	a.finish(&r.Receipt)
	return r, nil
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
	for header := range a.finder().Headers(slices.DeleteFunc(slices.Clone(all), func(ref transcript.Ref) bool { return stored[ref.Key()] })) {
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
