package codex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Codex has two forms. request_user_input waits, and gets its answers as the
// call's output, by question id. request_user_input_async does not wait, and
// gets them later in a user message, by position.

func formsOf(call string, questions jsonl.Value) (forms []transcript.Event) {
	for item := range questions.Items() {
		question := item.Object()
		forms = append(forms, transcript.Event{
			Kind:    transcript.Form,
			Link:    call + "/" + cmp.Or(question.Get("id").String(), strconv.Itoa(len(forms))),
			Text:    cmp.Or(question.Get("question").String(), question.Get("title").String()),
			Options: question.Get("options").Strings("label"),
		})
	}
	return forms
}

// choicesOf reads {"answers":{"method":{"answers":["Card","user_note: for now"]}}}.
func choicesOf(result jsonl.Object) (choices []transcript.Event) {
	if !result.Get("output").HasPrefix(`{"answers"`) {
		return nil
	}
	output, _ := jsonl.Parse([]byte(result.Get("output").String())) // any tool can print that opening
	for question, answer := range output.Get("answers").Object().All() {
		picked := answer.Get("answers").Strings("")
		if len(picked) > 1 {
			picked = slices.DeleteFunc(picked, func(text string) bool { return text == "None of the above" })
		}
		for i := range picked {
			picked[i] = strings.TrimPrefix(picked[i], "user_note: ")
		}
		link := result.Get("call_id").String() + "/" + question
		choices = append(choices, transcript.Event{Kind: transcript.Choice, Link: link, Text: strings.Join(picked, ", ")})
	}
	return choices
}

// invalidForm returns the call of a result that is the client's refusal of its arguments, or of a form in this mode.
func invalidForm(result jsonl.Object) string {
	openings := []string{"failed to parse function arguments", "request_user_input is unavailable", "request_user_input requires"}
	if slices.ContainsFunc(openings, result.Get("output").HasPrefix) {
		return result.Get("call_id").String()
	}
	return ""
}

const formReply = "send_user_message_question_reply"

// lateChoices reads [{"answer":"Euro","questionItemId":"[tool, call, position]"}] inside a formReply element.
func lateChoices(text string) (choices []transcript.Event) {
	for item := range jsonl.ValueOf([]byte(markup.Between(text, "<"+formReply+">", "</"+formReply+">"))).Items() {
		answer := item.Object()
		if id := slices.Collect(jsonl.ValueOf([]byte(answer.Get("questionItemId").String())).Items()); len(id) == 3 {
			link := id[1].String() + "/" + strconv.Itoa(id[2].Int())
			choices = append(choices, transcript.Event{Kind: transcript.Choice, Link: link, Text: answer.Get("answer").String()})
		}
	}
	return choices
}
