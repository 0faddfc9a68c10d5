package markup

// Editors, hooks and plugins put their own text in a user message, as elements
// before and after what was typed. New ones appear all the time, so an element is
// judged by the words in its name:
//
//	<ide_selection>a ? b</ide_selection> Why?    context: it is dropped
//	<user_query>Why?</user_query>                a request: its tags are dropped
//	<build-log>Retry?</build-log> Why?           unknown: it stays, marked as attached
//	<build-log>Why?</build-log>                  unknown and alone: it may be all that was typed
//	<notes>Is it so?</notes> Why?                one plain word: people write these too

import (
	"slices"
	"strings"
	"unicode"

	"archie/internal/transcript"
)

var (
	// automaticWords mark a client's text, even as the whole of a name.
	automaticWords = []string{"attachments", "automation", "heartbeat", "notification", "reminder", "reminders", "skill"}
	// contextWords do so in a name of several words, or with attributes.
	contextWords = []string{
		"agent", "attached", "caveat", "context", "cron", "datetime", "diagnostics", "directive", "editor", "environment", "event",
		"hook", "ide", "info", "instruction", "instructions", "memories", "memory", "metadata", "plugin", "plugins", "scheduled",
		"selection", "shell", "snapshot", "state", "stderr", "stdout", "subagent", "system", "teammate", "tool",
	}
	requestWords = []string{"input", "message", "prompt", "query", "question", "request", "task"}
)

type role uint8

const (
	plain role = iota
	unknown
	context
	request
)

func (e element) role() role {
	words := nameWords(e.name)
	asks := hasAny(words, requestWords...)
	switch {
	case asks && hasAny(words, "user", "human") && !hasAny(words, "hook", "memory"):
		return request
	case hasAny(words, automaticWords...), (len(words) > 1 || e.attributes) && hasAny(words, contextWords...):
		return context
	case len(words) <= 1 && !e.attributes:
		return plain
	case asks && len(words) > 1:
		return request
	}
	return unknown
}

// nameWords splits "ide_selection", "system-reminder" or "userRequest" into words in lower case.
func nameWords(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// Prompt returns what a user message means: a Prompt with what was typed, or a
// Notification where a program wrote all of it.
func Prompt(message string) transcript.Event {
	typed := Unwrap(message)
	if typed == "" && strings.TrimSpace(message) != "" {
		return transcript.Event{Kind: transcript.Notification}
	}
	return transcript.Event{Kind: transcript.Prompt, Text: typed}
}

// Unwrap returns what a person typed in the text blocks of a user message, or "" where a program wrote it all.
func Unwrap(blocks ...string) string {
	return UnwrapExcept(func(string) bool { return false }, blocks...)
}

// UnwrapExcept is Unwrap for a reader that knows some elements itself. Those that keep reports stay as they are.
func UnwrapExcept(keep func(element string) bool, blocks ...string) string {
	var kept []string
	for _, block := range blocks {
		block = strings.TrimSpace(block)
		if isNudge(block) {
			continue
		}
		var texts []string
		pieces, changed := split(block), false
		for _, piece := range pieces {
			text := piece.whole
			if piece.name != "" && !keep(text) {
				text = piece.typed(len(blocks) == 1 && len(pieces) == 1)
			}
			changed = changed || text != piece.whole
			texts = append(texts, text)
		}
		if changed {
			block = Paragraphs(texts)
		}
		kept = append(kept, block)
	}
	return Paragraphs(kept)
}

// typed returns what is the person's in an element, which may be alone in its message.
func (e element) typed(alone bool) string {
	role := e.role()
	if role == request {
		return withoutContext(e.inner)
	}
	if alone && role != plain {
		for _, child := range split(e.inner) {
			if child.role() == request && hasAny(nameWords(child.name), "user", "human") {
				return child.inner
			}
		}
	}
	switch {
	case role == context, alone && e.isRecord():
		return ""
	case role == unknown && alone:
		return withoutContext(e.inner)
	}
	return e.whole
}

// isRecord reports whether an element starts with an id, as the report of a program does: <job><job_id>7</job_id>….
func (e element) isRecord() bool {
	child, found := elementAt(e.inner)
	words := nameWords(child.name)
	return found && len(words) > 1 && hasAny(words, "id")
}

func withoutContext(text string) string {
	var kept []string
	for _, piece := range split(text) {
		if piece.role() != context {
			kept = append(kept, piece.whole)
		}
	}
	return Paragraphs(kept)
}

// isNudge reports whether a message is one that a client or a plugin sends to keep the assistant going.
func isNudge(message string) bool {
	return Opens(message, "[System:", "[SYSTEM:", "[SYSTEM DIRECTIVE", "[SYSTEM REMINDER", "[SYSTEM NOTIFICATION") ||
		strings.HasSuffix(message, "_INTERNAL_INITIATOR -->")
}

// Attached returns the parts of a prompt that came with it: the placeholders of
// images, and the unknown elements before and after the typed text.
func Attached(prompt string) []transcript.Span {
	spans, pieces := Images(prompt), split(prompt)
	if !slices.ContainsFunc(pieces, func(piece element) bool { return piece.role() != unknown }) {
		return spans
	}
	for _, piece := range pieces {
		if piece.role() == unknown {
			spans = append(spans, piece.Span)
		}
	}
	return spans
}
