package markup

import (
	"slices"
	"strings"
	"unicode"

	"archie/internal/transcript"
)

// element is <name attributes>inner</name>. One without a name is plain text.
type element struct {
	transcript.Span    // its place in the message
	name, inner, whole string
	attributes         bool
}

// elementAt reads the element that text starts with.
func elementAt(text string) (e element, found bool) {
	rest, opens := strings.CutPrefix(text, "<")
	length := strings.IndexFunc(rest, func(r rune) bool { return !isNameRune(r) })
	isName := length > 0 && (rest[length] == '>' || rest[length] <= ' ')
	if !opens || !isName {
		return element{}, false
	}
	e.name, e.attributes = rest[:length], rest[length] != '>'
	_, rest, _ = strings.Cut(rest, ">")
	inner, after, closed := strings.Cut(rest, "</"+e.name+">")
	if !closed {
		return element{}, false
	}
	e.inner, e.whole = strings.TrimSpace(inner), text[:len(text)-len(after)]
	return e, true
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_'
}

// elementBefore reads the element that text ends with.
func elementBefore(text string) (e element, found bool) {
	rest, closes := strings.CutSuffix(text, ">")
	before := strings.TrimRightFunc(rest, isNameRune)
	if !closes || !strings.HasSuffix(before, "</") {
		return element{}, false
	}
	opening := "<" + rest[len(before):]
	for start := strings.LastIndex(before, opening); start >= 0; start = strings.LastIndex(before[:start], opening) {
		if next := text[start+len(opening)]; next == '>' || next <= ' ' {
			e, found = elementAt(text[start:])
			return e, found && len(e.whole) == len(text)-start
		}
	}
	return element{}, false
}

// split divides a message into the elements that it starts with, the text between, and the elements that it ends with.
func split(message string) []element {
	var leading, trailing []element
	start, end := 0, len(message)
	for {
		end = start + len(strings.TrimRightFunc(message[start:end], unicode.IsSpace))
		start = end - len(strings.TrimLeftFunc(message[start:end], unicode.IsSpace))
		e, found := elementAt(message[start:end])
		if !found {
			break
		}
		e.Start, e.End = start, start+len(e.whole)
		leading, start = append(leading, e), e.End
	}
	for {
		end = start + len(strings.TrimRightFunc(message[start:end], unicode.IsSpace))
		e, found := elementBefore(message[start:end])
		if !found {
			break
		}
		e.Start, e.End = end-len(e.whole), end
		trailing, end = append(trailing, e), e.Start
	}
	if start < end {
		leading = append(leading, element{whole: message[start:end]})
	}
	slices.Reverse(trailing)
	return append(leading, trailing...)
}

// WithoutReasoning drops the reasoning that some models write at the start of a reply, as in
// "<think>Hm.</think> Port 3000." A server can swallow the opening tag, and a cut can lose the closing one.
func WithoutReasoning(reply string) string {
	for Opens(reply, "<think>", "<thinking>", "<thought>", "<reasoning>", "<mm:think>") {
		name, rest, _ := strings.Cut(strings.TrimSpace(reply)[1:], ">")
		_, after, closed := strings.Cut(rest, "</"+name+">")
		if !closed && strings.HasPrefix(rest, " ") {
			break // the reply is about the tag
		}
		reply = strings.TrimSpace(after)
	}
	reasoning, after, found := strings.Cut(reply, "</think>\n")
	if found && !strings.Contains(reasoning, "<think>") && strings.Count(reasoning, "```")%2 == 0 {
		return strings.TrimSpace(after)
	}
	return reply
}
