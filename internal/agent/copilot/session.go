package copilot

import (
	"cmp"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	b := builder{seen: map[string]bool{}, calls: map[string]string{}}
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		if r := decode(line); r != nil {
			return func(seq int) { b.add(seq, r) }
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	session.Header, session.Events = b.origin.header(source.Ref), b.Events
	session.Title = b.OwnTitle(workspaceOf(source.Path)["name"])
	return session, nil
}

// builder turns records into events. It keeps what is needed to understand a later record.
type builder struct {
	agent.Log
	origin origin
	seen   map[string]bool   // record ids
	calls  map[string]string // the latest call with each description, by which a notification names it
}

func (b *builder) add(seq int, r *record) {
	b.origin = cmp.Or(b.origin, r.origin)
	if b.seen[r.at.ID] {
		return
	}
	if r.at.ID != "" {
		b.seen[r.at.ID] = true
	}
	r.at.Seq = seq
	for _, event := range r.events {
		switch description := event.Text; {
		case description == "":
		case event.Kind == transcript.ToolCall:
			event.Text, b.calls[description] = "", event.Link
		case event.Kind == transcript.Notification:
			event.Text, event.Link = "", b.calls[description]
		}
		b.Add(r.at, event)
	}
}

// record is all that is needed of one line.
type record struct {
	at     transcript.Event // its time and id
	origin origin
	events []transcript.Event // a call and a notification have their description as Text
}

// decode returns nil for a line that cannot matter.
func decode(line jsonl.Record) *record {
	if line.Get("agentId").Exists() || line.Doubtful && !line.Get("id").Exists() {
		return nil
	}
	o, events := originOf(line), eventsOf(line)
	if o == (origin{}) && len(events) == 0 {
		return nil
	}
	return &record{transcript.Event{ID: line.Get("id").String(), Time: line.Get("timestamp").Time()}, o, events}
}

func eventsOf(line jsonl.Record) []transcript.Event {
	switch data := line.Get("data"); line.Get("type").String() {
	case "user.message":
		return promptOf(messageOf(line))
	case "assistant.message":
		return replyOf(messageOf(line))
	case "human_response.recorded":
		return choiceOf(data.Object())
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
	if !data.Get("content").IsString() && !data.Get("toolRequests").IsArray() {
		line.Reject()
	}
	return data
}

func promptOf(data jsonl.Object) []transcript.Event {
	event := transcript.Event{Kind: transcript.Prompt, Text: strings.TrimSpace(data.Get("content").String())}
	switch source := data.Get("source").String(); {
	case strings.HasPrefix(source, "skill-"):
		return nil
	case source != "" && source != "user", data.Get("isAutopilotContinuation").True():
		event = transcript.Event{Kind: transcript.Notification}
	case data.Get("delivery").Is("steering"):
		event.Kind = transcript.Steer
	case data.Get("delivery").Is("queued"):
		event.Queued = true
	}
	return []transcript.Event{event}
}

func replyOf(data jsonl.Object) []transcript.Event {
	if data.Get("parentToolCallId").Exists() {
		return nil
	}
	events := []transcript.Event{{Kind: transcript.Reply, Text: data.Get("content").String()}}
	for item := range data.Get("toolRequests").Items() {
		request := item.Object()
		call, arguments := request.Get("toolCallId").String(), request.Get("arguments").Object()
		if request.Get("name").Is("ask_user") {
			events = append(events, formOf(call, arguments))
		} else {
			events = append(events, transcript.Event{Kind: transcript.ToolCall, Link: call, Text: arguments.Get("description").String()})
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
