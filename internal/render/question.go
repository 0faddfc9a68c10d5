package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// Question is an ask's question, after its context if it has one.
func Question(a *report.Ask) string { return Inline(a.Context + " " + a.Question) }

// groupLines runs a group's questions together where they fit, and else starts a line for each.
func (s Screen) groupLines(asks []*report.Ask, width, rows int) (lines []string) {
	const mostLines = 4
	if len(asks) == 1 {
		return s.QuestionLines(asks[0], true, width, rows)
	}
	var together []span
	for _, a := range asks {
		together = append(append(together, s.question(a, bold)...), span{text: " "})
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
// The assistant leads up to its question, so of one that is too long it is the end that is kept.
func (s Screen) QuestionLines(a *report.Ask, strong bool, width, rows int) []string {
	const leastContext = 12 // characters
	question, contextInk := s.question(a, boldIf(strong)), faint
	if strong {
		contextInk = plain
	}
	lines := s.endThatFits(Inline(a.Context), leastContext, width, rows, func(context string) []span {
		return append([]span{{context + " ", contextInk}}, question...)
	})
	if text := Inline(a.Question); lines == nil && a.Reason == rules.ClosingQuestion && strings.TrimRight(text, "?？") != text {
		lines = s.endThatFits(text, 1, width, rows, func(end string) []span { return s.phrase(end, boldIf(strong)) })
	}
	if lines == nil {
		return s.clamp(question, width, rows)
	}
	return lines
}

// endThatFits draws the longest end of a text that fits in some rows, or returns nil if that has too few characters.
func (s Screen) endThatFits(text string, least, width, rows int, draw func(end string) []span) []string {
	const step = 4
	for n := min(utf8.RuneCountInString(text), width*rows); n > 0; n -= step {
		end := prose.ClipStart(text, n)
		if end != text && n < least {
			break
		}
		if lines := s.flow(draw(end), width); len(lines) <= rows {
			return lines
		}
	}
	return nil
}

// question leaves out a flag line's own flag, which the status shows. What a person types is seldom Markdown.
func (s Screen) question(a *report.Ask, style ink) []span {
	text := Inline(a.Question)
	if a.AskedBy == report.User {
		return []span{{text, style}}
	}
	return s.phrase(strings.TrimPrefix(text, "⚑ "), style)
}
