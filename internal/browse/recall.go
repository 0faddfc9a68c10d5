package browse

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"archie/internal/app"
	"archie/internal/prose"
	"archie/internal/render"
	"archie/internal/report"
)

const mostMatches = 50

// recall is the page that searches every session as words are typed. One search
// runs at a time, and its result is dropped if more was typed meanwhile.
type recall struct {
	model *model
	list
	reach     report.Reach
	found     *report.Recall
	searching bool
	trouble   string
	preview   preview
}

// start shows the page ready for words: the filter's, where there is one.
func (r *recall) start() tea.Cmd {
	r.model.show(r)
	r.input, r.typing, r.preview = input{before: r.model.contents.words()}, true, preview{}
	r.found = nil
	r.restart(0)
	return r.search()
}

func (r *recall) toggleReach() tea.Cmd {
	r.reach = map[report.Reach]report.Reach{report.InRepo: report.Everywhere, report.Everywhere: report.InRepo}[r.reach]
	return r.search()
}

func (r *recall) query() app.RecallQuery {
	return app.RecallQuery{
		View: app.View{Raw: r.model.options.View.Raw}, Words: strings.TrimSpace(r.words()), Reach: r.reach, Limit: mostMatches,
	}
}

func (r *recall) search() tea.Cmd {
	query := r.query()
	if query.Words == "" {
		r.found, r.trouble = nil, ""
		r.restart(0)
	}
	if query.Words == "" || r.searching {
		return nil
	}
	r.searching = true
	return func() tea.Msg {
		found, err := r.model.options.App.Recall(r.model.ctx, query)
		return result(func() tea.Cmd {
			r.searching = false
			switch {
			case query != r.query():
				return r.search()
			case err != nil:
				r.found, r.trouble = nil, r.model.explain(err)
				r.restart(0)
			default:
				r.found, r.trouble = found, ""
				r.restart(len(found.Matches))
			}
			return nil
		})
	}
}

func (r *recall) loadPreview() tea.Cmd {
	if r.model.page != r || r.length == 0 {
		return nil
	}
	return r.preview.load(r.model, r.found.Matches[r.at].SessionID)
}

func (r *recall) selected() selection {
	if r.length == 0 {
		return selection{}
	}
	return r.preview.selecting(&r.found.Matches[r.at])
}

func (r *recall) enter() tea.Cmd {
	match := &r.found.Matches[r.at]
	return r.model.visit(match.SessionID, target{ask: match})
}

func (r *recall) heading(s render.Screen) string {
	where := "this repository"
	if r.reach == report.Everywhere || r.found != nil && r.found.Scope == report.Everywhere {
		where = "all repositories"
	}
	if r.found != nil {
		where += " · " + prose.Count(r.found.SessionsSearched, "session") + " searched"
	}
	return s.Bold("Recall") + s.Faint(" · "+where)
}

func (r *recall) item(s rowStyle, i int) item {
	match := &r.found.Matches[i]
	return item{rows: s.ask(match, s.origin(match.Repo, match.Timestamp))}
}

func (r *recall) whyEmpty() string {
	switch {
	case r.trouble != "":
		return r.trouble
	case r.query().Words == "":
		return "Type what you asked, in any words."
	case r.found == nil:
		return "Searching… The first search reads every session."
	case r.found.Scope == report.InRepo:
		return "No good match in this repository."
	}
	return "No good match."
}

func (r *recall) hints() []hint {
	return []hint{{"enter", "open"}, {"esc", "back"}, r.otherReach(), {"/", "edit"}, {"y", "copy"}}
}

func (r *recall) otherReach() hint {
	other := hint{"a", "all repositories"}
	if r.typing {
		other.key = "tab"
	}
	switch {
	case r.reach == report.Everywhere:
		other.does = "this repository"
	case r.found != nil && r.found.Scope == report.Everywhere:
		return hint{} // this one has no sessions
	}
	return other
}
