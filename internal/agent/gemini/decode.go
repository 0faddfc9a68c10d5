package gemini

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// eventsOf returns what a message means. It marks one that has no content as damaged.
func eventsOf(message jsonl.Object) []transcript.Event {
	content := message.Get("content")
	switch kind := message.Get("type").Keyword(); {
	case kind == "error":
		return []transcript.Event{{Kind: transcript.Failure}}
	case kind == "info" && content.HasPrefix("Request cancelled"):
		return []transcript.Event{{Kind: transcript.Interrupt}}
	case kind != "user" && kind != "gemini":
	case !content.IsString() && !content.IsArray() && !message.Get("toolCalls").IsArray():
		message.Reject()
	case kind == "user":
		agent.CheckTyped(content)
		return typed(message)
	default:
		return replyOf(message)
	}
	return nil
}

// partsOf reads content that is a string, or a list of parts.
func partsOf(content jsonl.Value) (texts []string, toolResult bool) {
	if content.IsString() {
		return []string{content.String()}, false
	}
	for item := range content.Items() {
		part := item.Object()
		toolResult = toolResult || part.Get("functionResponse").Exists()
		if item.IsString() {
			texts = append(texts, item.String())
		} else if part.Get("text").IsString() && !part.Get("thought").True() {
			texts = append(texts, part.Get("text").String())
		}
	}
	return texts, toolResult
}

// injected is how the client's own text begins, where it stands in for the person.
var injected = []string{
	"I ran the following shell command:", "<session_context>", "<state_snapshot>", "<hook_context>", "<loaded_context>",
	"System: Please continue.", "System: Potential loop detected", "[System: ",
	"Here is the user's editor context", "Here is a summary of changes in the user's editor context",
}

func isInjected(text string) bool {
	return markup.Opens(text, injected...) || text == "Please continue."
}

// typed returns what the person said in a user message, if anything.
func typed(message jsonl.Object) (events []transcript.Event) {
	texts, toolResult := partsOf(message.Get("content"))
	nudge := len(texts) == 1 && isInjected(texts[0]) && !markup.Opens(texts[0], "<")
	if shown, _ := partsOf(message.Get("displayContent")); len(shown) > 0 && !toolResult && !nudge {
		texts = shown
	}
	var own []string
	for _, text := range texts {
		text, _, files := strings.Cut(text, "--- Content from referenced files ---")
		if markup.Opens(text, "User steering update:") {
			events = append(events, transcript.Event{Kind: transcript.Steer, Text: markup.Between(text, "<user_input>", "</user_input>")})
		} else if !isInjected(cmp.Or(markup.Unwrap(text), text)) {
			own = append(own, text)
		}
		if files {
			break
		}
	}
	wordless := !slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) != "" })
	if prompt := markup.Unwrap(own...); !toolResult && (prompt != "" || wordless) {
		events = append(events, transcript.Event{Kind: transcript.Prompt, Text: prompt})
	}
	return events
}

// sendsOtherWords reports whether a user message shows a prompt, and sends the model
// something else. A command does that by design, and a file's name is rewritten.
func sendsOtherWords(message jsonl.Object, prompt string) bool {
	if !message.Get("displayContent").Exists() || strings.HasPrefix(prompt, "/") {
		return false
	}
	const enough = 20 // words
	texts, _ := partsOf(message.Get("content"))
	sent, words := strings.Join(texts, "\n"), strings.Fields(prompt)
	return slices.ContainsFunc(words[:min(enough, len(words))], func(word string) bool {
		return !strings.Contains(word, "@") && !strings.Contains(sent, word)
	})
}

// isPlaceholder reports whether the client wrote a reply itself, to keep the roles alternating.
func isPlaceholder(message jsonl.Object, text string) bool {
	bracketed := strings.HasPrefix(text, "[") && strings.IndexByte(text, ']') == len(text)-1
	return !message.Get("model").Exists() && (bracketed || strings.HasPrefix(text, "Got it. Thanks for the"))
}

var tools = agent.Tools{
	"run_shell_command": transcript.Run, "read_file": transcript.Read, "read_many_files": transcript.Read,
	"write_file": transcript.Edit, "replace": transcript.Edit,
}

func replyOf(message jsonl.Object) []transcript.Event {
	texts, _ := partsOf(message.Get("content"))
	events := []transcript.Event{{Kind: transcript.Reply, Text: markup.Paragraphs(texts)}}
	if isPlaceholder(message, events[0].Text) {
		events[0].Text = ""
	}
	for item := range message.Get("toolCalls").Items() {
		events[0].Phase = transcript.Preamble
		if call := item.Object(); call.Get("name").Is("ask_user") && !call.Get("status").Is("error") {
			events = append(events, formOf(call)...)
		} else {
			events = append(events, tools.Call(call.Get("id").String(), call.Get("name"), call.Get("args")))
			events = append(events, planFeedback(call)...)
		}
	}
	return events
}

// planFeedback returns what the person typed on turning a plan down. The plan itself is in a file, which the call only names.
func planFeedback(call jsonl.Object) (events []transcript.Event) {
	if !call.Get("name").Is("exit_plan_mode") {
		return nil
	}
	for result := range call.Get("result").Items() {
		if rest, found := strings.CutPrefix(outputOf(result), "Plan rejected. User feedback: "); found {
			feedback, _, _ := strings.Cut(rest, "\n\nThe plan is stored at: ")
			events = append(events, transcript.Event{Kind: transcript.Steer, Text: feedback})
		}
	}
	return events
}

func outputOf(result jsonl.Value) string {
	return result.Get("functionResponse").Get("response").Get("output").String()
}

// formOf reads a call's questions, and their answers by position: {"answers":{"0":"Card"}}.
func formOf(call jsonl.Object) (events []transcript.Event) {
	link := call.Get("id").String() + "/"
	for item := range call.Get("args").Get("questions").Items() {
		question := item.Object()
		form := transcript.Event{Kind: transcript.Form, Link: link + strconv.Itoa(len(events)), Text: question.Get("question").String()}
		form.Options = question.Get("options").Strings("label")
		if question.Get("type").Is("yesno") {
			form.Options = []string{"Yes", "No"}
		}
		events = append(events, form)
	}
	for result := range call.Get("result").Items() {
		// A form that was dismissed has a sentence here, and so no answers.
		output, _ := jsonl.Parse([]byte(outputOf(result)))
		for position, answer := range output.Get("answers").Object().All() {
			events = append(events, transcript.Event{Kind: transcript.Choice, Link: link + position, Text: answer.String()})
		}
	}
	return events
}
