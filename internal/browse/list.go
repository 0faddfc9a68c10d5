package browse

// list is the selection in a page, and the words typed to narrow it.
type list struct {
	length  int
	at, top int // the selected item, and the first in sight
	input   input
	typing  bool

	rows  []string // those in sight
	items []int    // which item each of them belongs to, or noItem
}

// noItem marks a row that heads some items and is none itself.
const noItem = -1

// item is how one entry of a list is drawn.
type item struct {
	heading []string // rows above it, where it is the first of a group
	rows    []string
}

func (it item) height() int { return len(it.heading) + len(it.rows) }

func (l *list) state() *list { return l }

func (l *list) words() string { return l.input.String() }

func (l *list) move(by int) { l.at = max(0, min(l.length-1, l.at+by)) }

// restart selects the first of a new set of items.
func (l *list) restart(length int) { l.length, l.at, l.top = length, 0, 0 }

// reselect moves to the selected item's place in a list that has changed. That
// stays on its row, unless the list is at its top, where a new item is to be seen.
func (l *list) reselect(length, at int) {
	if l.top > 0 {
		l.top = max(0, l.top+at-l.at)
	}
	l.length, l.at = length, at
}

// inSight is how many items a page key moves by.
func (l *list) inSight() int {
	if len(l.items) == 0 {
		return 1
	}
	return max(1, l.items[len(l.items)-1]-l.top)
}

// lay scrolls as little as shows the selected item whole and leaves no room
// unused, and draws the rows in sight. Items differ in height, and only those near the selection are drawn.
func (l *list) lay(height int, draw func(i int) item) {
	l.rows, l.items = nil, nil
	if l.length == 0 {
		return
	}
	// highest is the first item in sight when an item is the last.
	highest := func(last int) int {
		first, used := last, draw(last).height()
		for ; first > 0; first-- {
			used += draw(first - 1).height()
			if used > height {
				break
			}
		}
		return first
	}
	l.top = max(min(l.top, l.at), highest(l.at))
	if l.length-l.top < height {
		l.top = min(l.top, highest(l.length-1))
	}
	for i := l.top; i < l.length && len(l.rows) < height; i++ {
		it := draw(i)
		if len(l.rows)+len(it.heading) < height {
			l.add(it.heading, noItem)
		} else if i != l.at {
			break // a heading is never the last row
		}
		l.add(it.rows, i)
	}
	shown := min(height, len(l.rows))
	l.rows, l.items = l.rows[:shown], l.items[:shown]
}

func (l *list) add(rows []string, item int) {
	for _, row := range rows {
		l.rows, l.items = append(l.rows, row), append(l.items, item)
	}
}
