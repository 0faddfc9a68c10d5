package render

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
	"archie/internal/shell"
)

// List draws a table of sessions, one a line.
func (s Screen) List(r *archie.List) string {
	const longestRepo, longestBranch = 20, 16
	var b strings.Builder
	rows := [][]string{{"SESSION", "AGE", "AGENT", "REPO", "ASKS", "OPEN", "TITLE"}}
	for _, session := range r.Sessions {
		rows = append(rows, []string{
			Line(session.ShortID), Age(session.UpdatedAt, s.Now), sessions.AgentWord(session.Adapter),
			Where(ansi.Truncate(Line(session.Repo), longestRepo, prose.Ellipsis), prose.Clip(session.Branch, longestBranch)),
			strconv.Itoa(session.TotalQuestions), strconv.Itoa(session.Open), Inline(session.Title),
		})
	}
	if len(r.Sessions) == 0 {
		b.WriteString("No sessions.\n")
		s.footer(&b, r.Receipt, "")
		return b.String()
	}
	s.table(&b, rows)
	s.noteTruncation(&b, r.Page)
	s.footer(&b, r.Receipt, "see one: "+shell.Line("archie", "asks", Line(r.Sessions[0].ShortID)))
	return b.String()
}

// Title is a session's title on one line.
func Title(title string) string { return cmp.Or(Inline(title), "(untitled)") }

// table lines up columns by display width. The first row is the heading.
func (s Screen) table(b *strings.Builder, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], ansi.StringWidth(cell))
		}
	}
	for i, row := range rows {
		for column, cell := range row {
			row[column] = Padded(cell, widths[column])
		}
		line := strings.TrimRight(strings.Join(row, "  "), " ")
		if s.Width > 0 {
			line = ansi.Truncate(line, s.Width, prose.Ellipsis)
		}
		if i == 0 {
			line = s.paint(faint, line)
		}
		b.WriteString(line + "\n")
	}
}
