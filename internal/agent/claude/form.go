package claude

// A call of AskUserQuestion puts several questions. The toolUseResult of its result has:
//
//	answers       {question: an option, the person's own words, or "(notes only)"}; empty where they skipped it
//	annotations   {question: {"notes"}}: typed beside an option, or the same words again
//	response      typed in place of answering
//	afkTimeoutMs  the client gave up waiting

import (
	"maps"
	"slices"
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

func formLink(call, question string) string { return call + "/" + question }

func formsOf(call string, questions jsonl.Value) (forms []transcript.Event) {
	for item := range questions.Items() {
		question := item.Object()
		form := transcript.Event{Kind: transcript.Form, Text: question.Get("question").String(), Options: question.Get("options").Strings("label")}
		form.Link = formLink(call, form.Text)
		forms = append(forms, form)
	}
	return forms
}

// choicesOf goes by the order of the form's questions, since that of the answers' keys means nothing.
func choicesOf(call string, result jsonl.Object) (events []transcript.Event) {
	answers, notes := result.Get("answers").Object(), result.Get("annotations").Object()
	forms, unlisted := formsOf(call, result.Get("questions")), maps.Collect(answers.All())
	for _, form := range forms {
		delete(unlisted, form.Text)
	}
	for _, question := range slices.Sorted(maps.Keys(unlisted)) {
		forms = append(forms, transcript.Event{Text: question, Link: formLink(call, question)})
	}
	response := strings.TrimSpace(result.Get("response").String())
	for _, form := range forms {
		text := answerText(answers.Get(form.Text), notes.Get(form.Text).Get("notes").String())
		if text == "" {
			text, response = response, ""
		}
		if text != "" {
			events = append(events, transcript.Event{Kind: transcript.Choice, Link: form.Link, Text: text, Options: form.Options})
		}
	}
	switch skipped := len(events) == 0 && len(forms) > 0 && !result.Has("afkTimeoutMs"); {
	case response != "":
		events = append(events, transcript.Event{Kind: transcript.Steer, Text: response})
	case skipped:
		events = append(events, transcript.Event{Kind: transcript.Choice, Link: call})
	}
	return events
}

// answerText gives what was picked, and then the note on it as a paragraph of its own.
func answerText(answer jsonl.Value, note string) string {
	picked := answer.String() + strings.Join(answer.Strings(""), ", ")
	note = strings.TrimSpace(note)
	switch {
	case picked == "(notes only)":
		return note
	case strings.HasSuffix(strings.TrimSpace(picked), note):
		return picked
	}
	return markup.Paragraphs([]string{picked, note})
}
