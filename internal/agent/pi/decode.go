package pi

import (
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// entry is all that is needed of one line.
type entry struct {
	at          transcript.Event // its time and id
	parent      string
	root        bool // its parentId is null, and not just missing
	title, name string
	events      []transcript.Event
	typed       time.Time // when a prompt was sent, which is earlier than its line if it had to wait
}

func decode(line jsonl.Record) *entry {
	e := &entry{parent: line.Get("parentId").String()}
	e.at.ID, e.at.Time = line.Get("id").String(), line.Get("timestamp").Time()
	e.root = e.parent == "" && line.Has("parentId")
	switch kind := line.Get("type").Keyword(); {
	case kind == "session_info":
		e.name = line.Get("name").String()
	case kind == "title_change" && line.Get("source").Is("user"):
		e.name = line.Get("title").String()
	case kind == "title_change":
		e.title = line.Get("title").String()
	case kind == "message":
		message := line.Get("message").Object()
		role, content := message.Get("role").Keyword(), message.Get("content")
		switch {
		case role != "" && role != "user" && role != "assistant":
		case !content.IsString() && !content.IsArray():
			line.Reject()
		case role == "user" && (message.Get("synthetic").True() || message.Get("attribution").Is("agent")):
			e.events = []transcript.Event{{Kind: transcript.Notification}}
		case role == "user":
			agent.CheckTyped(content)
			text, _ := blocksOf(content)
			e.events = []transcript.Event{markup.Prompt(withoutSkill(text))}
			e.typed = message.Get("timestamp").Time()
		default:
			e.events = replyOf(content, message.Get("stopReason").String())
		}
	}
	return e
}

var tools = agent.Tools{"bash": transcript.Run, "powershell": transcript.Run, "read": transcript.Read, "edit": transcript.Edit, "write": transcript.Edit}

func blocksOf(content jsonl.Value) (text string, calls []transcript.Event) {
	texts := []string{content.String()}
	for item := range content.Items() {
		if block := item.Object(); block.Get("type").Keyword() == "text" {
			texts = append(texts, block.Get("text").String())
		} else if block.Get("type").Is("toolCall") {
			calls = append(calls, tools.Call(block.Get("id").String(), block.Get("name"), block.Get("arguments")))
		}
	}
	return markup.Paragraphs(texts), calls
}

func replyOf(content jsonl.Value, stop string) []transcript.Event {
	text, after := blocksOf(content)
	reply := transcript.Event{Kind: transcript.Reply, Text: text}
	switch stop {
	case "toolUse":
		reply.Phase = transcript.Preamble
	case "stop":
		if len(after) == 0 {
			reply.Phase, reply.Ends = transcript.Final, true
		}
	case "aborted":
		reply.Phase, after = transcript.Partial, []transcript.Event{{Kind: transcript.Interrupt}}
	case "error":
		reply.Phase, after = transcript.Partial, []transcript.Event{{Kind: transcript.Failure}}
	}
	return append([]transcript.Event{reply}, after...)
}

// withoutSkill drops the instructions that "/skill:name" puts before the typed text.
func withoutSkill(text string) string {
	if strings.HasPrefix(text, `<skill name="`) {
		_, text, _ = strings.Cut(text, "</skill>")
	}
	return strings.TrimSpace(text)
}
