package render

import (
	"fmt"
	"slices"
	"strings"

	"archie"
	"archie/internal/prose"
)

// Question is an ask's question, after its context if it has one.
func Question(a *archie.Ask) string { return Inline(a.Context + " " + a.Question) }

// groupLines runs a group's questions together where they fit, and else starts a line for each.
func (s Screen) groupLines(asks []*archie.Ask, width, rows int) (lines []string) {
	const mostLines = 4
	if len(asks) == 1 {
		return s.QuestionLines(asks[0], true, width, rows)
	}
	var together []span
	for _, a := range asks {
		together = append(together, slices.Concat(s.context(a, true), s.question(a, bold), []span{{text: " "}})...)
	}
	if lines := s.flow(together, width); len(lines) <= rows {
		return lines
	}
	if len(asks) > 2 {
		rows /= 2
	}
	for i, a := range asks {
		if left := len(asks) - i; i == mostLines-1 && left > 1 && !a.Open {
			return append(lines, s.clamp([]span{{fmt.Sprintf("and %d more questions", left), faint}}, width, 1)...)
		}
		lines = append(lines, s.QuestionLines(a, true, width, rows)...)
	}
	return lines
}

// QuestionLines draws a question in at most some rows, after as much of its context as they have room for.
func (s Screen) QuestionLines(a *archie.Ask, strong bool, width, rows int) []string {
	const leastContext = 12 // characters
	context, question := s.context(a, strong), s.question(a, boldIf(strong))
	lines, dropped := s.clampStart(slices.Concat(context, question), width, rows)
	if dropped == 0 || dropped <= len(glyphsOf(context))-leastContext {
		return lines
	}
	if asksAtItsEnd(a) {
		lines, _ = s.clampStart(question, width, rows)
		return lines
	}
	return s.clamp(question, width, rows)
}

// asksAtItsEnd reports whether a question is one that the assistant leads up to, and not one that its options follow.
func asksAtItsEnd(a *archie.Ask) bool {
	const marks = "?？"
	return a.Reason == archie.ClosingQuestion && !strings.ContainsAny(strings.TrimRight(a.Question, marks+"*"), marks)
}

// context is what goes before a question, in a weaker style than that.
func (s Screen) context(a *archie.Ask, strong bool) []span {
	text, style := Inline(a.Context), faint
	if text == "" {
		return nil
	}
	if strong {
		style = plain
	}
	return append(s.fragment(text, a.AskedBy, style), span{text: " "})
}

// question leaves out a flag line's own flag, which the status shows.
func (s Screen) question(a *archie.Ask, style ink) []span {
	return s.fragment(strings.TrimPrefix(Inline(a.Question), "⚑ "), a.AskedBy, style)
}

// fragment reads a safe line that was cut from a message. What a person types is seldom
// Markdown, and where a cut has left a backtick alone, the others would pair up wrongly.
func (s Screen) fragment(text string, role archie.Role, style ink) []span {
	loneBacktick := strings.HasPrefix(text, prose.Ellipsis) && strings.Count(text, "`")%2 == 1
	if role == archie.User || loneBacktick {
		return []span{{text, style}}
	}
	return s.phrase(text, style)
}
