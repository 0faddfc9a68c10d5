package browse

import (
	tea "charm.land/bubbletea/v2"

	"archie"
)

// preview is the session of the selected item on a page that spans sessions. It is read to show whole messages.
type preview struct {
	id       string
	snapshot *archie.Snapshot // nil until it has been read
	stale    bool             // it is to be read again
}

// load reads a session, unless that is the one it has.
func (p *preview) load(m *model, id string) tea.Cmd {
	if id == p.id && !p.stale {
		return nil
	}
	if id != p.id {
		p.snapshot = nil
	}
	p.id, p.stale = id, false
	return m.open(archie.Selector{Session: id}, func(session opened, err error) tea.Cmd {
		if id != p.id {
			return nil
		}
		if err != nil {
			m.notice = m.explain(err)
		}
		p.snapshot = session.snapshot
		return nil
	})
}

// of returns the session with an id, or nil while it has not been read.
func (p *preview) of(id string) *archie.Snapshot {
	if id != p.id {
		return nil
	}
	return p.snapshot
}

// selecting finds a listed ask in its own session.
func (p *preview) selecting(ask *archie.Ask) selection {
	snapshot := p.of(ask.SessionID)
	if snapshot == nil || len(snapshot.Asks) == 0 {
		return selection{}
	}
	all := snapshot.Select(archie.Filter{}, "")
	return selection{snapshot: snapshot, ask: all[archie.Nearest(all, ask)]}
}
