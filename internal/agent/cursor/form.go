package cursor

// The form's tool takes {"questions":[{"id","prompt","options":[{"id","label"}]}]}. Only the
// database has its result, {"answers":[{"questionId","selectedOptionIds","freeformText"}]}.

import (
	"cmp"
	"strings"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// callOf reads a tool call in the database, whose arguments and result are JSON inside strings.
func callOf(call jsonl.Object) []transcript.Event {
	id := call.Get("toolCallId").String()
	if !call.Get("name").Is("ask_question") {
		return []transcript.Event{{Kind: transcript.ToolCall, Link: id}}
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
