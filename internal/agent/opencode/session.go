package opencode

import (
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// sessionInfo is what a session says of itself.
type sessionInfo struct {
	transcript.Header
	undoneFrom string // the first message that /undo has taken back
	unproven   bool   // only its file's name says that it is a session
}

// describe reads the fields that all generations have.
func describe(header transcript.Header, revert, permissions jsonl.Value) sessionInfo {
	header.Agent = name
	if strings.HasPrefix(header.Title, "New session - 2") { // and the rest of a date
		header.Title = ""
	}
	// `opencode run` forbids questions, since nobody is there to answer them.
	for item := range permissions.Items() {
		rule := item.Object()
		inVersion1 := rule.Get("permission").Is("question") && rule.Get("action").Is("deny")
		inVersion2 := rule.Get("action").Is("question") && rule.Get("effect").Is("deny")
		header.Scripted = header.Scripted || inVersion1 || inVersion2
	}
	return sessionInfo{Header: header, undoneFrom: revert.Get("messageID").String()}
}

// conversation is a session of any generation, with its messages in order.
type conversation struct {
	sessionInfo
	messages []*message
}

func (c conversation) session() *transcript.Session {
	session := &transcript.Session{Header: c.Header, Empty: len(c.messages) == 0}
	if c.Subagent {
		return session
	}
	var b builder
	undone := false
	for i, m := range c.messages {
		if m.isDamaged() {
			session.Damage.Add(i+1, "not a valid message")
		}
		before := len(b.Events)
		b.add(transcript.Event{Seq: i + 1, Time: m.created, ID: m.id}, m)
		undone = undone || m.id == c.undoneFrom
		if undone {
			transcript.Rewind(b.Events[before:])
		}
	}
	session.Events = b.Events
	return session
}

// builder turns messages into events.
type builder struct {
	agent.Log
	step *message // the assistant's last, until its turn is known to be over

	sent      string // the last thing typed
	replaying bool   // a request was too long, so after the summary the client writes that again, unmarked
}

func (b *builder) add(at transcript.Event, m *message) {
	slices.SortStableFunc(m.parts, func(a, b part) int { return strings.Compare(a.id, b.id) })
	var texts []string
	var calls []transcript.Event
	own := false
	for _, p := range m.parts {
		texts, calls = append(texts, p.text), append(calls, p.events...)
		own = own || p.own
	}
	switch {
	case m.overflow:
		b.replaying = true
	case m.role == "user" && own:
		b.addTyped(at, texts, m.created)
	case m.role == "assistant" && !m.summary:
		b.addStep(at, m, markup.Paragraphs(texts), calls)
	case m.role == "idle":
		if m.fault != 0 && b.Working() {
			b.Settle(transcript.Partial)
			b.Add(at, transcript.Event{Kind: m.fault})
		}
		b.step = nil
		b.End()
	case m.role == "synthetic" && b.step == nil:
		b.Add(at, transcript.Event{Kind: transcript.Notification})
	}
}

func (b *builder) addTyped(at transcript.Event, parts []string, sent time.Time) {
	if b.replaying {
		parts = slices.DeleteFunc(parts, isPictureNote)
	}
	event := b.typed(parts, sent)
	if !b.replaying || event.Text != b.sent {
		b.Add(at, event)
	}
	b.sent, b.replaying = event.Text, false
}

// isPictureNote reports whether a part is what a picture becomes in a replay: "[Attached image/png: shot.png]".
func isPictureNote(text string) bool {
	return strings.HasPrefix(text, "[Attached ") && strings.HasSuffix(text, "]")
}

// handOver is how long after a step its steering may be recorded. Version 2
// stamps a message when it is delivered, and version 1 when it is typed.
const handOver = time.Second

// typed tells steering from a prompt, which the format does not: it comes while a step that calls tools is running.
func (b *builder) typed(parts []string, sent time.Time) transcript.Event {
	event := markup.Prompt(withoutMode(unquoted(markup.Paragraphs(parts))))
	switch step := b.step; {
	case event.Kind == transcript.Notification: // a plugin's
	case step == nil || step.completed.IsZero():
	case step.finish == "tool-calls" && sent.Before(step.completed.Add(handOver)):
		event.Kind = transcript.Steer
	default:
		event.Queued = sent.Before(step.completed)
	}
	return event
}

func (b *builder) addStep(at transcript.Event, m *message, text string, calls []transcript.Event) {
	reply := transcript.Event{Kind: transcript.Reply, Text: text}
	b.step, b.replaying = m, false
	switch {
	case m.fault != 0:
		b.step, reply.Phase = nil, transcript.Partial
		calls = append(calls, transcript.Event{Kind: m.fault})
	case m.finish == "tool-calls":
		reply.Phase = transcript.Preamble
	case m.finish == "stop" && len(calls) == 0:
		reply.Phase = transcript.Final
	}
	b.Add(at, reply)
	b.Add(at, calls...)
	if reply.Phase == transcript.Final {
		b.End()
	}
}

// withoutMode drops the instructions that a plugin puts above the typed text: "[search-mode]\n…\n---\nWhy?".
func withoutMode(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	if _, typed, found := strings.Cut(text, "\n---\n"); found && strings.HasPrefix(first, "[") && strings.HasSuffix(first, "-mode]") {
		return strings.TrimSpace(typed)
	}
	return text
}

// isFromRun reports whether a user message of version 2 came from `opencode run`, which
// need not mark its session. It quotes the prompt, and sends no list of agents as the screen does.
func isFromRun(message []byte) bool {
	fields, _ := jsonl.Parse(message)
	text := fields.Get("text").String()
	return !fields.Has("agents") && strings.Contains(text, " ") && unquoted(text) != text
}

// unquoted undoes what `opencode run` does to a prompt with a space in it.
func unquoted(text string) string {
	inner, opens := strings.CutPrefix(text, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return text
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}
