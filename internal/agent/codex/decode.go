package codex

import (
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// record is all that is needed of one line.
type record struct {
	at      transcript.Event // its time and id
	ordinal int
	origin  origin
	bare    bool // it has no envelope
	events  []transcript.Event

	starts, ends bool   // a turn
	turn         string // the id of a turn that it starts or describes
	goal         string // the objective that /goal set, which no user message holds
	invalid      string // the call of a form that the client refused to show
	rollBack     int    // how many turns it takes back
}

// decode returns nil for a line that cannot matter.
func decode(line jsonl.Record) *record {
	r := record{origin: originOf(line)}
	switch kind := line.Get("type").Keyword(); {
	case kind == "event_msg":
		r.decodeEvent(payloadOf(line))
	case kind == "turn_context":
		r.turn = line.Get("payload").Get("turn_id").String()
	case kind == "response_item":
		r.decodeTool(payloadOf(line))
	case kind == "message":
		r.bare = true
		if role := line.Get("role"); role.IsString() && !line.Get("content").IsArray() {
			line.Reject()
		} else if role.Is("user") {
			agent.CheckTyped(line.Get("content"))
			r.events = userEvents(textOf(line.Get("content")))
		} else if role.Is("assistant") {
			r.events = replyEvents(textOf(line.Get("content")), line.Get("phase"))
		}
	case !line.Get("payload").Exists():
		r.bare = true
		r.decodeTool(line.Object)
	}
	movesTurn := r.starts || r.turn != "" || r.ends || r.rollBack > 0
	if len(r.events) == 0 && !movesTurn && r.goal == "" && r.invalid == "" && r.origin == (origin{}) {
		return nil
	}
	kept := r
	kept.at.Time, kept.ordinal = line.Get("timestamp").Time(), line.Get("ordinal").Int()
	return &kept
}

func payloadOf(line jsonl.Record) jsonl.Object {
	payload := line.Get("payload")
	if !payload.IsObject() {
		line.Reject()
	}
	return payload.Object()
}

func (r *record) decodeEvent(event jsonl.Object) {
	switch event.Get("type").Keyword() {
	case "item_completed":
		r.decodeItem(event.Get("item").Object())
	case "user_message":
		r.events = userEvents(event.Text("message"))
	case "agent_message":
		r.events = replyEvents(event.Text("message"), event.Get("phase"))
	case "task_started", "turn_started":
		r.starts, r.turn = true, event.Get("turn_id").String()
	case "task_complete", "turn_complete":
		r.ends = true
		if event.Get("error").Exists() {
			r.events = []transcript.Event{{Kind: transcript.Failure}}
		}
	case "turn_aborted":
		r.ends, r.events = true, []transcript.Event{{Kind: transcript.Interrupt}}
	case "error":
		r.events = []transcript.Event{{Kind: transcript.Failure}}
	case "thread_goal_updated":
		goal := event.Get("goal").Object()
		r.goal = goal.Get("objective").String()
		if goal.Get("status").Is("active") && goal.Get("tokensUsed").Int() == 0 {
			r.events = userEvents(r.goal)
		}
	case "thread_rolled_back":
		r.rollBack = event.Get("num_turns").Int()
	}
}

func (r *record) decodeItem(item jsonl.Object) {
	kind, content := item.Get("type"), item.Get("content")
	switch {
	case kind.Is("Plan"):
		r.events = []transcript.Event{{Kind: transcript.Reply, Text: item.Get("text").String(), Phase: transcript.Final}}
	case !kind.Is("UserMessage") && !kind.Is("AgentMessage"):
		return
	case !content.IsArray():
		item.Reject()
	case kind.Is("UserMessage"):
		agent.CheckTyped(content)
		r.events = userEvents(textOf(content))
	case item.Get("delivery").Is("async") && item.Get("questions").IsArray():
		r.events = formsOf(item.Get("id").String(), item.Get("questions"))
	default:
		r.events = replyEvents(textOf(content), item.Get("phase"))
	}
	r.at.ID = item.Get("id").String()
}

// decodeTool reads a call to a tool, or the result of one that asked the person.
func (r *record) decodeTool(item jsonl.Object) {
	switch kind := item.Get("type").Keyword(); {
	case kind == "function_call_output":
		r.events, r.invalid = choicesOf(item), invalidForm(item)
	case !strings.HasSuffix(kind, "_call"):
	case item.Get("name").Is("request_user_input_async"): // an AgentMessage follows, with the same questions
	case item.Get("name").Is("request_user_input"):
		arguments, _ := jsonl.Parse([]byte(item.Get("arguments").String())) // the model's own, and not always JSON
		r.events = formsOf(item.Get("call_id").String(), arguments.Get("questions"))
	default:
		r.events = []transcript.Event{callOf(item)}
	}
}

func textOf(content jsonl.Value) string { return markup.Paragraphs(content.Strings("text")) }
