package report

import (
	"runtime"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// ListQuery asks for recent sessions.
type ListQuery struct {
	View
	Prefix        string    // of the id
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
	Title          string    `json:"title"`
	UpdatedAt      time.Time `json:"updated_at"`
	TotalQuestions int       `json:"total_questions"`
	Open           int       `json:"open"`
}

// List reads only the sessions that it returns.
func (b *Builder) List(q ListQuery) (*List, error) {
	r := &List{Receipt: b.begin(q.View)}
	all := b.Finder.All()
	var refs []transcript.Ref
	for _, ref := range all {
		if !ref.Modified.Before(q.Since) && strings.HasPrefix(ref.ID, q.Prefix) {
			refs = append(refs, ref)
		}
	}
	short := sessions.ShortIDs(b.Finder.Names(all))
	var rows []Session
	for len(refs) > 0 && (q.Limit == 0 || len(rows) <= q.Offset+q.Limit) {
		batch := refs[:min(len(refs), 4*runtime.GOMAXPROCS(0))]
		refs = refs[len(batch):]
		rows = append(rows, b.rows(batch, short, q.View, &r.Receipt)...)
	}
	r.Sessions, r.Page = paged(rows, q.Offset, q.Limit)
	r.Matched += len(refs)
	if len(all) == 0 {
		r.Receipt.Warnings = append(r.Receipt.Warnings, b.mask(b.Finder.NotFound("").Error(), q.View))
	}
	b.finish(&r.Receipt)
	return r, nil
}

// rows leaves out subagents, and with a warning whatever cannot be read.
func (b *Builder) rows(refs []transcript.Ref, short map[string]string, view View, receipt *Receipt) (rows []Session) {
	view.lazy = true
	digests, errs := make([]*digest.Session, len(refs)), make([]error, len(refs))
	parallel.Each(len(refs), func(i int) {
		var session *transcript.Session
		if session, errs[i] = b.Finder.Read(agent.Source{Ref: refs[i]}); errs[i] == nil {
			digests[i] = digest.New(session, b.options(view))
		}
	})
	for i, s := range digests {
		if s == nil {
			receipt.Warnings = append(receipt.Warnings, b.mask(errs[i].Error(), view))
		} else if !s.Subagent {
			counts := countsOf(s.Entries)
			rows = append(rows, Session{
				SessionID: s.ID, ShortID: short[s.ID], Adapter: s.Agent, Repo: b.mask(paths.RepoName(s.Dir), view),
				Title: s.Title, UpdatedAt: s.Modified.UTC().Truncate(time.Millisecond),
				TotalQuestions: counts.TotalQuestions, Open: counts.Open,
			})
		}
	}
	return rows
}

// Shorter returns the report cut to its first n sessions. offset is the query's.
func (r List) Shorter(offset, n int) *List {
	r.Sessions, r.Page = r.Sessions[:n], r.shorter(offset, n)
	return &r
}
