package app

import (
	"context"
	"runtime"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// ListQuery asks for recent sessions.
type ListQuery struct {
	View
	Prefix        string    // of the id
	Since         time.Time // by when the session was last written
	Offset, Limit int       // a Limit of 0 is all
}

// List reads only the sessions that it returns. To count the others it looks at their start, which tells a subagent's.
func (a *App) List(q ListQuery) (*report.List, error) {
	r := &report.List{Receipt: a.begin(q.View)}
	all := a.Finder.All()
	var refs []transcript.Ref
	for _, ref := range all {
		if !ref.Modified.Before(q.Since) && strings.HasPrefix(ref.ID, q.Prefix) {
			refs = append(refs, ref)
		}
	}
	short := sessions.ShortIDs(a.Finder.Names(all))
	var rows []report.Session
	for len(refs) > 0 && (q.Limit == 0 || len(rows) <= q.Offset+q.Limit) {
		batch := refs[:min(len(refs), 4*runtime.GOMAXPROCS(0))]
		refs = refs[len(batch):]
		rows = append(rows, a.rows(batch, short, q.View, &r.Receipt)...)
	}
	page, start, end := report.PageOf(len(rows), q.Offset, q.Limit)
	r.Page, r.Sessions = page, append([]report.Session{}, rows[start:end]...)
	for header := range a.Finder.Headers(refs) {
		if !header.Subagent {
			r.Matched++
		}
	}
	if len(all) == 0 {
		r.Receipt.Warnings = append(r.Receipt.Warnings, a.mask(a.Finder.NotFound("").Error(), q.View))
	}
	a.finish(&r.Receipt)
	return r, nil
}

// rows leaves out subagents, and whatever cannot be read: with a warning, unless a search has given one.
func (a *App) rows(refs []transcript.Ref, short map[string]string, view View, receipt *report.Receipt) (rows []report.Session) {
	ctx := context.Background()
	glance := store.GlanceAt(ctx, store.Path(a.Finder.Env))
	defer glance.Close()
	read, errs := make([]*session, len(refs)), make([]error, len(refs))
	parallel.Each(len(refs), func(i int) {
		var whole *transcript.Session
		whole, errs[i] = a.Finder.Read(agent.Source{Ref: refs[i]})
		if errs[i] == nil {
			read[i] = a.withIndex(ctx, glance, whole, true, view)
		}
	})
	for i, s := range read {
		if s == nil && !glance.Unreadable(ctx, store.NameOf(refs[i])) {
			receipt.Warnings = append(receipt.Warnings, a.mask(errs[i].Error(), view))
		} else if s != nil && !s.Subagent {
			counts := s.counts()
			rows = append(rows, report.Session{
				SessionID: s.ID, ShortID: short[s.ID], Adapter: s.Agent, Repo: a.mask(paths.RepoName(s.Dir), view),
				Title: s.Title, UpdatedAt: s.Modified.UTC().Truncate(time.Millisecond),
				TotalQuestions: counts.TotalQuestions, Open: counts.Open,
			})
		}
	}
	return rows
}
