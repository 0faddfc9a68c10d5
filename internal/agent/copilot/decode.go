package copilot

import (
	"cmp"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// record is all that is needed of one line.
type record struct {
	at         transcript.Event // its time and id
	origin     origin
	branch     string
	stop       *stopHook
	permission permission
	events     []transcript.Event // a call and a notification have their description as Text
}

// decode returns nil for a line that cannot matter.
func decode(line jsonl.Record) *record {
	if line.Doubtful && !line.Get("id").Exists() {
		return nil
	}
	r := record{permission: permissionOf(line)} // a subagent's request stops the work too
	if !line.Get("agentId").Exists() {
		r.origin, r.branch, r.stop, r.events = originOf(line), branchOf(line), stopOf(line), eventsOf(line)
	}
	if r.origin == (origin{}) && r.permission == (permission{}) && r.branch == "" && r.stop == nil && len(r.events) == 0 {
		return nil
	}
	kept := r
	kept.at.ID, kept.at.Time = line.Get("id").String(), line.Get("timestamp").Time()
	return &kept
}

func branchOf(line jsonl.Record) string {
	switch kind := line.Get("type"); {
	case kind.Is("session.start"), kind.Is("session.resume"):
		return line.Get("data").Get("context").Get("branch").String()
	case kind.Is("session.context_changed"):
		return line.Get("data").Get("branch").String()
	}
	return ""
}

// permission is a request for the person's approval, or the end of one.
type permission struct {
	request, call string
	decided       bool
	allLapse      bool // the client that asked has gone
}

func permissionOf(line jsonl.Record) permission {
	switch kind, data := line.Get("type"), line.Get("data"); {
	case kind.Is("permission.requested"):
		return permission{request: data.Get("requestId").String(), call: data.Get("permissionRequest").Get("toolCallId").String()}
	case kind.Is("permission.completed"):
		return permission{request: data.Get("requestId").String(), decided: true}
	case kind.Is("session.shutdown"), kind.Is("session.resume"), kind.Is("abort"):
		return permission{allLapse: true}
	}
	return permission{}
}

// stopHook is the start of the hook that runs when the assistant stops, or its end where it blocks.
type stopHook struct {
	prolonged bool // an earlier run of it blocked
	blocks    bool
	reason    string
	delivered bool // the reason has been sent as a prompt
}

func stopOf(line jsonl.Record) *stopHook {
	if !line.Get("type").HasPrefix("hook.") {
		return nil
	}
	switch data := line.Get("data").Object(); {
	case !data.Get("hookType").Is("agentStop"):
	case line.Get("type").Is("hook.start"):
		return &stopHook{prolonged: data.Get("input").Get("stop_hook_active").True()}
	case data.Get("output").Get("decision").Is("block"):
		return &stopHook{blocks: true, reason: strings.TrimSpace(data.Get("output").Get("reason").String())}
	}
	return nil
}

func eventsOf(line jsonl.Record) []transcript.Event {
	switch data := line.Get("data"); line.Get("type").Keyword() {
	case "user.message":
		return promptOf(messageOf(line))
	case "assistant.message":
		return replyOf(messageOf(line))
	case "human_response.recorded":
		return choiceOf(data.Object())
	case "tool.execution_complete":
		result := data.Object()
		return append(choiceInResult(result), feedbackIn(result)...)
	case "session.task_complete":
		return summaryOf(data.Object())
	case "system.notification":
		return []transcript.Event{{Kind: transcript.Notification, Text: data.Get("kind").Get("description").String()}}
	case "abort":
		return []transcript.Event{{Kind: transcript.Interrupt}}
	case "session.error":
		return []transcript.Event{{Kind: transcript.Failure}}
	}
	return nil
}

// messageOf returns a record's data, and marks the record as damaged if that has no content.
func messageOf(line jsonl.Record) jsonl.Object {
	data := line.Get("data").Object()
	content := data.Get("content")
	if !content.Exists() {
		content = data.Get("transformedContent")
	}
	if !content.IsString() && !data.Get("toolRequests").IsArray() {
		line.Reject()
	}
	return data
}

func promptOf(data jsonl.Object) []transcript.Event {
	event := markup.Prompt(cmp.Or(strings.TrimSpace(data.Get("content").String()), data.Get("transformedContent").String()))
	switch source := data.Get("source").String(); {
	case strings.HasPrefix(source, "skill-"):
		return nil
	case source != "" && source != "user", data.Get("isAutopilotContinuation").True():
		event = transcript.Event{Kind: transcript.Notification}
	case event.Kind == transcript.Notification:
	case data.Get("delivery").Is("steering"):
		event.Kind = transcript.Steer
	case data.Get("delivery").Is("queued"):
		event.Queued = true
	}
	return []transcript.Event{event}
}

// tools has the names in VS Code too, which writes the same records.
var tools = agent.Tools{
	"bash": transcript.Run, "powershell": transcript.Run, "run_in_terminal": transcript.Run, "view": transcript.Read, "read_file": transcript.Read,
	"create": transcript.Edit, "edit": transcript.Edit, "apply_patch": transcript.Edit, "create_file": transcript.Edit,
	"replace_string_in_file": transcript.Edit, "insert_edit_into_file": transcript.Edit,
}

func replyOf(data jsonl.Object) []transcript.Event {
	if data.Get("parentToolCallId").Exists() {
		return nil
	}
	events := []transcript.Event{{Kind: transcript.Reply, Text: data.Get("content").String()}}
	for item := range data.Get("toolRequests").Items() {
		request := item.Object()
		call, arguments := request.Get("toolCallId").String(), request.Get("arguments").Object()
		switch tool := request.Get("name"); {
		case tool.Is("ask_user"):
			events = append(events, formOf(call, arguments))
		case tool.Is("task_complete"):
			events = append(events, summaryOf(arguments)...)
		default:
			if tool.Is("exit_plan_mode") {
				events = append(events, agent.Plan(arguments.Get("summary").String()))
			}
			event := tools.Call(call, tool, request.Get("arguments"))
			event.Text = arguments.Get("description").String()
			events = append(events, event)
		}
	}
	switch phase := data.Get("phase"); {
	case phase.Is("final_answer"):
		events[0].Phase = transcript.Final
	case phase.Is("commentary"), len(events) > 1:
		events[0].Phase = transcript.Preamble
	}
	return events
}

// summaryLink marks the Reply that is the summary of a task.
const summaryLink = "task_complete"

// summaryOf reads the summary that ends a task on autopilot. The client shows it as the reply.
func summaryOf(fields jsonl.Object) []transcript.Event {
	summary := fields.Get("summary").String()
	if strings.TrimSpace(summary) == "" {
		return nil
	}
	return []transcript.Event{{Kind: transcript.Reply, Text: summary, Link: summaryLink, Phase: transcript.Final, Ends: true}}
}

// formOf reads a call of ask_user: one question, whose fields are described by a JSON Schema.
func formOf(call string, arguments jsonl.Object) transcript.Event {
	form := transcript.Event{Kind: transcript.Form, Link: call, Options: arguments.Get("choices").Strings("")}
	form.Text = cmp.Or(arguments.Get("message").String(), arguments.Get("question").String())
	for _, value := range arguments.Get("requestedSchema").Get("properties").Object().All() {
		field := value.Object()
		if field.Get("type").Is("boolean") {
			form.Options = append(form.Options, yes, no)
		} else if field.Get("type").Is("array") {
			field = field.Get("items").Object()
		}
		for _, list := range []string{"enum", "oneOf", "anyOf"} {
			form.Options = append(form.Options, field.Get(list).Strings("const")...)
		}
	}
	return form
}

const yes, no = "Yes", "No"

func choiceOf(data jsonl.Object) []transcript.Event {
	var answers []string
	for _, value := range data.Get("response").Get("content").Object().All() {
		switch {
		case value.IsString():
			answers = append(answers, value.String())
		case value.IsArray():
			answers = append(answers, value.Strings("")...)
		case value.True():
			answers = append(answers, yes)
		case value.Literal() == "false":
			answers = append(answers, no)
		case value.Exists():
			answers = append(answers, value.Literal())
		}
	}
	return []transcript.Event{{Kind: transcript.Choice, Link: data.Get("toolCallId").String(), Text: strings.Join(answers, ", ")}}
}

// choiceInResult reads the answer to a form in the versions that record it only as the call's result.
func choiceInResult(data jsonl.Object) []transcript.Event {
	result := data.Get("result").Get("content")
	if !result.HasPrefix("User selected:") && !result.HasPrefix("User responded:") {
		return nil
	}
	_, answer, _ := strings.Cut(result.String(), ":")
	return []transcript.Event{{Kind: transcript.Choice, Link: data.Get("toolCallId").String(), Text: strings.TrimSpace(answer)}}
}

// feedbackIn reads what the person typed on refusing a call.
func feedbackIn(data jsonl.Object) []transcript.Event {
	const opening = "The user rejected this tool call. User feedback: "
	failure := data.Get("error").Get("message")
	if !failure.HasPrefix(opening) {
		return nil
	}
	return []transcript.Event{{Kind: transcript.Steer, Text: strings.TrimPrefix(failure.String(), opening)}}
}
