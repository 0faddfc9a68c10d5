package main

import (
	"regexp"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Labels and asks split a prompt in slightly different ways, so they are compared by their letters and digits.

func letters(text string) []rune {
	return slices.DeleteFunc([]rune(strings.ToLower(text)), func(r rune) bool { return !prose.IsWordy(r) })
}

// same reports whether two questions are one: exactly, or else where one holds the other's start or end.
func same(a, b string, exactly bool) bool {
	const enough = 40
	a, b = string(letters(a)), string(letters(b))
	holds := func(whole, part string) bool {
		return strings.Contains(whole, prose.Head(part, enough)) || strings.Contains(whole, prose.Tail(part, enough))
	}
	return a == b || !exactly && (holds(a, b) || holds(b, a))
}

func (l *label) answered() bool { return l.Status == "answered" }

// holds reports whether the message at a seq holds the answer.
func (l *label) holds(seq int) bool {
	return slices.ContainsFunc(l.Answers, func(at [2]int) bool { return at[0] == seq })
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

// paragraphs returns the letters of each paragraph that the assistant wrote on a line, as labels count them.
func (s session) paragraphs(seq int) (each []string) {
	if known, ok := s.written[seq]; ok {
		return known
	}
	var blocks []string
	for _, e := range s.Events {
		if e.Seq == seq && e.Kind == transcript.Reply {
			blocks = append(blocks, e.Text)
		}
	}
	for _, paragraph := range blankLine.Split(strings.TrimSpace(strings.Join(blocks, "\n")), -1) {
		each = append(each, string(letters(paragraph)))
	}
	s.written[seq] = each
	return each
}

// shownBy reports whether an excerpt reaches a paragraph of the answer in its first half.
func (e *example) shownBy(reply rules.Quote) bool {
	const long, short, half = 60, 20, 80 // letters
	seq, excerpt := reply.Event.Seq, string(letters(excerptOf(reply)))
	paragraphs := e.session.paragraphs(seq)
	text := strings.Join(paragraphs, "")
	start := strings.Index(text, prose.Head(excerpt, long))
	if start < 0 {
		start = strings.Index(text, prose.Head(excerpt, short))
	}
	if excerpt == "" || start < 0 {
		return false
	}
	end, offset := start+len(prose.Head(excerpt, half)), 0
	for n, paragraph := range paragraphs {
		if slices.Contains(e.Answers, [2]int{seq, n + 1}) && offset < end && start < offset+len(paragraph) {
			return true
		}
		offset += len(paragraph)
	}
	return false
}
