package browse

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"archie/internal/render"
)

// hint is a key and what it does.
type hint struct{ key, does string }

const gap = "  "

// footer is a notice, which may take rows from the page; or else what narrows the list, and as many hints as there is room for.
func (m *model) footer(s render.Screen) ([]string, *tea.Cursor) {
	l := m.page.state()
	if m.helping {
		return []string{" any key " + s.Faint("back")}, nil
	}
	if notice := cmp.Or(m.notice, m.problem()); notice != "" && !l.typing {
		const mostRows = 3
		rows := s.Lines(notice, true, s.Width, mostRows)
		for i := range rows {
			rows[i] = " " + rows[i]
		}
		return rows, nil
	}
	var (
		parts  []string
		cursor *tea.Cursor
	)
	if l.typing || l.words() != "" {
		typed, column := l.input.draw(s.Width-1, m.widths)
		parts = append(parts, s.Accent("/"+typed))
		if l.typing {
			cursor = tea.NewCursor(len(" /")+column, m.height-1)
		}
	}
	if m.page == m.contents {
		parts = append(parts, m.contents.narrowedBy(s)...)
	}
	hints, always := m.hints()
	for ; ; hints = hints[:len(hints)-1] {
		line := slices.Clone(parts)
		for _, h := range slices.Concat(hints, always) {
			if h.key != "" {
				line = append(line, h.key+" "+s.Faint(h.does))
			}
		}
		if joined := strings.Join(line, gap); len(hints) == 0 || m.widths.StringWidth(joined) <= s.Width {
			return []string{" " + m.fit(joined, s.Width)}, cursor
		}
	}
}

// problem is why the page in front could not be brought up to date.
func (m *model) problem() string {
	if m.page == m.waiting && m.waiting.length > 0 {
		return m.waiting.problem
	}
	return m.contents.problem
}

// entering is what Enter does in a list across sessions, and how else to resume one.
func (m *model) entering() []hint {
	if m.options.Pick {
		return []hint{{"enter", "resume"}}
	}
	return []hint{{"enter", "open"}, {"R", "resume"}}
}

// goingBack is no hint on the first page.
func (m *model) goingBack() hint {
	if len(m.behind) == 0 {
		return hint{}
	}
	return hint{"esc", "back"}
}

// hints returns the hints that are dropped from the end where room is short, and those that always show.
func (m *model) hints() (hints, always []hint) {
	switch typing := m.page.state().typing; {
	case typing && m.page == m.recall:
		return []hint{{"enter", "done"}, {"esc", "back"}, m.recall.otherScope()}, nil
	case typing:
		return []hint{{"enter", "keep"}, {"esc", "clear"}}, nil
	case m.reading:
		hints = []hint{{"↑↓", "scroll"}, {"tab", "list"}, {"c", "context"}, {"y", "copy"}}
	default:
		hints = m.page.hints()
	}
	return hints, []hint{{"?", "help"}, {"q", "quit"}}
}
