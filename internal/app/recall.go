package app

import (
	"cmp"
	"context"
	"time"

	"archie/internal/indexer"
	"archie/internal/paths"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
)

// RecallQuery asks for earlier questions that are like some words.
type RecallQuery struct {
	View
	Words string
	// Session, where set, is read from its transcript and its matches come first.
	// Unless Reach is wider, it is the only one searched.
	Session       *sessions.Selector
	Reach         report.Reach
	Since         time.Time
	Offset, Limit int // a Limit of 0 is all
}

// Recall searches the index, once that is up to date. If the context ends
// sooner, it searches what was read by then, and warns of the rest.
func (a *App) Recall(ctx context.Context, q RecallQuery) (*report.Recall, error) {
	r := &report.Recall{Receipt: a.begin(q.View)}
	var named *session
	if q.Session != nil {
		var err error
		named, err = a.load(ctx, *q.Session, View{Method: q.Method}, &r.Receipt)
		if err != nil {
			return nil, err
		}
		r.Receipt.Redacted = !q.Raw
		q.Reach = cmp.Or(q.Reach, report.InSession)
	}
	q.Reach = cmp.Or(q.Reach, report.InRepo)
	repo := paths.RepoOf(a.Finder.Env.Dir)
	options := indexer.Options{Method: q.Method, Refresh: q.Reach != report.InSession, Transient: q.Reach == report.InSession}
	if _, hurried := ctx.Deadline(); hurried && q.Reach == report.InRepo {
		options.First = repo.Holds
	}
	err := a.useIndex(ctx, options, &r.Receipt, func(ctx context.Context, x *indexer.Index) (err error) {
		search := store.Search{Words: q.Words, Since: q.Since}
		if named != nil {
			search.Favourite, err = x.Add(ctx, named.record(), named.read == nil)
		}
		if err != nil {
			return err
		}
		var scope []*store.Session
		scope, r.Scope = within(x.Sessions(), q.Reach, repo, search.Favourite)
		r.SessionsSearched = len(scope)
		var found []store.Ask
		err = x.Read(ctx, scope, a.Now(), func(stored *store.Reader) error {
			hits, err := stored.Search(ctx, search)
			if err != nil {
				return err
			}
			page, start, end := report.PageOf(len(hits), q.Offset, q.Limit)
			r.Page = page
			found, err = stored.Asks(ctx, hits[start:end])
			return err
		})
		r.Matches = a.across(x, q.View, named, &r.Receipt).asks(found)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Scope == report.InRepo {
		r.Receipt.Repo = a.mask(paths.RepoName(repo.Root), q.View)
	}
	a.finish(&r.Receipt)
	return r, nil
}

// within returns the sessions in reach, and the reach that held.
func within(all []*store.Session, reach report.Reach, repo *paths.Repo, named *store.Session) ([]*store.Session, report.Reach) {
	if reach != report.InRepo {
		return all, reach
	}
	var held []*store.Session
	for _, session := range all {
		if session == named || repo.Holds(session.Dir) {
			held = append(held, session)
		}
	}
	if len(held) == 0 {
		return all, report.Everywhere
	}
	return held, report.InRepo
}
