// Package markup separates what was said in a message from what a client put around it.
package markup

import (
	"slices"
	"strings"

	"archie/internal/transcript"
)

// Images returns the places in a prompt where its client stands in for an
// attached image. Most clients do so alike: "[Image #1]", "[Image 1]".
func Images(text string) (spans []transcript.Span) {
	const opening = "[Image "
	for end := 0; ; {
		at := strings.Index(text[end:], opening)
		if at < 0 {
			return spans
		}
		start := end + at
		end = len(text) - len(strings.TrimLeft(text[start+len(opening):], "#0123456789"))
		if strings.HasPrefix(text[end:], "]") {
			spans = append(spans, transcript.Span{Start: start, End: end + 1})
		}
	}
}

// Paragraphs joins the text blocks of one message, without the blank ones.
func Paragraphs(blocks []string) string {
	blocks = slices.DeleteFunc(blocks, func(block string) bool { return strings.TrimSpace(block) == "" })
	return strings.TrimSpace(strings.Join(blocks, "\n\n"))
}

// Opens reports whether text starts with any of the openings.
func Opens(text string, openings ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(text, opening) })
}

// Between returns the text from the first open to the last end, or "".
func Between(text, open, end string) string {
	_, text, _ = strings.Cut(text, open)
	return strings.TrimSpace(text[:max(0, strings.LastIndex(text, end))])
}

// Without returns text without each part that runs from open to end, and the spaces before it.
func Without(text, open, end string) string {
	var kept strings.Builder
	for rest := text; ; {
		before, inside, _ := strings.Cut(rest, open)
		_, after, closed := strings.Cut(inside, end)
		if !closed && rest == text {
			return text
		} else if !closed {
			return strings.TrimSpace(kept.String() + rest)
		}
		kept.WriteString(strings.TrimRight(before, " "))
		rest = after
	}
}
