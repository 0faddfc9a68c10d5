package opencode

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// message is all that is needed of one. An assistant's is one step of a turn.
type message struct {
	id                 string
	role               string // version 2 has more than user and assistant
	created, completed time.Time
	finish             string
	fault              transcript.Kind // Interrupt or Failure, where it ended in one
	summary            bool            // it is a compaction's
	overflow           bool            // it starts a compaction because the last request was too long
	parts              []part
	partless           bool // it is complete, and its JSON has no content, so its parts must be in rows
	damaged            bool
}

// part is a piece of a message's text, or what a tool call means.
type part struct {
	id     string
	text   string
	own    bool // in a user message, the person put it there
	events []transcript.Event
}

// afterAll is the id of a part that is inside its message. It comes after those that have rows.
const afterAll = "~"

// isDamaged reports whether any of the message could not be read.
func (m *message) isDamaged() bool { return m.damaged || m.partless && len(m.parts) == 0 }

// decodeMessage reads a message's JSON. In version 2 that lacks the role and holds the parts.
func decodeMessage(id, role string, data []byte) *message {
	fields, whole := jsonl.Parse(data)
	times, failure := fields.Get("time").Object(), fields.Get("error").Object()
	m := &message{
		id: id, role: cmp.Or(role, fields.Get("role").String()),
		created: times.Get("created").Time(), completed: times.Get("completed").Time(),
		finish: fields.Get("finish").String(), summary: fields.Get("summary").True(),
	}
	if outcome := fields.Get("outcome"); failure.Get("name").Is("MessageAbortedError") || failure.Get("type").Is("aborted") || outcome.Is("interrupted") {
		m.fault = transcript.Interrupt
	} else if fields.Get("error").Exists() || outcome.Is("failed") {
		m.fault = transcript.Failure
	}
	switch role {
	case "user":
		m.parts = []part{{text: fields.Get("text").String(), own: true}}
		whole = whole && fields.Get("text").IsString()
	case "assistant":
		for item := range fields.Get("content").Items() {
			p := partOf(item.Object(), "")
			p.id = afterAll
			m.parts = append(m.parts, p)
		}
		m.partless = !fields.Get("content").IsArray() && !m.completed.IsZero() && m.fault == 0
	}
	m.damaged = !whole || fields.Broken() || role == "" && m.role != "user" && m.role != "assistant"
	return m
}

// addPart reads a part that is kept apart from its message. The other parts outlive its damage.
// Its kind is its row's, where that has one.
func (m *message) addPart(id, kind string, data []byte) {
	fields, whole := jsonl.Parse(data)
	p := partOf(fields, kind)
	m.overflow = m.overflow || fields.Get("type").Is("compaction") && fields.Get("overflow").True()
	p.id = id
	if whole && !fields.Broken() {
		m.parts = append(m.parts, p)
	} else {
		m.damaged = true
	}
}

// partOf marks a part as damaged where words may be lost: it has text but is of no known kind, or the reverse.
func partOf(fields jsonl.Object, kind string) part {
	kind = cmp.Or(fields.Get("type").Keyword(), kind)
	switch {
	case fields.Get("synthetic").True(), fields.Get("ignored").True():
	case kind == "text" && fields.Get("text").IsString():
		return part{text: fields.Get("text").String(), own: true}
	case kind == "file", kind == "subtask":
		return part{own: true}
	case kind == "tool":
		return part{events: toolEvents(fields)}
	case kind == "reasoning", kind == "compaction":
	case kind == "text", kind == "", fields.Has("text"), fields.Has("callID"):
		fields.Reject()
	}
	return part{}
}

// feedbackIn returns what the person typed on refusing a call. Version 1 has it after a sentence of
// the client's. Version 2 has it alone, in the same place as the verdict of a rule.
func feedbackIn(failure string, rejected bool) string {
	const opening = "The user rejected permission to use this specific tool call with the following feedback: "
	if feedback, found := strings.CutPrefix(strings.TrimPrefix(failure, "Error: "), opening); found {
		return feedback
	}
	if !rejected || markup.Opens(failure, "Permission denied", "The user rejected", "The user declined", "The user has specified") {
		return ""
	}
	return failure
}

var tools = agent.Tools{
	"bash": transcript.Run, "shell": transcript.Run, "read": transcript.Read, "write": transcript.Edit,
	"edit": transcript.Edit, "multiedit": transcript.Edit, "patch": transcript.Edit, "apply_patch": transcript.Edit,
}

func toolEvents(call jsonl.Object) []transcript.Event {
	id, state := cmp.Or(call.Get("callID").String(), call.Get("id").String()), call.Get("state").Object()
	tool := call.Get("tool")
	if !tool.IsString() {
		tool = call.Get("name")
	}
	failure := cmp.Or(state.Get("error").String(), state.Get("error").Get("message").String())
	if tool.Is("question") && !strings.Contains(failure, "invalid arguments") {
		return formOf(id, state)
	}
	events := []transcript.Event{tools.Call(id, tool, state.Get("input"))}
	if feedback := feedbackIn(failure, state.Get("error").Get("type").Is("permission.rejected")); feedback != "" {
		events = append(events, transcript.Event{Kind: transcript.Steer, Text: feedback})
	}
	return events
}

// formOf reads a call's questions, and their answers by position: [["Card"]].
func formOf(call string, state jsonl.Object) (events []transcript.Event) {
	for item := range state.Get("input").Get("questions").Items() {
		question := item.Object()
		events = append(events, transcript.Event{
			Kind: transcript.Form, Link: call + "/" + strconv.Itoa(len(events)),
			Text: question.Get("question").String(), Options: question.Get("options").Strings("label"),
		})
	}
	forms := len(events)
	for picked := range state.Get("metadata").Get("answers").Items() {
		link := call + "/" + strconv.Itoa(len(events)-forms)
		events = append(events, transcript.Event{Kind: transcript.Choice, Link: link, Text: strings.Join(picked.Strings(""), ", ")})
	}
	return events
}
