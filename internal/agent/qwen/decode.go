package qwen

import (
	"slices"
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// record is all that is needed of one line.
type record struct {
	at                  transcript.Event // its time and id
	origin              origin
	events              []transcript.Event
	headers             map[string]string // the link of each question in a form, by the link that its header would make
	title, name, branch string
	refused             string // the call of a form that was not valid
	failed              bool   // a request to the model did
	rewinds             bool   // the person went back to parent
	parent              string
}

func decode(line jsonl.Record) record {
	r := record{at: transcript.Event{ID: line.Get("uuid").String(), Time: line.Get("timestamp").Time()}, origin: originOf(line)}
	r.branch = line.Get("gitBranch").Name()
	switch line.Get("type").Keyword() {
	case "user":
		r.events = []transcript.Event{promptOf(line)}
	case "assistant":
		r.readReply(line)
	case "tool_result":
		r.readResults(line)
	case "system":
		switch payload := line.Get("systemPayload"); line.Get("subtype").String() {
		case "custom_title":
			if title := payload.Get("customTitle").String(); payload.Get("titleSource").Is("auto") {
				r.title = title
			} else {
				r.name = title
			}
		case "rewind":
			r.rewinds, r.parent = true, line.Get("parentUuid").String()
		case "ui_telemetry":
			event := payload.Get("uiEvent").Object()
			r.failed = event.Get("event.name").Is("qwen-code.api_error") && !event.Get("subagent_name").Exists()
		}
	}
	return r
}

func promptOf(line jsonl.Record) transcript.Event {
	event := transcript.Event{Kind: transcript.Prompt}
	switch subtype, provenance := line.Get("subtype").String(), line.Get("provenance").String(); {
	case provenance != "" && provenance != "real_user":
		return transcript.Event{Kind: transcript.Notification}
	case subtype == "mid_turn_user_message":
		event.Kind = transcript.Steer
	case subtype != "" && provenance == "", subtype == "notification", subtype == "cron":
		return transcript.Event{Kind: transcript.Notification}
	}
	shown, parts := line.Get("systemPayload").Get("displayText"), line.Get("message").Get("parts")
	if shown.IsString() {
		event.Text = strings.TrimSpace(shown.String())
		return event
	}
	if !parts.IsArray() {
		line.Reject()
	}
	// The typed part is the first, but for images and the client's reminders.
	// Those after it hold attached files, and what hooks have added.
	for item := range parts.Items() {
		part := item.Object()
		if part.Has("inlineData") || part.Has("fileData") || part.Has("functionResponse") {
			continue
		}
		text := part.Get("text")
		if !text.IsString() {
			line.Reject()
		}
		event.Text = markup.Unwrap(text.String())
		if event.Text != "" || strings.TrimSpace(text.String()) == "" {
			break
		}
	}
	return event
}

func (r *record) readReply(line jsonl.Record) {
	var texts []string
	for item := range line.Get("message").Get("parts").Items() {
		part := item.Object()
		if call := part.Get("functionCall"); call.Exists() {
			r.readCall(call.Object())
		} else if !part.Get("thought").True() {
			texts = append(texts, part.Get("text").String())
		}
	}
	reply := transcript.Event{Kind: transcript.Reply, Text: markup.Paragraphs(texts), Phase: transcript.Preamble}
	if len(r.events) == 0 {
		reply.Phase, reply.Ends = transcript.Final, true
	}
	if reply.Text != "" {
		r.events = slices.Insert(r.events, 0, reply)
	}
}
