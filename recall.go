package archie

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Scope is which sessions are searched.
type Scope string

// The scopes. The zero Scope is InSession where a query has a session, and else InRepo.
const (
	InSession  Scope = "session"
	InRepo     Scope = "repo" // the working folder's, and Everywhere if that has no sessions; or the one that is named
	Everywhere Scope = "all"
)

// RecallQuery asks for the turns that have some words.
type RecallQuery struct {
	Words string // any string; those between double quotes must stand together
	Raw   bool   // leave secrets unmasked in what is found
	// Session, where set, has its results first. Unless Scope is wider, it is the only one searched.
	Session *Selector
	Scope   Scope
	Repo    string // for InRepo, another than the working folder's: a folder in it, or its name
	// Caller, where set, is the session that is making this search. Its running turn is left out.
	Caller        *Selector
	Since         time.Time
	Offset, Limit int // of the matches; the first page has as many passages too. A Limit of 0 is all
}

// Recall is the turns that a search found. Each is a match or a passage, and by their ranks they make one list.
type Recall struct {
	Receipt          Receipt `json:"receipt"`
	Scope            Scope   `json:"scope"`
	SessionsSearched int     `json:"sessions_searched"`
	Page
	Corrected string    `json:"corrected,omitempty"` // the words searched for, where their spelling was mended
	Matches   []Ask     `json:"matches"`             // where a question, or its answer, holds the words
	Passages  []Passage `json:"passages"`
	Closest   []Ask     `json:"closest,omitempty"` // where there is no match and no passage
}

// Passage is the place in a turn that fits a search best, or a session's title.
type Passage struct {
	Rank       int        `json:"rank"`
	SessionID  string     `json:"session_id"`
	Repo       string     `json:"repo"`
	Branch     string     `json:"branch,omitempty"`
	Adapter    string     `json:"adapter"`
	Sequence   int        `json:"sequence"`
	Timestamp  *time.Time `json:"timestamp"`
	Role       Role       `json:"role"`
	Excerpt    string     `json:"excerpt"`
	SourceGone bool       `json:"source_gone,omitempty"`

	Handle string   `json:"-"` // names the session on a command line
	Words  []string `json:"-"` // of the excerpt, those that were searched for, as they stand there
	offset int      // where in the message they are
}

// Result is a match or a passage.
type Result struct {
	Match   *Ask
	Passage *Passage
}

// Results returns the matches and the passages as one list, best first.
func (r *Recall) Results() (results []Result) {
	matches, passages := r.Matches, r.Passages
	for len(matches)+len(passages) > 0 {
		if len(passages) == 0 || len(matches) > 0 && matches[0].Rank < passages[0].Rank {
			results, matches = append(results, Result{Match: &matches[0]}), matches[1:]
		} else {
			results, passages = append(results, Result{Passage: &passages[0]}), passages[1:]
		}
	}
	return results
}

// Shorter returns the result cut to its first n matches, and as many passages. offset is the query's.
func (r Recall) Shorter(offset, n int) *Recall {
	r.Matches, r.Page = r.Matches[:min(n, len(r.Matches))], r.shorter(offset, n)
	r.Passages = r.Passages[:min(n, len(r.Passages))]
	return &r
}

// Recall searches the index, once that is up to date. If the context ends
// sooner, it searches what was read by then, and warns of the rest.
func (a *Archive) Recall(ctx context.Context, q RecallQuery) (*Recall, error) {
	view := View{Raw: q.Raw}
	r := &Recall{Receipt: a.begin(view), Scope: cmp.Or(q.Scope, InRepo)}
	search := index.Search{Words: q.Words, Since: q.Since, Offset: q.Offset, Limit: q.Limit}
	var named target
	if q.Session != nil {
		var err error
		r.Scope = cmp.Or(q.Scope, InSession)
		named, err = a.find(*q.Session, &r.Receipt)
		if err != nil {
			return nil, err
		}
	}
	if q.Caller != nil {
		caller, _ := a.finder().Resolve(sessions.Selector(*q.Caller)) // unknown, nothing is left out
		search.Calling = caller.Key()
	}
	need := index.Query
	if r.Scope == InSession {
		need = index.Look
	}
	err := a.useIndex(need, &r.Receipt, func(x *index.Index) (err error) {
		if r.Scope != InSession {
			if _, err := x.Refresh(ctx); err != nil {
				return err
			}
		}
		var own *session
		if q.Session != nil {
			own, err = a.include(ctx, x, named, view, r)
			if err != nil {
				return err
			}
			search.First = own.Key()
		}
		search.Among, err = a.searched(x, q.Repo, search.First, r)
		if err != nil {
			return err
		}
		found, err := x.Search(search, a.Now())
		if err != nil {
			return err
		}
		r.SessionsSearched, r.Page = len(search.Among), pageOf(found.Matched, q.Offset, q.Limit)
		a.across(x, view, &r.Receipt).results(r, found, own)
		return nil
	})
	if err != nil {
		return nil, err
	}
	a.finish(&r.Receipt)
	return r, nil
}

// include makes the query's own session part of the search, and describes it in the receipt. One that the index keeps is
// brought up to date there. Any other, such as a forgotten one or standard input, is searched in memory.
func (a *Archive) include(ctx context.Context, x *index.Index, at target, view View, r *Recall) (*session, error) {
	stored, err := x.Holding(at.Ref)
	if err != nil {
		return nil, err
	}
	if stored != nil && x.Keeps(stored) && at.Stream == nil {
		if at.stored == nil && at.ID != "" {
			stored, err = x.Store(ctx, at.Found)
		} else {
			stored, err = x.Update(ctx, stored)
		}
		if stored == nil {
			return nil, cmp.Or[error](err, a.finder().NotFound(at.Handle))
		}
		own := &session{&index.Loaded{Record: &record.Record{Header: stored.Header}, Repo: stored.Repo}, at}
		a.describe(own, view, &r.Receipt)
		return own, err
	}
	own, err := a.read(x, at, view)
	if err != nil {
		return nil, err
	}
	a.describe(own, view, &r.Receipt)
	return own, x.Borrow(own.Loaded, r.Scope != InSession)
}

// searched returns the sessions in a result's scope, which it widens where that has none. own is the query's session, if any.
func (a *Archive) searched(x *index.Index, repoName string, own transcript.Key, r *Recall) ([]*index.Session, error) {
	all, err := x.Sessions()
	if err != nil {
		return nil, err
	}
	isOwn := func(s *index.Session) bool { return s.Key() == own }
	switch {
	case r.Scope == InSession:
		return only(all, isOwn), nil
	case repoName != "":
		r.Scope = InRepo
		return a.inRepoNamed(repoName, all, &r.Receipt)
	case r.Scope == InRepo:
		repo := a.env().RepoOf(a.Dir)
		here := a.within(all, repo.Covers)
		if !slices.ContainsFunc(here, isOwn) {
			here = append(here, only(all, isOwn)...)
		}
		if len(here) > 0 {
			r.Receipt.Repo = a.mask(repo.Name(), View{})
			return here, nil
		}
		r.Scope = Everywhere
	}
	return all, nil
}

// results puts what a search found in a result. own is the query's session, or nil.
func (c *across) results(r *Recall, found index.Found, own *session) {
	var matches []*index.Ask
	var ranks []int
	r.Passages = []Passage{}
	for _, result := range found.Results {
		if s := result.Session(); own != nil && s.Key() == own.Key() {
			c.handles[s] = r.Receipt.Handle
			if len(own.Said) > 0 { // it has just been read, and a stream cannot be read again
				c.raws[s] = own.Loaded
			}
		}
		if result.Match != nil {
			matches = append(matches, result.Match)
			ranks = append(ranks, result.Rank)
		} else {
			r.Passages = append(r.Passages, c.passage(result.Passage, result.Rank))
		}
	}
	r.Matches, r.Closest, r.Corrected = c.asks(matches), c.asks(found.Closest), c.archive.mask(found.Corrected, c.view)
	for i, rank := range ranks {
		r.Matches[i].Rank = rank
	}
}

func (c *across) passage(p *index.Passage, rank int) Passage {
	s, text := p.Session, p.Text
	if c.view.Raw && !p.Gone {
		said := c.raw(s).Said
		if at := slices.IndexFunc(said, func(m record.Message) bool { return m.Place == p.Place && m.Role == p.Role && !m.Gone }); at >= 0 {
			text = said[at].Text
		}
	}
	message := messageOf(&p.Message)
	passage := Passage{
		Rank: rank, SessionID: s.ID, Repo: c.repo(s), Branch: s.Branch, Adapter: s.Agent, Handle: c.handle(s), SourceGone: s.Gone || p.Gone,
		Sequence: message.Sequence, Timestamp: message.Timestamp, Role: message.Role,
	}
	passage.Excerpt, passage.offset = prose.Snippet(text, p.Find(text))
	for _, hit := range p.Find(passage.Excerpt) {
		passage.Words = append(passage.Words, strings.TrimFunc(hit.In(passage.Excerpt), func(r rune) bool { return !prose.IsWordy(r) }))
	}
	return passage
}
