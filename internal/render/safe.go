package render

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/prose"
)

// unsafe reports whether r can move a terminal's cursor, start an escape
// sequence, or reorder the text around it.
func unsafe(r rune) bool {
	const firstBidi = '\u061C' // which spares most text the table
	reorders := r >= firstBidi && unicode.Is(unicode.Bidi_Control, r)
	breaksLine := r == '\u2028' || r == '\u2029'
	return unicode.IsControl(r) || reorders || breaksLine
}

// Safe returns text with nothing in it that a terminal would obey. It keeps line breaks and tabs.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unsafe(r) {
			return -1
		}
		return r
	}, withoutColours(text))
}

// withoutColours drops whole colour codes, which pasted logs are full of. Of
// any other escape sequence only the control characters go, so that no text is hidden.
func withoutColours(text string) string {
	const introducer = string(rune(ansi.ESC)) + "["
	pieces := strings.Split(text, introducer)
	for i := 1; i < len(pieces); i++ {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(pieces[i], "0123456789;"), "m"); ok {
			pieces[i] = rest
		} else {
			pieces[i] = "[" + pieces[i]
		}
	}
	return strings.Join(pieces, "")
}

// Line is Safe on one line.
func Line(text string) string { return prose.OneLine(Safe(text)) }

// Inline is Line without the marks of Markdown that mean nothing on one line, for
// a question or an excerpt. It leaves "a ** b" and a glob's "**/" alone.
func Inline(text string) string {
	words := strings.Fields(Safe(text))
	if kept := slices.DeleteFunc(slices.Clone(words), isLayout); len(kept) > 0 {
		words = kept
	}
	pieces := strings.Split(strings.Join(words, " "), "**")
	var b strings.Builder
	for i, piece := range pieces {
		if i > 0 {
			before := pieces[i-1]
			spaced := strings.HasSuffix(before, " ") && strings.HasPrefix(piece, " ")
			if spaced || strings.HasSuffix(before, "/") || strings.HasPrefix(piece, "/") {
				b.WriteString("**")
			}
		}
		b.WriteString(piece)
	}
	return b.String()
}

// isLayout reports whether a word is a heading's mark, a rule, a fence, or the line under a table's heading.
func isLayout(word string) bool {
	language, opensCode := strings.CutPrefix(word, "```")
	isFence := opensCode && strings.TrimFunc(language, unicode.IsLetter) == ""
	isHeadingMark := len(word) > 1 && strings.Trim(word, "#") == ""
	hasDashes := strings.Contains(word, "---") || strings.Contains(word, "───")
	isRule := hasDashes && strings.Trim(word, "|:-─`") == ""
	return isFence || isHeadingMark || isRule
}
