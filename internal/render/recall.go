package render

import (
	"strings"

	"archie/internal/report"
)

func (s Screen) age(a *report.Ask) string {
	if a.Timestamp == nil {
		return ""
	}
	return Age(*a.Timestamp, s.Now)
}

// AllAsks draws the grid, with a heading wherever the session changes.
func (s Screen) AllAsks(r *report.Asks) string {
	var b strings.Builder
	s.row(&b, "", joined(s.paint(bold, "Questions in all sessions"), Tally(r.Counts)))
	for rest := r.Asks; len(rest) > 0; {
		first, n := &rest[0], 1
		for n < len(rest) && rest[n].SessionID == first.SessionID {
			n++
		}
		b.WriteString("\n")
		s.row(&b, "", joined(Line(first.Repo), Line(first.Handle), AgentWord(first.Adapter), s.age(first)))
		s.grid(&b, rest[:n])
		rest = rest[n:]
	}
	next := ""
	if len(r.Asks) == 0 {
		b.WriteString("\n")
		s.row(&b, "", whyNone(r))
	} else {
		s.cut(&b, r.Page)
		worth := worthReading(r.Asks)
		next = "read one: " + ShowCommand(worth.Handle, worth.Pointer.Sequence)
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}
