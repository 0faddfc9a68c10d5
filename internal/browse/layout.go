package browse

import tea "charm.land/bubbletea/v2"

// The list is beside the answer, or above it on a narrow terminal. There the
// list has half of the rows, and gives most of them up while the answer is read.
//
//	heading                      heading
//	────────┬─────────────       ────────────
//	list    │ answer             list
//	        │                    ─ status ───
//	────────┴─────────────       answer
//	hints                        hints
const (
	headRows    = 2
	leastBeside = 100 // columns
	widestList  = 80
	longestLine = 110
	divider     = 2 // a line and a space
)

type area struct{ x, y, width, height int }

func (a area) holds(mouse tea.Mouse) bool {
	return mouse.X >= a.x && mouse.X < a.x+a.width && mouse.Y >= a.y && mouse.Y < a.y+a.height
}

// layout is where the list and the answer are. With no answer to show, the list has all the room.
type layout struct {
	items, answer  area
	beside, closed bool // the answer is beside the list; a line parts both from the hints
}

func (m *model) layout() layout {
	const rowsWhileReading, leastList = 3, 3
	whole := area{0, headRows, m.width, max(0, m.height-headRows-2)}
	items, answer := whole, whole
	switch length := m.page.state().length; {
	case m.page == m.picker || length == 0 && m.page.selected().snapshot == nil:
		return layout{items: whole, closed: true}
	case m.width >= leastBeside:
		items.width = min(m.width*2/5, widestList)
		answer.x, answer.width = items.width+divider, m.width-items.width-divider
		return layout{items, answer, true, true}
	case m.reading:
		items.height = rowsWhileReading
	case m.page == m.contents:
		items.height = min((whole.height+2)/2, max(leastList, len(m.contents.snapshot.Asks)+1))
	default:
		items.height = (whole.height + 2) / 2
	}
	items.height = min(items.height, whole.height)
	answer.y, answer.height = items.y+items.height+1, whole.height-items.height
	return layout{items: items, answer: answer}
}

// arrange lays out the list and the answer after anything has changed, so that View only has to join them.
func (m *model) arrange() {
	selected := m.page.selected()
	m.reading = m.reading && selected.snapshot != nil
	at, l := m.layout(), m.page.state()
	const bars = 3 // the selection's on the left, and a space and the scroll bar on the right
	screen := m.screen(at.items.width - bars)
	l.lay(at.items.height, func(i int) item { return m.page.item(rowStyle{screen, at.beside, i == l.at}, i) })

	width := max(1, min(at.answer.width-2, longestLine))
	m.pane.show(m.screen(width), subject{selected, m.withContext, at.beside, width, at.answer.height})
}
