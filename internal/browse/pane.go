package browse

import (
	"archie/internal/app"
	"archie/internal/prose"
	"archie/internal/render"
	"archie/internal/report"
)

// pane is the selected ask's whole answer, and how far it is scrolled.
type pane struct {
	render.Reading
	subject
	top, height int  // of the body's part that is in sight
	scrolled    bool // by the person
}

// subject is all that a Reading depends on.
type subject struct {
	snapshot    *app.Snapshot
	ask         *report.Ask
	around      bool
	width, rows int
}

// surrounding is how many messages are shown on each side, when they are asked for.
const surrounding = 3

// show lays an answer out, unless it already is. It opens at the answering
// paragraph. Once scrolled it keeps its place, through a resize and as the session grows.
func (p *pane) show(s render.Screen, next subject) {
	if next == p.subject {
		return
	}
	was := *p
	if *p = (pane{subject: next}); next.ask == nil {
		return
	}
	context := 0
	if next.around {
		context = surrounding
	}
	const rowsPerHeadRow = 6
	p.Reading = s.Reading(next.snapshot.Answer(next.ask, context), max(1, min(4, next.rows/rowsPerHeadRow)))
	p.height = max(1, next.rows-len(p.Head)-1)
	if p.scrolled = was.scrolled && was.around == next.around && sameAnswer(was.ask, next.ask); p.scrolled {
		p.top = was.top * was.width / next.width
	} else {
		p.top = p.opening()
	}
	p.clamp()
}

// opening leaves a little of what comes before the answer in sight, and all of it where that is short.
func (p *pane) opening() int {
	lead := 1
	if p.around {
		lead = p.height / 2
	}
	if p.Start <= max(lead, p.height/3) {
		return 0
	}
	return p.Start - lead
}

func sameAnswer(a, b *report.Ask) bool {
	return a != nil && a.SessionID == b.SessionID && a.Question == b.Question && a.Pointer.Sequence == b.Pointer.Sequence
}

func (p *pane) scroll(by int) {
	p.top, p.scrolled = p.top+by, true
	p.clamp()
}

func (p *pane) clamp() { p.top = max(0, min(p.top, len(p.Body)-p.height)) }

// draw returns the pane's rows, and the scroll bar's cell for each.
func (p *pane) draw(s render.Screen) (rows []string, thumb []bool) {
	if p.ask == nil {
		return nil, nil
	}
	above := ""
	if p.top > 0 {
		above = s.Faint("  ↑ " + prose.Count(p.top, "line"))
	}
	rows = append(append(rows, p.Head...), above)
	thumb = make([]bool, len(rows))
	rows = append(rows, p.Body[p.top:min(len(p.Body), p.top+p.height)]...)
	return rows, append(thumb, scrollBar(p.top, p.height, len(p.Body), p.height)...)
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
