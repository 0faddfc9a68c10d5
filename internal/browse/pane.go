package browse

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

// selection is what a page has selected: an ask, or else the message at a seq. The zero selection is nothing.
type selection struct {
	snapshot   *archie.Snapshot
	ask        *archie.Ask
	seq        int
	passage    *archie.Passage // in that message, to open at; may be nil
	unfinished bool            // that message is where a turn stands that did not end
	resume     string          // the command that reopens the session, where that is to be shown
}

// messages returns the selection's own, and some number on each side.
func (s selection) messages(context int) []archie.Part {
	if s.ask != nil {
		return s.snapshot.Answer(s.ask, context).Messages
	}
	if s.unfinished { // a command says little without what led to it
		context = max(context, 1)
	}
	return s.snapshot.Passage(cmp.Or(s.passage, &archie.Passage{Sequence: s.seq}), context)
}

// sameAs reports whether two selections are one, though their session may have been read again between them.
func (s selection) sameAs(other selection) bool {
	if s.ask != nil && other.ask != nil {
		return s.ask.ID == other.ask.ID && s.ask.Pointer.Sequence == other.ask.Pointer.Sequence
	}
	return s.ask == other.ask && s.seq == other.seq && s.passage == other.passage
}

// pane is the selection's whole messages, and how far they are scrolled.
type pane struct {
	subject
	status      string   // the ask's status, and where and when its message is
	head        []string // rows that stay in sight
	body        []string
	top, height int  // of the body's part that is in sight
	scrolled    bool // by the person
}

// subject is all that the pane's text depends on.
type subject struct {
	selection
	withContext, beside bool
	width, rows         int
}

// surrounding is how many messages are shown on each side, when they are asked for.
const surrounding = 3

// show lays a subject out, unless it already is. It opens at the answering
// paragraph. Once scrolled it keeps its place, through a resize and as the session grows.
func (p *pane) show(s render.Screen, next subject) {
	if next == p.subject {
		return
	}
	was := *p
	*p = pane{subject: next}
	if next.snapshot == nil {
		return
	}
	start := p.compose(s)
	p.height = max(1, next.rows-len(p.head))
	p.scrolled = was.scrolled && was.withContext == next.withContext && was.sameAs(next.selection)
	if p.scrolled {
		p.top = was.top * was.width / next.width
	} else {
		p.top = p.opening(start)
	}
	p.clamp()
}

// compose sets the status, the head and the body, and returns the row of the body at which the answer starts.
func (p *pane) compose(s render.Screen) (start int) {
	context := 0
	if p.withContext {
		context = surrounding
	}
	messages := p.messages(context)
	inner := s
	inner.Width = max(1, s.Width-len(render.Margin))
	bar, status, facts := s.Accent("┃"), s.Accent("¶"), ""
	if a := p.ask; a != nil {
		bar, status = s.AsStatus(a, "┃"), s.AsStatus(a, glyphOf(a)+" "+render.StatusLabel(a))
		facts = "· " + s.Facts(a, render.Place(p.snapshot.Receipt, a.Pointer.Sequence))
		p.head = p.question(inner)
	} else if m := archie.Pointed(messages); m != nil {
		facts = render.Joined(render.Place(p.snapshot.Receipt, m.Sequence), s.When(m.Timestamp))
	}
	p.status = status + " " + s.Faint(facts)
	if p.beside {
		p.head = append(append(p.head, statusRows(inner, status, facts)...), "")
	}
	for i, row := range p.head {
		p.head[i] = render.Margin + row
	}
	p.body, start = s.Messages(messages, bar)
	if p.resume != "" {
		p.body = append(p.body, "")
		for _, row := range render.Wrap("resume: "+render.Line(p.resume), inner.Width) {
			p.body = append(p.body, render.Margin+s.Faint(row))
		}
	}
	return start
}

// statusRows puts facts after a status, and on a second row what does not fit there.
func statusRows(s render.Screen, status, facts string) []string {
	indent := render.Padded("", ansi.StringWidth(status)+1)
	rows := s.Lines(indent+facts, false, s.Width, 2)
	rows[0] = status + " " + s.Faint(strings.TrimLeft(rows[0], " "))
	if len(rows) > 1 {
		rows[1] = s.Faint(rows[1])
	}
	return rows
}

// question heads the pane. Below the list, where rows are few, it is left out if the list's row has all of it.
func (p *pane) question(s render.Screen) []string {
	const rowsPerHeadRow, besideQuestion = 4, 16 // the second is what else the list's row takes
	shownAbove := ansi.StringWidth(render.Question(p.ask)) <= s.Width-besideQuestion
	inBody := p.ask.AskedBy == archie.Assistant
	if !p.beside && (shownAbove || inBody) {
		return nil
	}
	return s.QuestionLines(p.ask, true, s.Width, max(1, min(4, p.rows/rowsPerHeadRow)))
}

// opening leaves a little of what comes before the answer in sight, and all of it where that is short.
func (p *pane) opening(start int) int {
	lead := 1
	if p.withContext {
		lead = p.height / 2
	}
	if start <= max(lead, p.height/3) {
		return 0
	}
	return start - lead
}

func (p *pane) scroll(by int) {
	p.top, p.scrolled = p.top+by, true
	p.clamp()
}

func (p *pane) clamp() { p.top = max(0, min(p.top, len(p.body)-p.height)) }

// above says how much of the body is scrolled out at the top, or is "".
func (p *pane) above() string {
	if p.top == 0 {
		return ""
	}
	return "↑ " + prose.Count(p.top, "line")
}

// rule parts the pane from a list above it, and carries its status.
func (p *pane) rule(s render.Screen) string {
	left, right := s.Faint("─"), s.Faint("─")
	if p.status != "" {
		left += " " + p.status + " "
	}
	if p.top > 0 {
		right = s.Faint(" " + p.above() + " ─")
	}
	room := max(0, s.Width-ansi.StringWidth(right))
	left = ansi.Truncate(left, room, prose.Ellipsis)
	return left + s.Faint(strings.Repeat("─", room-ansi.StringWidth(left))) + right
}

// draw returns the pane's rows, and the scroll bar's cell for each.
func (p *pane) draw(s render.Screen) (rows []string, thumb []bool) {
	rows, thumb = append(rows, p.head...), make([]bool, len(p.head))
	if p.beside && len(rows) > 0 {
		rows[len(rows)-1] = render.Margin + s.Faint(p.above())
	}
	rows = append(rows, p.body[p.top:min(len(p.body), p.top+p.height)]...)
	return rows, append(thumb, scrollBar(p.top, p.height, len(p.body), p.height)...)
}

// scrollBar marks which of some rows stand for the part of a whole that is in sight: none, if it all is.
func scrollBar(top, inSight, whole, rows int) []bool {
	thumb := make([]bool, rows)
	if inSight >= whole || rows == 0 {
		return thumb
	}
	length := max(1, rows*inSight/whole)
	start := ((rows-length)*top + (whole-inSight)/2) / (whole - inSight)
	for i := start; i < min(rows, start+length); i++ {
		thumb[i] = true
	}
	return thumb
}
