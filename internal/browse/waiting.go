package browse

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

// The waiting page looks at every session's file, so it does that less often than
// one session is followed, and rests long enough to take little of a core.
const (
	refreshEvery = 2 * time.Second
	restFactor   = 20
	longestRest  = 15 * time.Second
)

// waiting is the page of what is open in every session. It is kept up to date while it is in front.
type waiting struct {
	model *model
	list
	found   *archie.Asks
	asks    []*archie.Ask // those that the typed words keep
	problem string
	round   int // counts the refreshes, so that one which is overtaken is dropped
	preview preview
}

func (w *waiting) start() tea.Cmd {
	w.model.show(w)
	return w.refresh()
}

// refresh lists what is waiting, and after a rest does so again.
func (w *waiting) refresh() tea.Cmd {
	w.round++
	round, o := w.round, w.model.options
	return func() tea.Msg {
		started := time.Now()
		since, _ := archie.ParseTime(o.Since, o.Archive.Now()) // the command line has checked it
		found, err := o.Archive.Waiting(w.model.ctx, archie.WaitingQuery{View: o.View, Since: since})
		rest := min(max(refreshEvery, restFactor*time.Since(started)), longestRest)
		return result(func() tea.Cmd {
			if round != w.round {
				return nil
			}
			w.adopt(found, err)
			return tea.Tick(rest, func(time.Time) tea.Msg { return w.again(round) })
		})
	}
}

func (w *waiting) again(round int) result {
	return func() tea.Cmd {
		if round != w.round || w.model.page != w {
			return nil
		}
		return w.refresh()
	}
}

func (w *waiting) adopt(found *archie.Asks, err error) {
	w.problem = ""
	if err != nil {
		w.problem = w.model.explain(err)
		return
	}
	if w.found == nil {
		w.model.notice = render.Line(strings.Join(found.Receipt.Warnings, "; "))
	} else if !reflect.DeepEqual(found.Asks, w.found.Asks) {
		w.preview.stale = true
	}
	w.found = found
	w.narrow()
}

// narrow applies the typed words. The selection stays on its ask, or else on its row.
func (w *waiting) narrow() {
	if w.found == nil {
		return
	}
	was, words := w.asks, strings.Fields(strings.ToLower(w.words()))
	w.asks = nil
	for i := range w.found.Asks {
		a := &w.found.Asks[i]
		text := strings.Join([]string{a.Context, a.Question, a.AnswerExcerpt, a.Repo, a.Adapter, a.SessionID, w.found.Origin(a).Title}, " ")
		if prose.HoldsAll(strings.ToLower(text), words) {
			w.asks = append(w.asks, a)
		}
	}
	at := slices.IndexFunc(w.asks, func(a *archie.Ask) bool { return len(was) > 0 && a.ID == was[w.at].ID })
	if at < 0 {
		at = max(0, min(w.at, len(w.asks)-1))
	}
	w.reselect(len(w.asks), at)
}

func (w *waiting) search() tea.Cmd {
	w.narrow()
	if w.words() != "" {
		w.restart(len(w.asks))
	}
	return nil
}

func (w *waiting) enter() tea.Cmd {
	return w.model.visit(w.asks[w.at].SessionID, target{ask: w.asks[w.at]})
}

func (w *waiting) loadPreview() tea.Cmd {
	if w.model.page != w || w.length == 0 {
		return nil
	}
	return w.preview.load(w.model, w.asks[w.at].SessionID)
}

func (w *waiting) selected() selection {
	if w.length == 0 {
		return selection{}
	}
	selected := w.preview.selecting(w.asks[w.at])
	selected.resume = w.found.Origin(w.asks[w.at]).Resume
	return selected
}

func (w *waiting) heading(s render.Screen) string {
	name, count := s.Bold("Waiting")+s.Faint(" "+render.Period(w.model.options.Since)), ""
	if w.found != nil && w.found.Matched > 0 {
		count = s.Alert(fmt.Sprintf("%d open", w.found.Matched)) + " in " + prose.Count(len(w.found.Sessions), "session")
	}
	return spread(name, gap+render.Joined(rawWarning(s, w.model.options.View.Raw), count), s.Width)
}

// item heads the first ask of each session with that session's title.
func (w *waiting) item(s rowStyle, i int) item {
	a := w.asks[i]
	it := item{rows: s.ask(a, "")}
	if i == 0 || a.SessionID != w.asks[i-1].SessionID {
		origin := w.found.Origin(a)
		it.heading = s.divider(render.Joined(render.Age(origin.EndedAt, s.Now), render.Line(a.Repo), render.Title(origin.Title)))
	}
	return it
}

func (w *waiting) whyEmpty() string {
	switch {
	case w.problem != "":
		return w.problem
	case w.found == nil:
		return "Looking… The first time, this reads every session."
	case w.words() != "":
		return "Nothing matches. Esc clears the filter."
	}
	return "Nothing is waiting " + render.Period(w.model.options.Since) + ". What is left open appears here."
}

func (w *waiting) hints() (hints []hint) {
	if w.length > 0 {
		hints = []hint{{"enter", "open"}, {"d", "dismiss"}, {"tab", "answer"}}
	}
	switch {
	case w.words() != "":
		hints = append(hints, hint{"esc", "clear"})
	case len(w.model.behind) > 0:
		hints = append(hints, hint{"esc", "back"})
	}
	return append(hints, hint{"/", "filter"}, hint{"r", "recall"}, hint{"s", "sessions"})
}
