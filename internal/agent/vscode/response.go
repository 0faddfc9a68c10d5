package vscode

// A response is a list of parts. These kinds matter:
//
//	none, markdownContent      a piece of text, which runs on from the one before
//	inlineReference            a file or symbol that is named in the middle of that text
//	toolInvocationSerialized   a tool call
//	textEditGroup              an edit. The text opens a code fence before it, and closes it after
//	questionCarousel           a form, with the answers once it has them
//	confirmation               buttons, such as "Continue"

import (
	"cmp"
	"path"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

const fence = "```"

type response struct {
	events    []transcript.Event
	text      strings.Builder // since the last event
	inEdit    bool            // the next text closes an edit's fence
	afterTool bool            // the last event is a tool call
	over      bool            // it is complete
	yields    bool            // it is complete, though no reply followed its last tool call
}

func responseOf(parts jsonl.Value) *response {
	r := new(response)
	for item := range parts.Items() {
		part := item.Object()
		if part.Get("subAgentInvocationId").Exists() {
			continue
		}
		switch part.Get("kind").Keyword() {
		case "":
			r.write(cmp.Or(item.String(), part.Get("value").String()))
		case "markdownContent", "markdownVuln":
			r.write(part.Get("content").Get("value").String())
		case "inlineReference":
			r.write(nameOf(part))
		case "thinking":
			r.breakAfterSentence()
		case "toolInvocationSerialized", "toolInvocation":
			r.addSteps(callOf(part))
			r.afterTool = true
		case "textEditGroup", "notebookEditGroup":
			r.addEdit(part.Get("uri").Object())
		case "confirmation":
			r.addSteps(transcript.Event{Kind: transcript.ToolCall})
		case "questionCarousel":
			r.addSteps(formOf(part)...)
		}
	}
	return r
}

func (r *response) write(text string) {
	if trimmed := strings.TrimSpace(text); r.inEdit && trimmed != "" {
		r.inEdit = false
		if trimmed == fence || strings.HasPrefix(trimmed, fence+"\n") {
			_, text, _ = strings.Cut(text, fence)
		}
	}
	r.text.WriteString(text)
}

// breakAfterSentence keeps apart two sentences that have only reasoning between them.
func (r *response) breakAfterSentence() {
	if text := r.text.String(); text != strings.TrimRight(text, ".?!:") {
		r.text.WriteString("\n\n")
	}
}

// addText makes a reply of the text so far.
func (r *response) addText(phase transcript.Phase) {
	if text := strings.TrimSpace(r.text.String()); text != "" {
		r.events = append(r.events, transcript.Event{Kind: transcript.Reply, Text: text, Phase: phase})
		r.afterTool = false
	}
	r.text.Reset()
}

// addSteps adds what the assistant does after the text so far.
func (r *response) addSteps(steps ...transcript.Event) {
	r.addText(transcript.Preamble)
	r.events, r.afterTool = append(r.events, steps...), false
}

func (r *response) addEdit(uri jsonl.Object) {
	if text := r.text.String(); strings.Count(text, fence)%2 == 1 {
		r.text.Reset()
		r.text.WriteString(text[:strings.LastIndex(text, fence)])
		r.inEdit = true
	}
	file := cmp.Or(uri.Get("fsPath").String(), uri.Get("path").String())
	r.addSteps(transcript.Event{Kind: transcript.ToolCall, Actions: agent.Did(transcript.Edit, file)})
}

// callOf reads a tool call, which is saved as it is shown and not with its arguments: a command in
// toolSpecificData, and a file as a link in its message, "Reading [](file:///srv/cart.js#1-9)".
func callOf(part jsonl.Object) transcript.Event {
	call := transcript.Event{Kind: transcript.ToolCall, Link: part.Get("toolCallId").String()}
	switch data, tool := part.Get("toolSpecificData").Object(), part.Get("toolId"); {
	case data.Get("kind").Is("terminal"):
		line := data.Get("commandLine").Object()
		call.Actions = agent.Ran(cmp.Or(line.Get("userEdited").String(), line.Get("original").String(), data.Get("command").String()))
	case tool.Is("copilot_readFile"), tool.Is("read_file"):
		_, link, _ := strings.Cut(part.Get("invocationMessage").Get("value").String(), "](")
		link = link[:max(0, strings.IndexAny(link, "#?)"))]
		input, _ := jsonl.Parse([]byte(part.Get("resultDetails").Get("input").String())) // only some tools keep it
		call.Actions = agent.Did(transcript.Read, cmp.Or(input.Get("filePath").String(), editor.FolderOf(link)))
	}
	return call
}

// nameOf returns what the chat shows for a reference: to a file, a place in one, or a symbol.
func nameOf(part jsonl.Object) string {
	reference := part.Get("inlineReference").Object()
	file := cmp.Or(reference.Get("path").String(), reference.Get("uri").Get("path").String())
	if file != "" {
		file = path.Base(file)
	}
	return cmp.Or(part.Get("name").String(), reference.Get("name").String(), file)
}

// formOf returns a form's questions, and then the answers that it has.
func formOf(part jsonl.Object) []transcript.Event {
	var forms, choices []transcript.Event
	answers := part.Get("data").Object()
	for item := range part.Get("questions").Items() {
		question := item.Object()
		id, message := question.Get("id").String(), question.Get("message")
		text := cmp.Or(message.String(), message.Get("value").String(), question.Get("title").String())
		forms = append(forms, transcript.Event{Kind: transcript.Form, Text: text, Link: id, Options: question.Get("options").Strings("label")})
		choices = append(choices, transcript.Event{Kind: transcript.Choice, Text: answerOf(answers.Get(id), question), Link: id})
	}
	return append(forms, choices...)
}

// answerOf gives the labels of the options that were picked, and then the person's own words.
func answerOf(answer jsonl.Value, question jsonl.Object) string {
	labels := map[string]string{}
	for option := range question.Get("options").Items() {
		labels[option.Get("value").String()] = option.Get("label").String()
	}
	var texts []string
	for _, value := range append(answer.Get("selectedValues").Strings(""), answer.Get("selectedValue").String()) {
		if value != "" {
			texts = append(texts, cmp.Or(labels[value], value))
		}
	}
	if own := cmp.Or(answer.String(), answer.Get("freeformValue").String()); own != "" {
		texts = append(texts, own)
	}
	return strings.Join(texts, ", ")
}
