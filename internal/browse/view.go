package browse

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"archie/internal/prose"
	"archie/internal/render"
)

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.width == 0 {
		return view
	}
	s, at := m.screen(m.width-2), layout{closed: true}
	heading, body, split := s.Bold("Keys"), help(s), 0
	if !m.helping {
		at = m.layout()
		heading, body, split = m.page.heading(s), m.body(s, at), at.items.width%m.width
	}
	foot, cursor := m.footer(s)
	if at.closed {
		foot = append([]string{m.rule(split, "┴")}, foot...)
	}
	rows := make([]string, max(0, m.height-len(foot)))
	copy(rows, append([]string{" " + heading, m.rule(split, "┬")}, body...))
	rows = append(rows, foot...)
	for i, row := range rows {
		rows[i] = m.widths.Truncate(row, m.width, prose.Ellipsis)
	}
	view.Content, view.Cursor = strings.Join(rows, "\n"), cursor
	return view
}

// body is the list and the answer.
func (m *model) body(s render.Screen, at layout) []string {
	left := m.itemRows(s, at.items)
	rows, thumb := m.pane.draw(s)
	right := m.framed(rows, thumb, at.answer, m.reading)
	switch {
	case at.beside:
		for i := range left {
			left[i] += s.Faint("│ ") + right[i]
		}
	case at.answer.height > 0:
		left = append(append(left, m.pane.rule(m.screen(m.width))), right...)
	}
	return left
}

func (m *model) itemRows(s render.Screen, within area) []string {
	l := m.page.state()
	if l.length == 0 {
		rows := []string{""}
		for _, line := range render.Wrap(m.page.whyEmpty(), within.width-4) {
			rows = append(rows, "  "+line)
		}
		return m.framed(rows, nil, within, false)
	}
	mark := s.Accent("▌")
	if m.reading {
		mark = s.Faint("▌")
	}
	rows := make([]string, len(l.rows))
	for i, row := range l.rows {
		rows[i] = " " + row
		if l.items[i] == l.at {
			rows[i] = mark + row
		}
	}
	return m.framed(rows, scrollBar(l.top, l.inSight()+1, l.length, within.height), within, false)
}

// framed fills an area with rows, and has a scroll bar in its last column.
func (m *model) framed(rows []string, thumb []bool, within area, active bool) []string {
	bar := "▕"
	if active {
		bar = m.screen(1).Accent(bar)
	}
	filled := make([]string, within.height)
	copy(filled, rows)
	for i, row := range filled {
		filled[i] = m.fit(row, within.width)
		if i < len(thumb) && thumb[i] {
			filled[i] = m.fit(row, within.width-1) + bar
		}
	}
	return filled
}

// fit cuts or pads a row to a width, as the terminal measures it.
func (m *model) fit(row string, width int) string {
	row = m.widths.Truncate(row, width, prose.Ellipsis)
	return row + strings.Repeat(" ", max(0, width-m.widths.StringWidth(row)))
}

// rule is a line across the screen, with a branch at a column unless that is 0.
func (m *model) rule(column int, branch string) string {
	line := strings.Repeat("─", m.width)
	if column > 0 {
		line = strings.Repeat("─", column) + branch + strings.Repeat("─", m.width-column-1)
	}
	return m.screen(m.width).Faint(line)
}
