package cursor

// The form's tool takes {"questions":[{"id","prompt","options":[{"id","label"}]}]}. Only the
// database has its result, {"answers":[{"questionId","selectedOptionIds","freeformText"}]}.

import (
	"cmp"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// callOf reads a tool call in the database, whose arguments and result are JSON inside strings.
func callOf(call jsonl.Object) []transcript.Event {
	id := call.Get("toolCallId").String()
	if tool := call.Get("name"); !tool.Is("ask_question") {
		event := toolEvent(id, tool, call.Get("params"))
		if event.Text == "" && len(event.Actions) == 0 {
			event = toolEvent(id, tool, call.Get("rawArgs"))
		}
		return []transcript.Event{event}
	}
	arguments := inner(call.Get("params"))
	if !hasItems(arguments.Get("questions")) {
		arguments = inner(call.Get("rawArgs"))
	}
	events := formOf(id, arguments)
	for answer := range inner(call.Get("result")).Get("answers").Items() {
		question := answer.Get("questionId").String()
		var texts []string
		for _, option := range answer.Get("selectedOptionIds").Strings("") {
			texts = append(texts, labelOf(arguments, question, option))
		}
		if own := answer.Get("freeformText").String(); own != "" {
			texts = append(texts, own)
		}
		events = append(events, transcript.Event{Kind: transcript.Choice, Link: id + " " + question, Text: strings.Join(texts, ", ")})
	}
	return events
}

// tools has the names in a transcript, and then those in the database.
var tools = agent.Tools{
	"Shell": transcript.Run, "Read": transcript.Read, "ReadFile": transcript.Read, "Write": transcript.Edit,
	"StrReplace": transcript.Edit, "Delete": transcript.Edit, "ApplyPatch": transcript.Edit, "EditNotebook": transcript.Edit,

	"run_terminal_cmd": transcript.Run, "run_terminal_command_v2": transcript.Run, "read_file": transcript.Read, "read_file_v2": transcript.Read,
	"edit_file": transcript.Edit, "edit_file_v2": transcript.Edit, "search_replace": transcript.Edit, "write": transcript.Edit,
	"delete_file": transcript.Edit, "apply_patch": transcript.Edit,
}

// toolEvent returns a call of any tool but the form. One that shows a plan is the reply that ends its turn.
func toolEvent(id string, tool, arguments jsonl.Value) transcript.Event {
	if tool.Is("CreatePlan") || tool.Is("create_plan") {
		if plan := inner(arguments).Get("plan").String(); plan != "" {
			return agent.Plan(plan)
		}
	}
	return tools.Call(id, tool, arguments)
}

func inner(value jsonl.Value) jsonl.Value {
	if value.IsString() {
		return jsonl.ValueOf([]byte(value.String()))
	}
	return value
}

// formOf gives a form's questions, or a plain tool call where the model's arguments hold none.
func formOf(call string, arguments jsonl.Value) (events []transcript.Event) {
	for item := range arguments.Get("questions").Items() {
		question := item.Object()
		if text := question.Get("prompt").String(); text != "" {
			link := call + " " + question.Get("id").String()
			events = append(events, transcript.Event{Kind: transcript.Form, Link: link, Text: text, Options: question.Get("options").Strings("label")})
		}
	}
	if len(events) == 0 {
		return []transcript.Event{{Kind: transcript.ToolCall, Link: call}}
	}
	return events
}

func labelOf(arguments jsonl.Value, questionID, optionID string) string {
	for question := range arguments.Get("questions").Items() {
		for option := range question.Get("options").Items() {
			if question.Get("id").Is(questionID) && option.Get("id").Is(optionID) {
				return cmp.Or(option.Get("label").String(), optionID)
			}
		}
	}
	return optionID
}
