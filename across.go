package archie

import (
	"context"
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/sessions"
)

// Origin is a session that something in a list across sessions is from.
type Origin struct {
	SessionID  string    `json:"session_id"`
	ShortID    string    `json:"short_id"`
	Adapter    string    `json:"adapter"`
	Repo       string    `json:"repo"`
	Branch     string    `json:"branch,omitempty"`
	Title      string    `json:"title"`
	EndedAt    time.Time `json:"ended_at"` // when the last thing was said in it
	Resume     string    `json:"resume_command,omitempty"`
	Scripted   bool      `json:"scripted,omitempty"` // a program started it, and not a person
	SourceGone bool      `json:"source_gone,omitempty"`

	stored *index.Session
}

// refreshed brings the index up to date, and returns its sessions: all, or those of the repository that is named.
func (a *Archive) refreshed(ctx context.Context, x *index.Index, view View, repo string, receipt *Receipt) ([]*index.Session, error) {
	if err := x.UseMethod(view.method()); err != nil {
		return nil, err
	}
	if _, err := x.Refresh(ctx); err != nil {
		return nil, err
	}
	all, err := x.Sessions()
	if err != nil || repo == "" {
		return all, err
	}
	return a.inRepoNamed(repo, all, receipt)
}

// across reports what was found in the index, and says which session each thing is from.
type across struct {
	archive *Archive
	index   *index.Index
	view    View
	receipt *Receipt
	ids     []string                         // of every session known
	handles map[*index.Session]string        // the short ids made so far; each takes a pass over ids
	raws    map[*index.Session]*index.Loaded // the sessions read again so far, since the index has only masked text
}

func (a *Archive) across(x *index.Index, view View, receipt *Receipt) *across {
	return &across{a, x, view, receipt, x.IDs(), map[*index.Session]string{}, map[*index.Session]*index.Loaded{}}
}

func (c *across) handle(s *index.Session) string {
	if c.handles[s] == "" {
		c.handles[s] = sessions.ShortID(s.ID, c.ids)
	}
	return c.handles[s]
}

func (c *across) repo(s *index.Session) string { return c.archive.mask(s.Repo.Name(), c.view) }

// raw returns the record of a session with no masks, or an empty one where its transcript cannot be read.
func (c *across) raw(s *index.Session) *record.Record {
	if _, known := c.raws[s]; !known {
		c.raws[s], _ = c.index.LoadStored(s, c.view.method(), true) // its text then stays masked, with a warning
	}
	if l := c.raws[s]; l != nil && !l.Gone {
		return l.Record
	}
	return &record.Record{}
}

// list puts some asks in a result, with their text and their sessions.
func (c *across) list(r *Asks, asks []*index.Ask) error {
	if err := c.index.Fill(asks); err != nil {
		return err
	}
	r.Asks, r.Sessions = c.asks(asks), []Origin{}
	listed := map[*index.Session]bool{}
	for _, ask := range asks {
		if !listed[ask.Session] {
			listed[ask.Session] = true
			r.Sessions = append(r.Sessions, c.origin(ask.Session))
		}
		if ask.Capped {
			c.receipt.warn(capped(sessions.Address{Session: ask.Session.ID, Seq: ask.Asked.Seq}.String()))
		}
	}
	return nil
}

func (c *across) origin(s *index.Session) Origin {
	origin := c.archive.originOf(&s.Header, s.Repo, c.handle(s), c.view)
	origin.stored = s
	return origin
}

func (a *Archive) originOf(s *record.Header, repo paths.Repo, handle string, view View) Origin {
	return Origin{
		SessionID: s.ID, ShortID: handle, Adapter: s.Agent, Repo: a.mask(repo.Name(), view), Branch: s.Branch, Title: s.Heading(),
		EndedAt: s.Ended, Resume: a.resumeLine(s, view), Scripted: s.Scripted, SourceGone: s.Gone,
	}
}

func (c *across) asks(stored []*index.Ask) []Ask {
	list, masked := make([]Ask, len(stored)), 0
	for i, ask := range stored {
		s := ask.Session
		if c.view.Raw && !unmask(&ask.Ask, c.raw(s)) {
			masked++
		}
		list[i] = askOf(s.ID, &ask.Ask)
		list[i].Repo, list[i].Branch, list[i].Adapter = c.repo(s), s.Branch, s.Agent
		list[i].Handle, list[i].SourceGone = c.handle(s), s.Gone || ask.Gone
	}
	if masked > 0 {
		c.receipt.warn(prose.Count(masked, "ask") + " still redacted: the transcript is gone, and the index has no raw text")
	}
	return list
}

// unmask gives a stored ask the text that it has in its transcript, and reports whether it is there.
func unmask(ask *record.Ask, raw *record.Record) bool {
	i := slices.IndexFunc(raw.Asks, func(other record.Ask) bool { return other.ID == ask.ID && !other.Gone })
	if i < 0 {
		return false
	}
	same := &raw.Asks[i]
	ask.Question, ask.Context, ask.Excerpt, ask.Reply = same.Question, same.Context, same.Excerpt, same.Reply
	return true
}
