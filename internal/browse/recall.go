package browse

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

const mostMatches = 50

// recall is the page that searches every session as words are typed. One search
// runs at a time, and its result is dropped if more was typed meanwhile.
type recall struct {
	model *model
	list
	scope     archie.Scope
	found     *archie.Recall
	searching bool
	problem   string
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

func (r *recall) toggleScope() tea.Cmd {
	r.scope = map[archie.Scope]archie.Scope{archie.InRepo: archie.Everywhere, archie.Everywhere: archie.InRepo}[r.scope]
	return r.search()
}

func (r *recall) query() archie.RecallQuery {
	return archie.RecallQuery{
		Raw: r.model.options.View.Raw, Words: strings.TrimSpace(r.words()), Scope: r.scope, Limit: mostMatches,
	}
}

func (r *recall) search() tea.Cmd {
	query := r.query()
	if query.Words == "" {
		r.found, r.problem = nil, ""
		r.restart(0)
	}
	if query.Words == "" || r.searching {
		return nil
	}
	r.searching = true
	return func() tea.Msg {
		found, err := r.model.options.Archive.Recall(r.model.ctx, query)
		return result(func() tea.Cmd {
			r.searching = false
			switch {
			case query != r.query():
				return r.search()
			case err != nil:
				r.found, r.problem = nil, r.model.explain(err)
				r.restart(0)
			default:
				r.found, r.problem = found, ""
				r.restart(len(found.Matches) + len(found.Passages) + len(found.Closest))
			}
			return nil
		})
	}
}

// foundAt returns the item at a place in the list. The closest asks are there only when nothing was found.
func (r *recall) foundAt(i int) (*archie.Ask, *archie.Passage) {
	if len(r.found.Closest) > 0 {
		return &r.found.Closest[i], nil
	}
	result := r.found.Results()[i]
	return result.Match, result.Passage
}

// target returns the session of the selected item, and where in it that is.
func (r *recall) target() (id string, to target) {
	ask, passage := r.foundAt(r.at)
	if ask != nil {
		return ask.SessionID, target{ask: ask}
	}
	return passage.SessionID, target{seq: passage.Sequence, passage: passage}
}

func (r *recall) loadPreview() tea.Cmd {
	if r.model.page != r || r.length == 0 {
		return nil
	}
	id, _ := r.target()
	return r.preview.load(r.model, id)
}

func (r *recall) selected() selection {
	if r.length == 0 {
		return selection{}
	}
	id, to := r.target()
	if to.ask != nil {
		return r.preview.selecting(to.ask)
	}
	return selection{snapshot: r.preview.of(id), seq: to.seq, passage: to.passage}
}

func (r *recall) enter() tea.Cmd { return r.model.visit(r.target()) }

func (r *recall) session() archie.Selector {
	id, _ := r.target()
	return archie.Selector{Session: id}
}

func (r *recall) heading(s render.Screen) string {
	where := "this repository"
	if r.scope == archie.Everywhere || r.found != nil && r.found.Scope == archie.Everywhere {
		where = "all repositories"
	}
	if r.found != nil {
		where += " · " + prose.Count(r.found.SessionsSearched, "session") + " searched"
	}
	corrected := ""
	if r.found != nil && r.found.Corrected != "" {
		corrected = s.Alert("searched for: " + render.Line(r.found.Corrected))
	}
	return spread(s.Bold("Recall")+s.Faint(" · "+where), gap+render.Joined(corrected, rawWarning(s, r.model.options.View.Raw)), s.Width)
}

func (r *recall) item(s rowStyle, i int) (it item) {
	ask, passage := r.foundAt(i)
	if i == 0 && len(r.found.Closest) > 0 {
		it.heading = s.divider("No good match. The closest")
	}
	if passage != nil {
		it.rows = s.passage(passage, r.label(s, passage.Repo, passage.Timestamp))
	} else {
		it.rows = s.ask(render.Alone(ask), r.label(s, ask.Repo, ask.Timestamp))
	}
	return it
}

// label names a repository only where several were searched.
func (r *recall) label(s rowStyle, repo string, when *time.Time) string {
	if r.found.Scope != archie.Everywhere {
		repo = ""
	}
	return s.origin(repo, when)
}

func (r *recall) whyEmpty() string {
	switch {
	case r.problem != "":
		return r.problem
	case r.query().Words == "":
		return "Type what you asked, or anything that was said."
	case r.found == nil:
		return "Searching… The first search reads every session."
	case r.found.Scope == archie.InRepo:
		return "No good match in this repository."
	}
	return "No good match."
}

func (r *recall) hints() []hint {
	return append(r.model.entering(), r.model.goingBack(), r.otherScope(), hint{"/", "edit"}, hint{"y", "copy"})
}

func (r *recall) otherScope() hint {
	other := hint{"a", "all repositories"}
	if r.typing {
		other.key = "tab"
	}
	switch {
	case r.scope == archie.Everywhere:
		other.does = "this repository"
	case r.found != nil && r.found.Scope == archie.Everywhere:
		return hint{} // this one has no sessions
	}
	return other
}
