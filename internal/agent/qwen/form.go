package qwen

// A call of ask_user_question puts several questions, each with a short header.
// Its result has the answers by question. Older versions have only the text
// that the model gets, which gives them by header: "**Payments**: Card".

import (
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

const formTool = "ask_user_question"

var tools = agent.Tools{
	"run_shell_command": transcript.Run, "read_file": transcript.Read, "read_many_files": transcript.Read,
	"write_file": transcript.Edit, "edit": transcript.Edit, "replace": transcript.Edit, "notebook_edit": transcript.Edit,
}

func formLink(call, question string) string { return call + " " + question }

// readCall adds a form's questions, or else one tool call, after the plan that it shows. The arguments are the model's own, of any shape.
func (r *record) readCall(call jsonl.Object) {
	id, before := call.Get("id").String(), len(r.events)
	if call.Get("name").Is(formTool) {
		for item := range call.Get("args").Get("questions").Items() {
			r.readQuestion(id, item.Object())
		}
	}
	if len(r.events) == before {
		if call.Get("name").Is("exit_plan_mode") {
			r.events = append(r.events, agent.Plan(call.Get("args").Get("plan").String()))
		}
		r.events = append(r.events, tools.Call(id, call.Get("name"), call.Get("args")))
	}
}

func (r *record) readQuestion(call string, question jsonl.Object) {
	text := question.Get("question").String()
	if text == "" {
		return
	}
	form := transcript.Event{Kind: transcript.Form, Text: text, Link: formLink(call, text), Options: question.Get("options").Strings("label")}
	r.events = append(r.events, form)
	if r.headers == nil {
		r.headers = map[string]string{}
	}
	r.headers[formLink(call, question.Get("header").String())] = form.Link
}

func (r *record) readResults(line jsonl.Record) {
	for part := range line.Get("message").Get("parts").Items() {
		result := part.Get("functionResponse").Object()
		if !result.Get("name").Is(formTool) {
			continue
		}
		call, response, outcome := result.Get("id").String(), result.Get("response").Object(), line.Get("toolCallResult").Object()
		switch answers := outcome.Get("resultDisplay").Get("answers"); {
		case outcome.Get("status").Is("cancelled"):
		case response.Get("error").Exists():
			r.refused = call
		case answers.IsArray():
			for answer := range answers.Items() {
				r.addChoice(formLink(call, answer.Get("question").String()), answer.Get("answer").String())
			}
		default:
			for _, entry := range strings.Split(response.Get("output").String(), "\n**")[1:] {
				header, answer, _ := strings.Cut(entry, "**: ")
				r.addChoice(formLink(call, header), answer)
			}
		}
	}
}

func (r *record) addChoice(link, answer string) {
	r.events = append(r.events, transcript.Event{Kind: transcript.Choice, Link: link, Text: strings.TrimSpace(answer)})
}
