// Package redact finds the secrets in a message, and masks them in any span cut from it.
//
// Secrets are located in the whole message, so an excerpt that cuts one in two still hides its half:
//
//	m := redact.Conversation([]redact.Said{{Text: "mail sam@example.com today"}}, "")[0]
//	m.Mask(0, 10) // "mail [redacted:email]"
//
// A secret is known by its shape (key.go, phrase.go), by its place in an address or a command (address.go, place.go), by
// a name beside it (name.go), because it was asked for (reply.go), or because the conversation has it elsewhere
// (repeat.go). One pass finds the places where a rule could apply (scan.go). The rules read the text as written, as
// displayed (display.go), and again once masked.
package redact

import (
	"maps"
	"slices"
	"strings"

	"archie/internal/parallel"
)

// maxRereads bounds the time spent on text built so that each mask uncovers another secret.
const maxRereads = 4

// A Speaker is who a text is from.
type Speaker uint8

// The speakers of a conversation. A form's question and its options are the assistant's, and its answer is the person's.
const (
	Person Speaker = iota
	Assistant
	Tool // a command line or a file's path
)

// Said is one text of a conversation. It may be raw, or have been masked before under older rules.
type Said struct {
	By   Speaker
	Text string
	// Was is how an earlier reading of this same text was stored, or "". What is masked there stays a secret, here and
	// wherever the conversation repeats it, though the turn that named it may have been cut from the transcript since.
	Was string
}

// Conversation locates everything to hide in each text, given in the order said. A secret that is found in one text is
// hidden in all of them, also where nothing says what it is. home is the user's home folder ("" for none).
func Conversation(said []Said, home string) []Message {
	messages, names := make([]Message, len(said)), make([][]name, len(said))
	parallel.Each(len(said), func(i int) {
		var spans []span
		spans, names[i] = read(said[i].Text, home)
		messages[i].text = said[i].Text
		messages[i].add(spans, home)
	})
	unnamed := make([][]span, len(said))
	parallel.Each(len(said), func(i int) {
		// A name that the reply itself gives shows better where its secret starts.
		isNamed := func(s span) bool {
			return slices.ContainsFunc(touching(messages[i].spans, s.start, s.end), span.isSecret)
		}
		answers := slices.DeleteFunc(replied(said[:i+1], names), isNamed)
		unnamed[i] = append(answers, maskedIn(said[i].Was, said[i].Text)...)
	})
	var known secrets
	for i := range messages {
		m := &messages[i]
		known.add(m.text, m.spans, isDistinctive)
		// What nothing beside it shows to be a secret will be repeated so too, though it be an ordinary word.
		spans := slices.DeleteFunc(unnamed[i], m.hides)
		known.add(m.text, spans, isOwnPassword)
		m.add(spans, home)
	}
	known.values = slices.Sorted(maps.Keys(known.kinds))
	if len(known.values) > 0 {
		parallel.Each(len(said), func(i int) { messages[i].add(known.in(said[i].Text), home) })
	}
	return messages
}

// A Message is a text and the places in it to hide.
type Message struct {
	text  string
	spans []span // in order, and disjoint
}

// add hides more spans. A marker can give its neighbour the boundary that a rule was missing, so the masked text is read
// until nothing more turns up. That is what makes a second redaction change nothing.
func (m *Message) add(more []span, home string) {
	for range maxRereads {
		more = slices.DeleteFunc(more, m.hides)
		m.spans = merge(append(m.spans, more...))
		if !slices.ContainsFunc(more, func(s span) bool { return s.kind != homeFolder }) {
			return // no marker is new: "~" starts a path as the folder did
		}
		masked := rewrite(m.text, m.spans)
		more, _ = read(masked.text, home)
		more = masked.origins(more)
	}
	m.spans = merge(append(m.spans, more...))
}

// hides reports whether all of a span is hidden already.
func (m Message) hides(s span) bool {
	hidden := touching(m.spans, s.start, s.end)
	return len(hidden) == 1 && hidden[0].start <= s.start && s.end <= hidden[0].end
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

// read applies the rules to text as written and, where that could give another result, as displayed. It returns what
// is to be hidden, and the names of secrets in the text.
func read(text, home string) ([]span, []name) {
	written := applyRules(text, home)
	if !written.isMarkedUp && !hasSplitWord(text) {
		return written.spans, written.names
	}
	marks := slices.Collect(undisplayed(text))
	if len(marks) == 0 {
		return written.spans, written.names
	}
	shown := rewrite(text, marks)
	// In "`--password` supplies it", the mark is what shows that a sentence goes on.
	isProse := func(s span) bool { return strings.HasSuffix(text[:s.start], "` ") && all(text[s.start:s.end], isLower) }
	more := shown.origins(applyRules(shown.text, home).spans)
	return append(written.spans, slices.DeleteFunc(more, isProse)...), written.names
}
