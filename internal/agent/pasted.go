package agent

import (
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
