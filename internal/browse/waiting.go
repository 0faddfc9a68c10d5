package browse

import (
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
	entries []entry // those that the typed words keep
	problem string
	round   int // counts the refreshes, so that one which is overtaken is dropped
	preview preview
}

// entry is an open ask, or else a turn that did not end.
type entry struct {
	archie.Origin
	ask        *archie.Ask
	unfinished *archie.Unfinished
}

func (e entry) id() string {
	if e.ask == nil {
		return e.SessionID
	}
	return e.ask.ID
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
	} else if !reflect.DeepEqual(found.Asks, w.found.Asks) || found.AllUnfinished != w.found.AllUnfinished {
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
	was, words := w.entries, strings.Fields(strings.ToLower(w.words()))
	w.entries = nil
	keep := func(e entry, texts ...string) {
		if prose.HoldsAll(strings.ToLower(strings.Join(append(texts, e.Repo, e.Branch, e.Adapter, e.SessionID, e.Title), " ")), words) {
			w.entries = append(w.entries, e)
		}
	}
	for _, needs := range w.found.Board() {
		if u := needs.Unfinished; u != nil {
			keep(entry{Origin: needs.Origin, unfinished: u}, render.Stalled(u), string(u.Ending))
		}
		for _, a := range needs.Asks {
			keep(entry{Origin: needs.Origin, ask: &a}, a.Context, a.Question, a.AnswerExcerpt)
		}
	}
	at := slices.IndexFunc(w.entries, func(e entry) bool { return len(was) > 0 && e.id() == was[w.at].id() })
	if at < 0 {
		at = max(0, min(w.at, len(w.entries)-1))
	}
	w.reselect(len(w.entries), at)
}

func (w *waiting) search() tea.Cmd {
	w.narrow()
	if w.words() != "" {
		w.restart(len(w.entries))
	}
	return nil
}

func (w *waiting) enter() tea.Cmd {
	e := w.entries[w.at]
	if e.ask == nil {
		return w.model.visit(e.SessionID, target{seq: e.unfinished.Sequence})
	}
	return w.model.visit(e.SessionID, target{ask: e.ask})
}

func (w *waiting) session() archie.Selector {
	return archie.Selector{Session: w.entries[w.at].SessionID}
}

func (w *waiting) loadPreview() tea.Cmd {
	if w.model.page != w || w.length == 0 {
		return nil
	}
	return w.preview.load(w.model, w.entries[w.at].SessionID)
}

func (w *waiting) selected() selection {
	if w.length == 0 {
		return selection{}
	}
	e := w.entries[w.at]
	if e.ask == nil {
		return selection{snapshot: w.preview.of(e.SessionID), seq: e.unfinished.Sequence, unfinished: true, resume: e.Resume}
	}
	selected := w.preview.selecting(e.ask)
	selected.resume = e.Resume
	return selected
}

func (w *waiting) heading(s render.Screen) string {
	name, count := s.Bold("Waiting")+s.Faint(" "+render.Period(w.model.options.Since)), ""
	if w.found != nil && w.found.Matched+w.found.AllUnfinished > 0 {
		count = s.Alert(render.WaitingCounts(w.found)) + " in " + prose.Count(len(w.found.Board()), "session")
	}
	return spread(name, gap+render.Joined(rawWarning(s, w.model.options.View.Raw), count), s.Width)
}

// item heads the first entry of each session with that session's title.
func (w *waiting) item(s rowStyle, i int) (it item) {
	e := w.entries[i]
	if e.ask == nil {
		it.rows = s.unfinished(e.unfinished)
	} else {
		it.rows = s.ask(render.Alone(e.ask), "")
	}
	if i == 0 || e.SessionID != w.entries[i-1].SessionID {
		it.heading = s.divider(render.Joined(render.Age(e.EndedAt, s.Now), render.Where(e.Repo, e.Branch), render.Title(e.Title)))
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
		hints = append(w.model.entering(), hint{"d", "dismiss"}, hint{"tab", "answer"})
	}
	if w.words() != "" {
		hints = append(hints, hint{"esc", "clear"})
	} else {
		hints = append(hints, w.model.goingBack())
	}
	return append(hints, hint{"/", "filter"}, hint{"r", "recall"}, hint{"s", "sessions"})
}
