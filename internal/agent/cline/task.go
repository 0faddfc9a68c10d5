package cline

// A task is an array of {"ts","type":"say","say":KIND,"text"}, or the same with "ask".
// The first is the first prompt, whatever its kind. Of the others, these matter:
//
//	user_feedback                  a later prompt, or the answer to a form
//	text                           assistant text
//	completion_result              the turn's last text; as an ask, the wait that follows it
//	plan_mode_respond              the same in plan mode: {"response"}
//	followup                       a form: {"question","options","selected"}; Roo has "suggest"
//	tool, command, …               a tool call
//	resume_task, api_req_failed    an interruption, and an error

import (
	"strconv"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// isTask judges by the first message, of which data need hold only the start.
func isTask(data []byte) bool {
	messages, _ := jsonl.SalvageArray(data)
	if !messages.IsArray() {
		return false
	}
	first, _ := jsonl.Parse(messages.Bytes()[1:])
	kind := first.Get("type").String()
	return (kind == "say" || kind == "ask") && first.Get(kind).IsString()
}

func readTask(ref transcript.Ref, data []byte) *transcript.Session {
	session := &transcript.Session{Header: aboutOf(ref).Header}
	b := taskBuilder{subtask: session.Subagent}
	messages, whole := jsonl.SalvageArray(data)
	session.Damage = agent.ReadMessages(messages, whole, b.add)
	if b.asking {
		b.AwaitApproval()
	}
	session.Events = b.Events
	return session
}

type taskBuilder struct {
	agent.Log
	subtask bool // its first prompt was written by another task, though the person can go on in it
	asking  bool // the last message asks for leave to use a tool
}

func (b *taskBuilder) add(position int, message jsonl.Object) {
	at := transcript.Event{Seq: position, Time: message.Get("ts").Time()}
	kind := message.Get(message.Get("type").String()).Keyword()
	if kind == "" {
		message.Reject()
	} else if position == 1 {
		kind = "task"
	}
	b.asking = false
	switch kind {
	case "task", "user_feedback", "text", "act_mode_respond", "completion_result", "plan_mode_respond", "plan_mode_response", "followup":
		value := message.Get("text")
		text := strings.TrimSpace(value.String())
		if value.Exists() && !value.IsString() {
			message.Reject()
		}
		if !message.Broken() {
			b.addText(at, kind, text)
		}
	case "tool", "command", "use_mcp_server", "browser_action_launch", "browser_action", "use_subagents", "new_task":
		b.Settle(transcript.Preamble)
		b.Add(at, callOf(kind, message.Get("text")))
		settled := message.Get("partial").True() || message.Get("isAnswered").True() || message.Has("autoApprovalDecision")
		b.asking = message.Get("type").Is("ask") && !settled
	case "resume_task":
		if b.Working() {
			b.Settle(transcript.Partial)
			b.Add(at, transcript.Event{Kind: transcript.Interrupt})
		}
	case "api_req_failed":
		b.Add(at, transcript.Event{Kind: transcript.Failure})
	}
}

// callOf reads a command, whose text is its line and perhaps a mark, or a tool, whose text is {"tool","path"}.
func callOf(kind string, text jsonl.Value) transcript.Event {
	if kind == "command" {
		return transcript.Event{Kind: transcript.ToolCall, Actions: agent.Ran(strings.TrimSuffix(text.String(), "REQ_APP"))}
	}
	call := jsonl.ValueOf([]byte(text.String()))
	return tools.Call("", call.Get("tool"), call)
}

func (b *taskBuilder) addText(at transcript.Event, kind, text string) {
	switch kind {
	case "task":
		if b.subtask {
			b.Add(at, transcript.Event{Kind: transcript.Notification})
		} else {
			b.Add(at, transcript.Event{Kind: transcript.Prompt, Text: text})
		}
	case "user_feedback":
		b.Add(at, b.feedback(text))
	case "text":
		b.Add(at, transcript.Event{Kind: transcript.Reply, Text: text})
	case "act_mode_respond":
		b.Add(at, transcript.Event{Kind: transcript.Reply, Text: text, Phase: transcript.Preamble})
	case "completion_result":
		b.addLast(at, strings.TrimSpace(strings.TrimSuffix(text, "HAS_CHANGES")))
	case "followup":
		b.addForm(at, text)
	default:
		plan, response := fieldsOf(text, "response")
		b.addLast(at, response)
		if plan.Get("selected").String() != "" {
			b.Add(at, transcript.Event{Kind: transcript.Prompt})
		}
	}
}

// fieldsOf reads a message whose text is a JSON object, and one member of it.
// In older versions the whole text is that member.
func fieldsOf(text, key string) (fields jsonl.Object, member string) {
	if !strings.HasPrefix(text, "{") {
		return fields, text
	}
	fields, _ = jsonl.Parse([]byte(text))
	return fields, strings.TrimSpace(fields.Get(key).String())
}

// feedback goes by what the client was waiting for: the answer to a form, leave to run a tool, or a new prompt.
func (b *taskBuilder) feedback(text string) transcript.Event {
	event := transcript.Event{Kind: transcript.Prompt, Text: text}
	if !b.Working() || text == "" {
		return event
	}
	switch last := &b.Events[len(b.Events)-1]; last.Kind {
	case transcript.Form:
		event.Kind, event.Link = transcript.Choice, last.Link
	case transcript.ToolCall, transcript.Steer:
		event.Kind = transcript.Steer
	case transcript.Choice:
		if last.Text == text { // a picked option can be recorded both ways
			event.Kind = transcript.Choice
		}
	}
	return event
}

// addLast ends a turn. Text straight before the last is a part of the answer, and no narration.
func (b *taskBuilder) addLast(at transcript.Event, text string) {
	b.Settle(transcript.Final)
	b.Add(at, transcript.Event{Kind: transcript.Reply, Text: text, Phase: transcript.Final})
	b.End()
}

func (b *taskBuilder) addForm(at transcript.Event, text string) {
	form, question := fieldsOf(text, "question")
	if question == "" {
		return
	}
	link := strconv.Itoa(at.Seq)
	options := append(form.Get("options").Strings(""), form.Get("suggest").Strings("answer")...)
	b.Settle(transcript.Preamble)
	b.Add(at,
		transcript.Event{Kind: transcript.Form, Link: link, Text: question, Options: options},
		transcript.Event{Kind: transcript.Choice, Link: link, Text: form.Get("selected").String()})
}
