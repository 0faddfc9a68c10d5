package report

import (
	"context"
	"time"

	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/sessions"
)

// RecallQuery asks for earlier questions that are like some words.
type RecallQuery struct {
	View
	Words string
	// Session, where set, is read from its transcript and its matches come first.
	// Unless Reach is wider, it is the only one searched.
	Session       *sessions.Selector
	Reach         Reach
	Since         time.Time
	Offset, Limit int // a Limit of 0 is all
}

// Reach is which sessions are searched.
type Reach string

// The reaches. The zero Reach is InSession where a query has a session, and else InRepo.
const (
	InSession  Reach = "session"
	InRepo     Reach = "repo" // the working folder's; Everywhere if it has no sessions
	Everywhere Reach = "all"
)

// Recall lists earlier questions, best first.
type Recall struct {
	Receipt          Receipt `json:"receipt"`
	Scope            Reach   `json:"scope"`
	SessionsSearched int     `json:"sessions_searched"`
	Page
	Matches []Ask `json:"matches"`
}

// Recall searches the index, once that is up to date. If the context ends
// sooner, it searches what was read by then, and warns of the rest.
func (b *Builder) Recall(ctx context.Context, q RecallQuery) (*Recall, error) {
	r := &Recall{Receipt: b.begin(q.View)}
	if q.Reach == "" {
		if q.Reach = InRepo; q.Session != nil {
			q.Reach = InSession
		}
	}
	var named *loaded
	if q.Session != nil {
		var err error
		if named, err = b.load(ctx, *q.Session, View{Method: q.Method}, &r.Receipt); err != nil {
			return nil, err
		}
		r.Receipt.Redacted = !q.Raw
	}
	repo := paths.RepoOf(b.Finder.Env.Dir)
	options := index.Options{Method: q.Method, Refresh: q.Reach != InSession, Transient: q.Reach == InSession}
	if _, hurried := ctx.Deadline(); hurried && q.Reach == InRepo {
		options.First = repo.Holds
	}
	err := b.useIndex(ctx, options, &r.Receipt, func(ctx context.Context, x *index.Index) (err error) {
		search := index.Search{Words: q.Words, Since: q.Since}
		if named != nil {
			if search.Favourite, err = x.Add(ctx, named.Record(), r.Receipt.SourceGone); err != nil {
				return err
			}
		}
		var scope []*index.Session
		scope, r.Scope = within(x.Sessions(), q.Reach, repo, search.Favourite)
		r.SessionsSearched = len(scope)
		var hits []*index.Hit
		err = x.View(ctx, scope, func(v *index.View) (err error) {
			if hits, err = v.Search(ctx, search); err != nil {
				return err
			}
			hits, r.Page = paged(hits, q.Offset, q.Limit)
			return v.Fill(ctx, hits)
		})
		if err == nil {
			r.Matches = b.asksOf(x, hits, q.View, named, &r.Receipt)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Scope == InRepo {
		r.Receipt.Repo = b.mask(paths.RepoName(repo.Root), q.View)
	}
	b.finish(&r.Receipt)
	return r, nil
}

// within returns the sessions in reach, and the reach that held.
func within(all []*index.Session, reach Reach, repo *paths.Repo, named *index.Session) ([]*index.Session, Reach) {
	if reach != InRepo {
		return all, reach
	}
	var held []*index.Session
	for _, session := range all {
		if session == named || repo.Holds(session.Dir) {
			held = append(held, session)
		}
	}
	if len(held) == 0 {
		return all, Everywhere
	}
	return held, InRepo
}

// Shorter returns the report cut to its first n matches. offset is the query's.
func (r Recall) Shorter(offset, n int) *Recall {
	r.Matches, r.Page = r.Matches[:n], r.shorter(offset, n)
	return &r
}
