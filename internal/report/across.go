package report

import (
	"context"
	"slices"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/sessions"
)

// useIndex runs use on the index, and puts its warnings in the receipt. A
// deadline limits only the refresh, so use gets a context without one.
func (b *Builder) useIndex(ctx context.Context, options index.Options, receipt *Receipt, use func(context.Context, *index.Index) error) error {
	options.Finder, options.Progress = b.Finder, b.Progress
	return index.Use(ctx, options, func(x *index.Index) error {
		err := use(context.WithoutCancel(ctx), x)
		for _, warning := range x.Warnings {
			receipt.Warnings = append(receipt.Warnings, b.mask(warning, View{}))
		}
		return err
	})
}

// AllAsks lists the questions of every session, each once. The query's Selector is not used.
func (b *Builder) AllAsks(ctx context.Context, q AsksQuery) (*Asks, error) {
	r := &Asks{Receipt: b.begin(q.View), Notes: []string{}}
	var pairs []listed
	err := b.useIndex(ctx, index.Options{Method: q.Method, Refresh: true}, &r.Receipt, func(ctx context.Context, x *index.Index) error {
		var hits []*index.Hit
		err := x.View(ctx, x.Sessions(), func(v *index.View) (err error) {
			if hits, err = v.All(ctx); err != nil {
				return err
			}
			r.Counts = Counts{}
			for _, h := range hits {
				r.add(&h.Entry)
			}
			hits = slices.DeleteFunc(hits, func(h *index.Hit) bool { return !q.keeps(&h.Entry) })
			hits, r.Page = paged(hits, q.Offset, q.Limit)
			return v.Fill(ctx, hits)
		})
		if err == nil && q.Model != nil {
			pairs, err = pairsOf(ctx, x, hits)
		}
		if err == nil {
			r.Asks = b.asksOf(x, hits, q.View, nil, &r.Receipt)
		}
		return err
	})
	if err == nil && q.Model != nil {
		err = b.summarize(ctx, r, q.Model, pairs)
	}
	if err != nil {
		return nil, err
	}
	r.sumUp("No questions in any session.")
	b.finish(&r.Receipt)
	return r, nil
}

// asksOf turns hits into asks that say where they are from. named may be nil.
func (b *Builder) asksOf(x *index.Index, hits []*index.Hit, view View, named *loaded, receipt *Receipt) []Ask {
	known := x.IDs()
	if view.Raw {
		b.unmask(hits, view, named, receipt)
	}
	list := make([]Ask, len(hits))
	homes := map[*index.Session]Ask{}
	for i, h := range hits {
		home, seen := homes[h.Session]
		if !seen {
			home = Ask{Repo: b.mask(paths.RepoName(h.Session.Dir), view), Handle: sessions.ShortID(h.Session.ID, known)}
			if named != nil && h.Session.Is(named.Ref) {
				home.Handle = receipt.Handle
			}
			homes[h.Session] = home
		}
		a := askOf(h.Session.ID, &h.Entry)
		a.Repo, a.Handle, a.Adapter, a.SourceGone = home.Repo, home.Handle, h.Session.Agent, h.Session.Gone
		list[i] = a
	}
	return list
}

// unmask takes the text of each hit from its transcript, since the index has no raw text.
func (b *Builder) unmask(hits []*index.Hit, view View, named *loaded, receipt *Receipt) {
	bySession := map[*index.Session][]*index.Hit{}
	for _, h := range hits {
		bySession[h.Session] = append(bySession[h.Session], h)
	}
	masked := 0
	for session, hits := range bySession {
		var entries []digest.Entry
		if named != nil && session.Is(named.Ref) && named.read != nil {
			entries = digest.New(named.read, b.options(view)).Entries
		} else if read, err := b.Finder.Read(agent.Source{Ref: session.Ref}); err == nil {
			entries = digest.New(read, b.options(view)).Entries
		}
		for _, h := range hits {
			first := slices.IndexFunc(entries, func(e digest.Entry) bool { return e.Seq == h.Seq })
			if i := first + h.Nth; first >= 0 && i < len(entries) && entries[i].Seq == h.Seq {
				h.Entry = entries[i]
			} else {
				masked++
			}
		}
	}
	if masked > 0 {
		receipt.Warnings = append(receipt.Warnings, Count(masked, "ask")+" still redacted: the transcript is gone, and the index has no raw text")
	}
}
