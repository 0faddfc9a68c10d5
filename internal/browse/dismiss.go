package browse

import (
	"reflect"
	"slices"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

// dismiss closes the selected entry, or opens it again if it was dismissed.
func (m *model) dismiss() tea.Cmd {
	selected := m.page.selected()
	switch ask := selected.ask; {
	case selected.unfinished && selected.snapshot != nil:
		return m.apply(archie.DismissQuery{Selector: selected.snapshot.Selector, LastTurn: true}, false)
	case ask == nil:
		return nil
	case !ask.Open && !ask.Dismissed:
		m.notice = "Only what is open can be dismissed."
		return nil
	case fromPipe(selected.snapshot):
		m.notice = "What comes from standard input cannot be dismissed."
		return nil
	}
	return m.apply(archie.DismissQuery{Selector: selected.snapshot.Selector, IDs: []string{selected.ask.ID}}, selected.ask.Dismissed)
}

// undismiss takes back the last dismissal that still stands. Its ask may have left the list with it.
func (m *model) undismiss() tea.Cmd {
	if len(m.dismissed) == 0 {
		m.notice = "Nothing has been dismissed here."
		return nil
	}
	return m.apply(m.dismissed[len(m.dismissed)-1], true)
}

// apply makes a change off the loop, and then has the pages read again what it changed.
func (m *model) apply(q archie.DismissQuery, undo bool) tea.Cmd {
	return func() tea.Msg {
		r, err := m.options.Archive.Dismiss(m.ctx, undo, q)
		return result(func() tea.Cmd {
			if err != nil {
				m.notice = m.explain(err)
				return nil
			}
			m.dismissed = slices.DeleteFunc(m.dismissed, func(earlier archie.DismissQuery) bool { return reflect.DeepEqual(earlier, q) })
			if render.Entries(r) == "" {
				m.notice = "That has changed meanwhile."
				return nil
			}
			const shown = 40
			question := "the unfinished turn"
			if len(r.Asks) > 0 {
				question = prose.Clip(render.Inline(r.Asks[0].Question), shown)
			}
			m.notice = "Brought back: " + question
			if !undo {
				m.notice, m.dismissed = "Dismissed; D undoes it: "+question, append(m.dismissed, q)
			}
			m.recall.preview.stale = true
			if m.page == m.waiting {
				return tea.Batch(m.contents.reread(), m.waiting.refresh())
			}
			return m.contents.reread()
		})
	}
}
