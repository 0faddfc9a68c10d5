package browse

import (
	"cmp"
	"fmt"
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
	if notice := cmp.Or(m.notice, m.trouble()); notice != "" && !l.typing {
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

// trouble is why the page in front could not be brought up to date.
func (m *model) trouble() string {
	if m.page == m.waiting && m.waiting.length > 0 {
		return m.waiting.trouble
	}
	return m.contents.trouble
}

// hints returns those that give way from the last on, and those that stay.
func (m *model) hints() (hints, always []hint) {
	switch typing := m.page.state().typing; {
	case typing && m.page == m.recall:
		return []hint{{"enter", "done"}, {"esc", "back"}, m.recall.otherReach()}, nil
	case typing:
		return []hint{{"enter", "keep"}, {"esc", "clear"}}, nil
	case m.reading:
		hints = []hint{{"↑↓", "scroll"}, {"tab", "list"}, {"c", "context"}, {"y", "copy"}}
	default:
		hints = m.page.hints()
	}
	return hints, []hint{{"?", "help"}, {"q", "quit"}}
}

var keys = []hint{
	{"↑ ↓  j k", "move"},
	{"PgUp PgDn  g G", "by a page; to either end"},
	{"Tab  ← →", "switch between list and answer"},
	{"Space b  J K", "scroll the answer from anywhere"},
	{"/", "filter: Enter keeps it, Esc clears it"},
	{"o  u", "only what is open; only what is unanswered"},
	{"d  D", "dismiss what is open, or bring it back; undo the last"},
	{"c", "the surrounding messages"},
	{"y", "copy the answer"},
	{"w", "what is waiting, in every session"},
	{"s", "pick another session"},
	{"r", "recall across sessions"},
	{"Esc  q", "back; quit"},
	{},
	{"✓ ⚑ ○ ◐", "answered, flagged back to you, no reply, being worked on"},
	{"┃", "where the answer starts"},
}

func help(s render.Screen) (rows []string) {
	for _, h := range keys {
		rows = append(rows, "  "+s.Bold(fmt.Sprintf("%-16s", h.key))+h.does)
	}
	return rows
}
