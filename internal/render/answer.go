package render

import (
	"fmt"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/report"
)

// Reading is an answer laid out for a pane.
type Reading struct {
	Head  []string // the question and its status, which stay in sight
	Body  []string
	Start int // the row of Body at which the answer starts
}

// longestMessage is how many characters are drawn on each side of where an
// answer starts. A pasted log can run to megabytes, and a key must not wait for it.
const longestMessage = 20_000

// Reading lays an answer out, with at most headRows rows for the question. A bar marks the answering paragraph.
func (s Screen) Reading(a report.Answer, headRows int) Reading {
	const margin = "  "
	var r Reading
	width := max(1, s.Width-len(margin))
	status := []span{{glyphOf(a.Ask) + " " + StatusWord(a.Status), statusInk[a.Status]}, {" · " + s.facts(a.Ask), faint}}
	for _, line := range slices.Concat(s.clamp(s.question(a.Ask, bold), width, headRows), s.clamp(status, width, 2)) {
		r.Head = append(r.Head, margin+line)
	}
	for _, m := range a.Messages {
		if len(r.Body) > 0 {
			r.Body = append(r.Body, "")
		}
		if m.Skipped > 0 {
			r.Body = append(r.Body, margin+s.paint(faint, "⋮ "+prose.Count(m.Skipped, "message")), "")
		}
		if len(a.Messages) > 1 || m.Role == report.User {
			r.Body = append(r.Body, margin+s.speaker(m.Message, width))
		}
		rows, start := s.passage(m, width)
		first := slices.IndexFunc(rows, func(row drawn) bool { return m.Pointed && row.stop > start })
		marking := false
		for i, row := range rows {
			if i == first {
				r.Start, marking = len(r.Body), true
			}
			lead := margin
			if marking {
				lead, marking = s.paint(statusInk[a.Status], "┃ "), row.continues
			}
			r.Body = append(r.Body, lead+row.text)
		}
	}
	return r
}

func (s Screen) speaker(m report.Message, width int) string {
	who := map[string]string{report.User: "you", report.Assistant: "assistant"}[m.Role]
	rest := " · " + joined(fmt.Sprintf("seq %d", m.Sequence), s.when(m.Timestamp))
	return s.clamp([]span{{who, bold}, {rest, faint}}, width, 1)[0]
}

// passage draws a message, and says where in the text that it drew the answer starts.
// What a person types is seldom Markdown, so it is drawn as typed.
func (s Screen) passage(m report.Part, width int) (rows []drawn, start int) {
	before, after := prose.Tail(m.Text[:m.Start], longestMessage), prose.Head(m.Text[m.Start:], longestMessage)
	cut := rowsOf(s.flow([]span{{"⋮ too long to show here; y copies all of an answer", faint}}, width), 0)
	if len(before) < m.Start {
		rows = append(rows, cut...)
	}
	draw := s.markdown
	if m.Role == report.User {
		draw = s.verbatim
	}
	rows = append(rows, draw(Safe(before)+Safe(after), width)...)
	if m.Start+len(after) < len(m.Text) {
		rows = append(rows, cut...)
	}
	return rows, len(Safe(before))
}

// question leaves out a flag line's own flag, which the status shows.
func (s Screen) question(a *report.Ask, style ink) []span {
	return s.phrase(strings.TrimPrefix(Question(a), "⚑ "), style)
}
