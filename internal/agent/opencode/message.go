package opencode

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"archie/internal/agent"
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
	parts              []part
	damaged            bool
}

// part is a piece of a message's text, or what a tool call means.
type part struct {
	id     string
	text   string
	own    bool // in a user message, the person put it there
	events []transcript.Event
}

// decodeMessage reads a message's JSON. In version 2 that lacks the role and holds the parts.
func decodeMessage(id, role string, data []byte) *message {
	fields, whole := jsonl.Parse(data)
	times, failure := fields.Get("time").Object(), fields.Get("error").Object()
	m := &message{
		id: id, role: cmp.Or(role, fields.Get("role").String()),
		created: times.Get("created").Time(), completed: times.Get("completed").Time(),
		finish: fields.Get("finish").String(), summary: fields.Get("summary").True(),
	}
	if failure.Get("name").Is("MessageAbortedError") || failure.Get("type").Is("aborted") {
		m.fault = transcript.Interrupt
	} else if fields.Get("error").Exists() {
		m.fault = transcript.Failure
	}
	switch role {
	case "user":
		m.parts = []part{{text: fields.Get("text").String(), own: true}}
		whole = whole && fields.Get("text").IsString()
	case "assistant":
		for item := range fields.Get("content").Items() {
			m.parts = append(m.parts, partOf(item.Object()))
		}
		whole = whole && fields.Get("content").IsArray()
	}
	m.damaged = !whole || fields.Broken() || m.role == ""
	return m
}

// addPart reads a part that is kept apart from its message. The other parts outlive its damage.
func (m *message) addPart(id string, data []byte) {
	fields, whole := jsonl.Parse(data)
	p := partOf(fields)
	p.id = id
	if whole && !fields.Broken() {
		m.parts = append(m.parts, p)
	} else {
		m.damaged = true
	}
}

func partOf(fields jsonl.Object) part {
	switch kind := fields.Get("type"); {
	case fields.Get("synthetic").True(), fields.Get("ignored").True():
	case kind.Is("text"):
		return part{text: fields.Get("text").String(), own: true}
	case kind.Is("file"), kind.Is("subtask"):
		return part{own: true}
	case kind.Is("tool"):
		return part{events: toolEvents(fields)}
	}
	return part{}
}

// refusal is how a call's error begins where the person turned it down, and said why.
const refusal = "The user rejected permission to use this specific tool call with the following feedback: "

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
	if feedback, ok := strings.CutPrefix(strings.TrimPrefix(failure, "Error: "), refusal); ok {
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
