package app

import (
	"cmp"
	"context"
	"sync"
	"time"

	"archie/internal/indexer"
	"archie/internal/paths"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// RecallQuery asks for earlier questions that are like some words.
type RecallQuery struct {
	View
	Words string
	// Session, where set, is read from its transcript and its matches come first.
	// Unless Scope is wider, it is the only one searched.
	Session       *sessions.Selector
	Scope         report.Scope
	Since         time.Time
	Offset, Limit int // a Limit of 0 is all
}

// Recall searches the index, once that is up to date. If the context ends
// sooner, it searches what was read by then, and warns of the rest.
func (a *App) Recall(ctx context.Context, q RecallQuery) (*report.Recall, error) {
	return a.RecallSoon(ctx, q, nil)
}

// RecallSoon is Recall for a caller that cannot wait. Where the search of other sessions is likely
// to be slow, or fails, meanwhile is given the results in the query's own session.
func (a *App) RecallSoon(ctx context.Context, q RecallQuery, meanwhile func(*report.Recall)) (*report.Recall, error) {
	receipt, options := a.begin(q.View), indexer.Options{Method: q.Method}
	if q.Session == nil {
		return a.recallIn(ctx, q, cmp.Or(q.Scope, report.InRepo), nil, options, receipt)
	}
	named, err := a.load(ctx, *q.Session, View{Method: q.Method}, &receipt)
	if err != nil {
		return nil, err
	}
	receipt.Redacted = !q.Raw
	if named.read != nil {
		options.Have = named.read.Record()
	}
	alone := options
	standIn := sync.OnceFunc(func() {
		if r, err := a.recallIn(ctx, q, report.InSession, named, alone, receipt); err == nil {
			meanwhile(r)
		}
	})
	if meanwhile != nil {
		options.Behind = standIn
	}
	r, err := a.recallIn(ctx, q, cmp.Or(q.Scope, report.InSession), named, options, receipt)
	if err != nil && meanwhile != nil {
		standIn()
	}
	return r, err
}

// recallIn searches the sessions in a scope. named is the query's session, or nil.
func (a *App) recallIn(ctx context.Context, q RecallQuery, scope report.Scope, named *session, options indexer.Options, receipt report.Receipt) (*report.Recall, error) {
	r, repo := &report.Recall{Receipt: receipt}, paths.RepoOf(a.Finder.Env.Dir)
	options.Refresh, options.Transient = scope != report.InSession, scope == report.InSession
	if _, hurried := ctx.Deadline(); hurried && scope == report.InRepo {
		options.First = repo.Holds
	}
	err := a.useIndex(ctx, options, &r.Receipt, func(ctx context.Context, x *indexer.Index) error {
		search := store.Search{Words: q.Words, Since: q.Since}
		if named != nil {
			search.Favourite = named.Ref
			if err := x.Include(ctx, options.Have, named.kept); err != nil {
				return err
			}
		}
		var searched []*store.Session
		searched, r.Scope = within(x.Sessions(), scope, repo, search.Favourite)
		r.SessionsSearched = countSessions(searched)
		results := a.across(x, q.View, named, &r.Receipt)
		return x.Read(ctx, searched, a.Now(), func(stored *store.Reader) error {
			return results.search(ctx, stored, search, q, r)
		})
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

// countSessions returns how many sessions some parts are of.
func countSessions(parts []*store.Session) int {
	names := make(map[store.Name]bool, len(parts))
	for _, part := range parts {
		names[store.NameOf(part.Ref)] = true
	}
	return len(names)
}

// search fills a report with what a search finds. Only its first page has passages.
func (c *across) search(ctx context.Context, stored *store.Reader, search store.Search, q RecallQuery, r *report.Recall) error {
	const mostClosest = 3
	query, err := stored.Query(ctx, search)
	if err != nil {
		return err
	}
	hits, closest, err := stored.Matches(ctx, query)
	if err != nil {
		return err
	}
	page, start, end := report.PageOf(len(hits), q.Offset, q.Limit)
	matches, err := stored.Asks(ctx, hits[start:end])
	if err != nil {
		return err
	}
	r.Page, r.Matches, r.Passages = page, c.asks(matches), []report.Passage{}
	r.Corrected = c.app.mask(query.Corrected, q.View)
	if q.Offset > 0 {
		return nil
	}
	passages, err := stored.Passages(ctx, query, matches, q.Limit)
	for _, p := range passages {
		r.Passages = append(r.Passages, c.passage(query, p))
	}
	if err != nil || len(passages) > 0 {
		return err
	}
	near, err := stored.Asks(ctx, closest[:min(len(closest), mostClosest)])
	r.Closest = c.asks(near)
	return err
}

func (c *across) passage(query *store.Query, p store.Passage) report.Passage {
	from, message := c.origin(p.Session), report.MessageOf(p.Message)
	if c.view.Raw && !p.Session.Gone && from.raw() != nil {
		for _, raw := range from.raw().Messages(p.Seq) {
			if raw.ByUser == p.ByUser {
				p.Snippet = query.Snippet(raw.Text)
			}
		}
	}
	return report.Passage{
		SessionID: p.Session.ID, Repo: from.repo, Adapter: p.Session.Agent, Handle: from.handle, SourceGone: p.Session.Gone,
		Sequence: message.Sequence, Timestamp: message.Timestamp, Role: message.Role, Excerpt: p.Snippet.Text, Offset: p.Snippet.Start,
	}
}

// within returns the sessions in a scope, and the scope that held.
func within(all []*store.Session, scope report.Scope, repo *paths.Repo, named transcript.Ref) ([]*store.Session, report.Scope) {
	if scope != report.InRepo {
		return all, scope
	}
	var held []*store.Session
	for _, session := range all {
		if session.Is(named) || repo.Holds(session.Dir) {
			held = append(held, session)
		}
	}
	if len(held) == 0 {
		return all, report.Everywhere
	}
	return held, report.InRepo
}
