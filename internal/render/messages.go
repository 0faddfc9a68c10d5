package render

import (
	"fmt"
	"slices"

	"archie"
	"archie/internal/prose"
)

// longestMessage is how many characters are drawn on each side of where an
// answer starts. A pasted log can run to megabytes, and a key must not wait for it.
const longestMessage = 20_000

// Margin is the room that Messages leaves on the left for its bar.
const Margin = "  "

// Messages lays whole messages out, with a bar beside the paragraph that is
// pointed to. It also returns the row at which that paragraph starts.
func (s Screen) Messages(parts []archie.Part, bar string) (body []string, start int) {
	width := max(1, s.Width-len(Margin))
	for _, m := range parts {
		if len(body) > 0 {
			body = append(body, "")
		}
		if m.Skipped > 0 {
			body = append(body, Margin+s.skipped(m.Skipped), "")
		}
		if len(parts) > 1 || m.Role == archie.User {
			body = append(body, Margin+s.speaker(m.Message, width))
		}
		rows, offset := s.messageRows(m, width)
		first := slices.IndexFunc(rows, func(row sourceRow) bool { return m.Pointed && row.stop > offset })
		marking := false
		for i, row := range rows {
			if i == first {
				start, marking = len(body), true
			}
			lead := Margin
			if marking {
				lead, marking = bar+" ", row.continues
			}
			body = append(body, lead+row.text)
		}
	}
	return body, start
}

func (s Screen) skipped(messages int) string {
	return s.paint(faint, "⋮ "+prose.Count(messages, "message"))
}

// Speaker is a role as the person would say it.
func Speaker(role archie.Role) string {
	if role == archie.User {
		return "you"
	}
	return string(role)
}

func (s Screen) speaker(m archie.Message, width int) string {
	rest := " · " + Joined(fmt.Sprintf("seq %d", m.Sequence), s.When(m.Timestamp))
	return s.clamp([]span{{Speaker(m.Role), bold}, {rest, faint}}, width, 1)[0]
}

// messageRows draws a message on both sides of its Start, and says where in the text that it drew that is.
// What a person types is seldom Markdown, so it is drawn as typed.
func (s Screen) messageRows(m archie.Part, width int) (rows []sourceRow, start int) {
	before, after := prose.Tail(m.Text[:m.Start], longestMessage), prose.Head(m.Text[m.Start:], longestMessage)
	cut := rowsOf(s.flow([]span{{"⋮ too long to show here; y copies all of it", faint}}, width), 0)
	if len(before) < m.Start {
		rows = append(rows, cut...)
	}
	draw := s.markdown
	if m.Role == archie.User {
		draw = s.verbatim
	}
	rows = append(rows, draw(Safe(before)+Safe(after), width)...)
	if m.Start+len(after) < len(m.Text) {
		rows = append(rows, cut...)
	}
	return rows, len(Safe(before))
}
