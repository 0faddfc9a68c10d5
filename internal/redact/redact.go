// Package redact finds the secrets in a message, and masks them in any span cut from it.
//
// Secrets are located in the whole message, so an excerpt that cuts one in two still hides its half:
//
//	m := redact.Conversation([]redact.Said{{Text: "mail sam@example.com today"}}, "")[0]
//	m.Mask(0, 10) // "mail [redacted:email]"
//
// A secret is known by its shape (vendor.go, shape.go), by its place in an address or a command (http.go, command.go),
// by a name beside it (name.go), or because the session has it elsewhere (conversation.go). There are no regular expressions:
// one pass finds the places where a rule could apply (scan.go). The rules read the text as written, as displayed
// (display.go), and again once masked.
package redact

import (
	"slices"
	"strings"
)

// Version changes whenever the rules do, so that stored text is redacted again.
const Version = 2

// maxRereads bounds the time spent on text built so that each mask uncovers another secret.
const maxRereads = 4

// A Message is a text and the places in it to hide.
type Message struct {
	text  string
	spans []span // in order, and disjoint
}

// add hides more spans. A marker can give its neighbour the boundary that a rule was missing, so the masked text is read
// until nothing more turns up. That is what makes a second redaction change nothing.
func (m *Message) add(more []span, home string) {
	for range maxRereads {
		if !slices.ContainsFunc(more, m.shows) {
			return
		}
		m.spans = merge(append(m.spans, more...))
		masked := rewrite(m.text, m.spans)
		more = masked.origins(read(masked.text, home))
	}
	m.spans = merge(append(m.spans, more...))
}

// shows reports whether any of a span is not hidden yet.
func (m Message) shows(s span) bool {
	hidden := touching(m.spans, s.start, s.end)
	return len(hidden) != 1 || hidden[0].start > s.start || hidden[0].end < s.end
}

// Mask returns text[start:end] with every secret that the span touches, even partly, replaced by its marker.
func (m Message) Mask(start, end int) string {
	if start >= end {
		return ""
	}
	spans := touching(m.spans, start, end)
	if len(spans) == 0 {
		return m.text[start:end]
	}
	var b strings.Builder
	b.Grow(end - start)
	for _, s := range spans {
		b.WriteString(m.text[start:max(start, s.start)])
		b.WriteString(s.kind.marker())
		start = min(s.end, end)
	}
	b.WriteString(m.text[start:end])
	return b.String()
}

// String masks a text that stands alone.
func String(text, home string) string {
	return Conversation([]Said{{Text: text}}, home)[0].Mask(0, len(text))
}

// read applies the rules to text as written and, where that could give another result, as displayed.
func read(text, home string) []span {
	written := applyRules(text, home)
	if !written.hasName && !hasSplitWord(text) {
		return written.spans
	}
	marks := slices.Collect(undisplayed(text))
	if len(marks) == 0 {
		return written.spans
	}
	shown := rewrite(text, marks)
	return append(written.spans, shown.origins(applyRules(shown.text, home).spans)...)
}
