package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// Recall draws each match as its question, its answer, and where and when that was.
func (s Screen) Recall(r *report.Recall) string {
	var b strings.Builder
	where := map[report.Reach]string{
		report.InSession:  "session " + SessionName(r.Receipt),
		report.InRepo:     cmp.Or(Line(r.Receipt.Repo), "this folder"),
		report.Everywhere: "all sessions",
	}[r.Scope]
	searched := ""
	if r.Scope != report.InSession {
		searched = prose.Count(r.SessionsSearched, "session") + " searched"
	}
	if len(r.Matches) == 0 {
		s.row(&b, "", joined("No good match in "+where, searched))
	} else {
		s.row(&b, "", joined(s.paint(bold, "Asked before in "+where), searched))
	}
	for i := range r.Matches {
		b.WriteString("\n")
		s.match(&b, fmt.Sprintf("%d. ", i+1), &r.Matches[i])
	}
	if r.Truncated {
		b.WriteString("\n")
		s.cut(&b, r.Page)
	}
	next := ""
	if len(r.Matches) == 0 && r.Scope == report.InRepo {
		next = "search every repository with --all"
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

func (s Screen) match(b *strings.Builder, number string, a *report.Ask) {
	indent := strings.Repeat(" ", len(number))
	s.row(b, s.paint(faint, number), s.paintWords(bold, Question(a)))
	if a.AnswerExcerpt != "" {
		s.row(b, indent, Inline(a.AnswerExcerpt))
	}
	status := ""
	if a.Status != rules.Answered {
		status = StatusWord(a.Status)
	}
	facts, command := joined(s.age(a), Line(a.Repo), status, Remarks(a)), ShowCommand(a.Handle, a.Pointer.Sequence)
	if line := indent + joined(facts, command); s.Width == 0 || ansi.StringWidth(line) <= s.Width {
		b.WriteString(s.paint(faint, line) + "\n")
		return
	}
	s.row(b, indent, s.paintWords(faint, facts))
	b.WriteString(indent + s.paint(faint, command) + "\n")
}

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
