package app

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/indexer"
	"archie/internal/paths"
	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/store"
)

// AllAsks lists the questions of every session, each once. The query's Selector is not used.
func (a *App) AllAsks(ctx context.Context, q AsksQuery) (*report.Asks, error) {
	return a.listAcross(ctx, q, func(hits []*store.Hit) []*store.Hit { return hits })
}

// listAcross is AllAsks for the asks that choose returns, in its order. It is given them all, newest first.
func (a *App) listAcross(ctx context.Context, q AsksQuery, choose func([]*store.Hit) []*store.Hit) (*report.Asks, error) {
	r := &report.Asks{Receipt: a.begin(q.View), Notes: []string{}}
	var pairs []listed
	err := a.useIndex(ctx, indexer.Options{Method: q.Method, Refresh: true}, &r.Receipt, func(ctx context.Context, x *indexer.Index) error {
		var found []store.Ask
		err := x.Read(ctx, x.Sessions(), a.Now(), func(stored *store.Reader) error {
			hits, err := stored.All(ctx)
			if err != nil {
				return err
			}
			hits, r.Counts = choose(hits), report.Counts{}
			for _, h := range hits {
				r.Add(&h.State)
			}
			hits = slices.DeleteFunc(hits, func(h *store.Hit) bool { return !q.keeps(&h.State) })
			if n := slices.IndexFunc(hits, func(h *store.Hit) bool { return h.Capped }); n >= 0 {
				r.Receipt.Warnings = append(r.Receipt.Warnings, capped(sessions.Address{Session: hits[n].Session.ID, Seq: hits[n].Asked.Seq}.String()))
			}
			page, start, end := report.PageOf(len(hits), q.Offset, q.Limit)
			r.Page = page
			found, err = stored.Asks(ctx, hits[start:end])
			return err
		})
		if err == nil && q.Model != nil {
			pairs, err = storedPairs(ctx, x, found)
		}
		from := a.across(x, q.View, nil, &r.Receipt)
		r.Asks, r.Sessions = from.asks(found), from.sessions(found, x.Sessions())
		return err
	})
	if err == nil && q.Model != nil {
		err = a.summarize(ctx, r, q.Model, pairs)
	}
	if err != nil {
		return nil, err
	}
	r.SumUp("No questions in any session.")
	a.finish(&r.Receipt)
	return r, nil
}

// across reports what was found in the index, and says which session each thing is from.
type across struct {
	app     *App
	view    View
	named   *session // has been read already; may be nil
	receipt *report.Receipt
	ids     []string // of every session known
	origins map[*store.Session]*origin
}

// origin is a stored session as a report names it.
type origin struct {
	repo, handle string
	// raw reads its transcript for text that is not masked, which the index never has. It gives nil where that fails.
	raw func() *digest.Session
}

func (a *App) across(x *indexer.Index, view View, named *session, receipt *report.Receipt) *across {
	return &across{a, view, named, receipt, x.IDs(), map[*store.Session]*origin{}}
}

func (c *across) origin(stored *store.Session) *origin {
	if known := c.origins[stored]; known != nil {
		return known
	}
	o := &origin{repo: c.app.mask(paths.RepoName(stored.Dir), c.view), handle: sessions.ShortID(stored.ID, c.ids)}
	named := c.named != nil && stored.Is(c.named.Ref)
	if named {
		o.handle = c.receipt.Handle
	}
	o.raw = sync.OnceValue(func() *digest.Session {
		if named && c.named.read != nil {
			return c.app.digest(c.named.read.Session, c.view)
		}
		read, err := c.app.Finder.Read(agent.Source{Ref: stored.Ref})
		if err != nil {
			return nil
		}
		return c.app.digest(read, c.view)
	})
	c.origins[stored] = o
	return o
}

func (c *across) asks(found []store.Ask) []report.Ask {
	list, masked := make([]report.Ask, len(found)), 0
	for i, stored := range found {
		from := c.origin(stored.Session)
		if c.view.Raw && (stored.Session.Part > 0 || !unmask(&stored.Ask, from.raw())) {
			masked++
		}
		list[i] = report.AskOf(stored.Session.ID, &stored.Ask)
		list[i].Repo, list[i].Handle = from.repo, from.handle
		list[i].Adapter, list[i].SourceGone = stored.Session.Agent, stored.Session.Gone
	}
	if masked > 0 {
		warning := prose.Count(masked, "ask") + " still redacted: the transcript is gone, and the index has no raw text"
		c.receipt.Warnings = append(c.receipt.Warnings, warning)
	}
	return list
}

// sessions describes the session of each ask once. Where one has several parts, the one that its transcript holds speaks for it.
func (c *across) sessions(found []store.Ask, all []*store.Session) []report.Origin {
	live := map[store.Name]*store.Session{}
	for _, s := range all {
		if !s.Gone {
			live[store.NameOf(s.Ref)] = s
		}
	}
	origins, listed := []report.Origin{}, map[string]bool{}
	for _, ask := range found {
		s := cmp.Or(live[store.NameOf(ask.Session.Ref)], ask.Session)
		if listed[s.ID] {
			continue
		}
		listed[s.ID] = true
		o := report.Origin{SessionID: s.ID, ShortID: c.origin(s).handle, Title: s.Title, EndedAt: s.Ended.UTC(), SourceGone: s.Gone, Ref: s.Ref}
		if !s.Gone {
			o.Resume = c.app.resume(s.Header, c.view)
		}
		origins = append(origins, o)
	}
	return origins
}

// unmask gives a stored ask the text that it has in its transcript, and reports whether it is there.
func unmask(ask *digest.Ask, raw *digest.Session) bool {
	if raw == nil {
		return false
	}
	state := ask.State
	i := slices.IndexFunc(raw.States(), func(other rules.State) bool { return other.ID == state.ID })
	if i >= 0 {
		*ask = raw.Ask(i)
		ask.State = state
	}
	return i >= 0
}
