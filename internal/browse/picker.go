package browse

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

// Listing a session means reading it, so a screenful comes first and the rest after it.
const firstSessions, mostSessions = 24, 500

// picker is the page of recent sessions.
type picker struct {
	model *model
	list
	all     *archie.List
	kept    []archie.Session // by the typed words
	loading bool
}

// start shows the page, with the sessions as it last saw them until they are read again.
func (p *picker) start() tea.Cmd {
	p.model.show(p)
	p.input = input{}
	p.search()
	p.selectID(p.model.contents.sessionID())
	switch {
	case p.loading:
		return nil
	case p.all == nil:
		return p.load(firstSessions)
	}
	return p.load(mostSessions)
}

func (p *picker) load(limit int) tea.Cmd {
	p.loading = true
	return func() tea.Msg {
		listed, err := p.model.options.Archive.List(p.model.ctx, archie.ListQuery{View: p.model.options.View, Limit: limit})
		return result(func() tea.Cmd {
			p.loading = false
			if err != nil {
				p.model.notice = p.model.explain(err)
				return nil
			}
			id, top := p.model.contents.sessionID(), p.top
			if len(p.kept) > 0 {
				id = p.kept[p.at].SessionID
			}
			p.all = listed
			p.search()
			p.selectID(id)
			p.top = top
			if listed.Truncated && limit < mostSessions {
				return p.load(mostSessions)
			}
			return nil
		})
	}
}

func (p *picker) selectID(id string) {
	p.at = max(0, slices.IndexFunc(p.kept, func(s archie.Session) bool { return s.SessionID == id }))
}

func (p *picker) search() tea.Cmd {
	if p.all != nil {
		p.kept = p.all.Select(p.words())
	}
	p.restart(len(p.kept))
	return nil
}

func (p *picker) enter() tea.Cmd { return p.model.visit(p.kept[p.at].SessionID, target{}) }

func (p *picker) session() archie.Selector { return archie.Selector{Session: p.kept[p.at].SessionID} }

func (p *picker) selected() selection { return selection{} }

func (p *picker) heading(s render.Screen) string {
	about := " · most recent first"
	if p.all != nil && p.all.Truncated && !p.loading {
		about = " · the newest " + prose.Count(p.all.Returned, "session") + "; r searches them all"
	}
	return s.Bold("Sessions") + s.Faint(about)
}

func (p *picker) item(s rowStyle, i int) item { return item{rows: s.session(&p.kept[i])} }

func (p *picker) whyEmpty() string {
	switch {
	case p.loading:
		return "Reading sessions…"
	case p.words() != "":
		return "No session matches. Esc clears the filter."
	}
	return "No sessions were found. Esc goes back."
}

func (p *picker) hints() []hint {
	return append(p.model.entering(), hint{"/", "filter"}, hint{"r", "recall"}, p.model.goingBack())
}
