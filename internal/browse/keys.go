package browse

import (
	"fmt"
	"math"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/render"
)

const toTheEnd = math.MaxInt32

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name, l := key.String(), m.page.state()
	switch {
	case name == "ctrl+c":
		return tea.Quit
	case name == "ctrl+z":
		return tea.Suspend
	case name == "ctrl+l":
		return tea.ClearScreen
	case m.helping:
		m.helping = false
	case m.page == m.recall && name == m.recall.otherScope().key:
		return m.recall.toggleScope()
	case l.typing:
		return m.typed(key)
	case !m.navigate(name):
		return m.command(name)
	}
	return nil
}

// typed takes a key while words are being typed. Up and down still move the selection.
func (m *model) typed(key tea.KeyPressMsg) tea.Cmd {
	l := m.page.state()
	before := l.words()
	switch name := key.String(); {
	case name == "enter":
		l.typing = false
	case name == "esc":
		return m.back()
	case !l.input.press(key):
		m.navigate(name)
	case l.words() != before:
		return m.page.search()
	}
	return nil
}

// navigate reports whether a key is one that moves.
func (m *model) navigate(key string) bool {
	move, page := m.page.move, m.page.state().inSight()
	screenful := max(1, m.pane.height-1)
	if m.reading {
		move, page = m.pane.scroll, screenful
	}
	switch key {
	case "down", "j", "ctrl+n":
		move(1)
	case "up", "k", "ctrl+p":
		move(-1)
	case "pgdown", "ctrl+f":
		move(page)
	case "pgup", "ctrl+b":
		move(-page)
	case "end", "G":
		move(toTheEnd)
	case "home", "g":
		move(-toTheEnd)
	case "J", "shift+down":
		m.pane.scroll(1)
	case "K", "shift+up":
		m.pane.scroll(-1)
	case "space":
		m.pane.scroll(screenful)
	case "b":
		m.pane.scroll(-screenful)
	case "ctrl+d":
		m.pane.scroll((screenful + 1) / 2)
	case "ctrl+u":
		m.pane.scroll(-(screenful + 1) / 2)
	default:
		return false
	}
	return true
}

func (m *model) command(key string) tea.Cmd {
	switch l := m.page.state(); key {
	case "q":
		return tea.Quit
	case "?":
		m.helping = true
	case "esc":
		return m.back()
	case "R":
		return m.resume()
	case "enter":
		if m.options.Pick && m.page != m.contents {
			return m.resume()
		}
		if l.length > 0 {
			return m.page.enter()
		}
	case "tab", "shift+tab":
		m.reading = !m.reading
	case "right", "l":
		m.reading = true
	case "left", "h":
		m.reading = false
	case "/":
		l.typing, m.reading = true, false
	case "u":
		if m.page == m.contents {
			m.contents.toggle(archie.Filter{Unanswered: true})
		}
	case "o":
		if m.page == m.contents {
			m.contents.toggle(archie.Filter{Open: true})
		}
	case "d":
		return m.dismiss()
	case "D":
		return m.undismiss()
	case "w":
		return m.waiting.start()
	case "c":
		m.withContext = !m.withContext
	case "y":
		return m.copyAnswer()
	case "s":
		return m.picker.start()
	case "r":
		return m.recall.start()
	}
	return nil
}

// back undoes one step: out of the answer, out of a filter, or to the page before.
func (m *model) back() tea.Cmd {
	switch l := m.page.state(); {
	case m.reading:
		m.reading = false
	case m.page != m.recall && (l.typing || l.words() != ""):
		l.typing, l.input = false, input{}
		return m.page.search()
	case len(m.behind) > 0:
		m.show(m.behind[len(m.behind)-1])
		if m.page == m.waiting {
			return m.waiting.refresh()
		}
	}
	return nil
}

// wheel scrolls what is under the pointer.
func (m *model) wheel(mouse tea.Mouse) {
	const rowsPerNotch = 3
	by := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[mouse.Button]
	if m.layout().answer.holds(mouse) {
		m.pane.scroll(rowsPerNotch * by)
	} else {
		m.page.move(by)
	}
}

func (m *model) click(mouse tea.Mouse) {
	if mouse.Button != tea.MouseLeft || m.helping {
		return
	}
	l, at := m.page.state(), m.layout()
	switch row := mouse.Y - at.items.y; {
	case at.answer.holds(mouse):
		m.reading, l.typing = true, false
	case at.items.holds(mouse) && row < len(l.items) && l.items[row] != noItem:
		m.page.move(l.items[row] - l.at)
		m.reading = false
	}
}

// keys is the help page.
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
	{"R", "resume the session in its agent"},
	{"Esc  q", "back; quit"},
	{},
	{"✓ ⚑ ○ ◐", "answered, flagged back to you, no reply, being worked on"},
	{"?  !", "a close call; a turn that did not end"},
	{"┃", "where the answer starts"},
}

func help(s render.Screen) (rows []string) {
	for _, h := range keys {
		rows = append(rows, "  "+s.Bold(fmt.Sprintf("%-16s", h.key))+h.does)
	}
	return rows
}
