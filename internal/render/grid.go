package render

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
)

// grid draws asks, each as a "seq N status" gutter and a "question — excerpt" claim.
// A pipe gets each ask whole, on one line. A terminal gets a few lines and a gap:
//
//	seq 412 answered  Is VAT included in the listed prices?
//	        2h ago    — Yes, listed prices include VAT at 21%, set as VAT in
//	                    src/pricing.ts. The total is rounded once, half to…

func (s Screen) grid(b *strings.Builder, list []archie.Ask) { s.gridOf(b, list, seqDigits(list)) }

// gridOf leaves room in the gutter for seqs of some number of digits.
func (s Screen) gridOf(b *strings.Builder, list []archie.Ask, digits int) {
	if s.Width == 0 {
		for i := range list {
			s.row(b, s.gutter(&list[i], digits), s.claim(&list[i]))
		}
		return
	}
	for i, group := range Folded(pointersTo(list)) {
		if i > 0 {
			b.WriteString("\n")
		}
		s.entry(b, group, digits, s.Ago(group.Timestamp))
	}
}

func seqDigits(list []archie.Ask) (digits int) {
	for i := range list {
		digits = max(digits, len(strconv.Itoa(list[i].Pointer.Sequence)))
	}
	return digits
}

// Row draws one ask as the grid does, for a list whose end is not known yet.
// That stays on the screen, so it has a time where the grid has an age.
func (s Screen) Row(a *archie.Ask) string {
	const digits = 4
	var b strings.Builder
	if s.Width == 0 {
		s.row(&b, s.gutter(a, digits), s.claim(a))
		return b.String()
	}
	s.entry(&b, Alone(a), digits, s.Clock(a.Timestamp))
	return b.String() + "\n"
}

func (s Screen) gutter(a *archie.Ask, digits int) string {
	status := StatusLabel(a)
	if s.Width == 0 {
		status = statusWord(a.Status)
	}
	return s.lead(a.Pointer.Sequence, s.AsStatus(a, status), digits)
}

func (s Screen) lead(seq int, status string, digits int) string {
	const statusWidth = 10
	return Padded(s.paint(faint, "seq "+strconv.Itoa(seq)), len("seq ")+digits) + " " + Padded(status, statusWidth)
}

// claim is an ask on one line: its question, its excerpt, and what else is to be known of it.
func (s Screen) claim(a *archie.Ask) string {
	line := s.paintWords(bold, Question(a))
	if answer := shortAnswer(a); answer != "" {
		line += " — " + answer
	}
	if remarks := Remarks(a); remarks != "" {
		line += " " + s.paintWords(faint, "("+remarks+")")
	}
	return line
}

// shortAnswer is what stands for an ask's answer: a model's summary, marked as such, or else the excerpt.
func shortAnswer(a *archie.Ask) string {
	if a.Summary != "" {
		return "[model] " + Inline(a.Summary)
	}
	return Inline(a.AnswerExcerpt)
}

// entry draws a group of asks on a terminal. Where that is narrow, the gutter takes a line of its own.
func (s Screen) entry(b *strings.Builder, group Group, digits int, when string) {
	gutter := s.gutter(&group.Ask, digits)
	indent := ansi.StringWidth(gutter)
	leads := []string{gutter, Padded("", len("seq ")+digits+1) + s.paint(faint, when)}
	if s.Width-indent < leastText {
		b.WriteString(ansi.Truncate(gutter+s.paint(faint, when), s.Width, "") + "\n")
		indent, leads = narrowIndent, nil
	}
	lines := s.claimLines(group, max(1, s.Width-indent))
	for i := range max(len(lines), len(leads)) {
		line := Padded(lineAt(leads, i), indent) + lineAt(lines, i)
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func lineAt(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

// claimLines gives the question two lines and what came of it two. Where the reader has to act on it, they get enough to be whole.
func (s Screen) claimLines(group Group, width int) []string {
	a, rows := &group.Ask, 2
	if a.Open {
		rows = 8
	}
	lines := s.groupLines(group.Members, width, rows)
	if answer := shortAnswer(a); answer != "" {
		lead := s.paint(faint, "— ")
		for _, line := range s.clamp(s.fragment(answer, archie.Assistant, plain), max(1, width-2), rows) {
			lines = append(lines, lead+line)
			lead = "  "
		}
	}
	if Remarks(a) == "" {
		return lines
	}
	remarks, last := "("+Remarks(a)+")", len(lines)-1
	if last > 0 && ansi.StringWidth(lines[last]+" "+remarks) <= width { // the age takes a second line anyway
		lines[last] += " " + s.paint(faint, remarks)
		return lines
	}
	return append(lines, s.clamp([]span{{remarks, faint}}, width, rows/2)...)
}
