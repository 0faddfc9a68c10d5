package copilot

import (
	"cmp"
	"strings"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// A call of ask_user is one question, whose fields are described by a JSON Schema.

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
