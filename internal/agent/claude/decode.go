package claude

import (
	"strings"
	"sync"
	"time"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// record is all that is needed of one line.
type record struct {
	kind   string // its "type"
	id     string
	parent string
	time   time.Time
	origin origin
	branch string

	texts  []string           // its text blocks; an attachment's prompt; a queued text; a title
	events []transcript.Event // what its other blocks mean: tool calls, forms, choices, feedback

	// Of user records and attachments:
	sender  string // origin.kind: "human", "task-notification", …; "" in older clients
	meta    bool
	queued  bool
	results []result
	invalid string // a call that the client refused to make

	phase     transcript.Phase // of an assistant record
	message   string           // the id of an assistant record's message, where it calls a tool: each block has a record of its own
	operation string           // of a queue-operation
	ends      bool             // a system record that closes a turn
}

// result is how a tool call ended.
type result struct {
	call   string
	failed bool
}

// spare holds records that have been used. Fresh memory costs a page fault every 4 KiB.
var spare sync.Pool

func newRecord() *record {
	if r, ok := spare.Get().(*record); ok {
		return r
	}
	return new(record)
}

func (r *record) recycle() {
	*r = record{events: r.events[:0], results: r.results[:0]}
	spare.Put(r)
}

// decode returns nil for a line that cannot matter. What is known of
// the session already is then read from user records only.
func decode(line jsonl.Record, known *learnt) *record {
	kind := line.Get("type").Keyword()
	// Progress records nest a subagent's messages, which have no sessionId.
	if kind == "progress" || line.Doubtful && !line.Get("sessionId").Exists() {
		return nil
	}
	r := newRecord()
	r.kind = kind
	keep := false
	switch r.kind {
	case "user":
		keep = r.decodeUser(line)
	case "assistant":
		keep = r.decodeAssistant(line)
	case "attachment":
		keep = r.decodeAttachment(line.Get("attachment").Object())
	case "queue-operation":
		r.operation, r.texts, keep = line.Get("operation").String(), textsOf(line.Get("content")), true
	case "system":
		r.ends = line.Get("subtype").Is("turn_duration")
		keep = r.ends
		if line.Get("subtype").Is("local_command") {
			r.texts, keep = textsOf(line.Get("content")), true
		}
	case "custom-title":
		r.texts, keep = textsOf(line.Get("customTitle")), true
	case "ai-title":
		r.texts, keep = textsOf(line.Get("aiTitle")), true
	case "summary":
		r.texts, keep = textsOf(line.Get("summary")), true
	}
	if !keep {
		r.recycle()
		return nil
	}
	if r.onlyEndsCalls() {
		r.origin.subagent = line.Get("isSidechain").True()
		return r
	}
	r.id = line.Get("uuid").String()
	if r.kind == "user" || !known.chained.Load() {
		r.parent = line.Get("parentUuid").String()
	}
	r.time, r.origin.subagent = line.Get("timestamp").Time(), line.Get("isSidechain").True()
	r.branch = line.Get("gitBranch").Name()
	if r.kind == "user" || !known.located.Load() && !r.ends {
		r.origin = originOf(line)
	}
	return r
}

// onlyEndsCalls reports whether a record is tools' results in which nobody speaks. They are many, so little is read of them.
func (r *record) onlyEndsCalls() bool {
	return len(r.results) > 0 && len(r.texts)+len(r.events) == 0 && r.invalid == ""
}

// textsOf reads content that is a string, or a list of blocks.
func textsOf(content jsonl.Value) (texts []string) {
	if content.IsString() {
		return []string{content.String()}
	}
	for item := range content.Items() {
		if block := item.Object(); block.Get("type").Is("text") {
			texts = append(texts, block.Get("text").String())
		}
	}
	return texts
}

// opensWith reports whether such content starts with a prefix, without decoding the rest of it.
func opensWith(content jsonl.Value, prefix string) bool {
	for item := range content.Items() {
		return item.Get("text").HasPrefix(prefix)
	}
	return content.HasPrefix(prefix)
}

// messageOf returns a record's message, and marks the record as damaged if that has no content.
func messageOf(line jsonl.Record) (message jsonl.Object, content jsonl.Value) {
	message = line.Get("message").Object()
	content = message.Get("content")
	if !content.IsString() && !content.IsArray() {
		line.Reject()
	}
	return message, content
}

func (r *record) decodeUser(line jsonl.Record) bool {
	if line.Get("isCompactSummary").True() {
		return false
	}
	_, content := messageOf(line)
	if content.IsString() {
		r.texts = []string{content.String()}
	}
	for item := range content.Items() {
		switch block := item.Object(); block.Get("type").Keyword() {
		case "text":
			r.texts = append(r.texts, block.Text("text"))
		case "tool_result":
			r.decodeToolResult(line, block)
			r.results = append(r.results, result{block.Get("tool_use_id").String(), block.Get("is_error").True()})
		}
	}
	r.sender = line.Get("origin").Get("kind").String()
	r.meta = line.Get("isMeta").True()
	r.queued = line.Get("promptSource").Is("queued")
	if line.Get("turnOrigin").Is("scheduled") {
		r.sender = "scheduled"
	}
	return true
}

// decodeToolResult finds what a person said through a tool's result: feedback on a refusal,
// or the answers to a form. The line's top-level fields belong to its first result only.
func (r *record) decodeToolResult(line jsonl.Record, block jsonl.Object) {
	if len(r.results) > 0 {
		line = jsonl.Record{}
	}
	feedback := line.Get("userFeedback").String()
	if block.Get("is_error").True() && feedback == "" {
		switch content := block.Get("content"); {
		case opensWith(content, refusalOpening):
			feedback = refusalFeedback(strings.Join(textsOf(content), "\n"))
		case opensWith(content, "<tool_use_error>"), opensWith(content, "InputValidationError"):
			r.invalid = block.Get("tool_use_id").String()
		}
	}
	if feedback != "" {
		if len(r.events) == 0 && !strings.HasPrefix(feedback, clarifyRequest) {
			r.events = append(r.events, transcript.Event{Kind: transcript.Steer, Text: feedback})
		}
		return
	}
	result := line.Get("toolUseResult").Object()
	if result.Get("answers").IsObject() || result.Get("questions").IsArray() && result.Has("response") {
		r.events = append(r.events, choicesOf(block.Get("tool_use_id").String(), result)...)
	}
}

func (r *record) decodeAssistant(line jsonl.Record) bool {
	message, content := messageOf(line)
	if line.Get("isApiErrorMessage").True() {
		r.events = []transcript.Event{{Kind: transcript.Failure}}
		return true
	}
	if message.Get("model").Is("<synthetic>") {
		return false
	}
	if content.IsString() {
		r.texts = []string{content.String()}
	}
	for item := range content.Items() {
		switch block := item.Object(); block.Get("type").Keyword() {
		case "text":
			r.texts = append(r.texts, block.Get("text").String())
		case "tool_use":
			r.message = message.Get("id").String()
			r.decodeToolCall(block)
		}
	}
	switch stop := message.Get("stop_reason"); {
	case line.Get("isAbortedMidStream").True():
		r.phase = transcript.Partial
	case stop.Is("tool_use"):
		r.phase = transcript.Preamble
	case stop.Is("end_turn"):
		r.phase = transcript.Final
	}
	return len(r.texts)+len(r.events) > 0
}

var tools = agent.Tools{
	"Bash": transcript.Run, "PowerShell": transcript.Run, "Monitor": transcript.Run,
	"Read": transcript.Read, "NotebookRead": transcript.Read,
	"Edit": transcript.Edit, "MultiEdit": transcript.Edit, "Write": transcript.Edit, "NotebookEdit": transcript.Edit,
}

func (r *record) decodeToolCall(block jsonl.Object) {
	call, tool, input := block.Get("id").String(), block.Get("name"), block.Get("input")
	switch name := tool.Name(); {
	case name == "ExitPlanMode":
		r.events = append(r.events, agent.Plan(input.Get("plan").String()))
	case name == "AskUserQuestion":
		r.events = append(r.events, formsOf(call, input.Get("questions"))...)
		return
	case strings.HasPrefix(name, "mcp__") && strings.HasSuffix(name, "__reply"): // a channel's way to answer
		if text := input.Get("text").String(); text != "" {
			r.events = append(r.events, transcript.Event{Kind: transcript.Reply, Text: text, Link: call, Phase: transcript.Final})
			return
		}
	case name == "CronCreate", name == "ScheduleWakeup":
		r.events = append(r.events, transcript.Event{Kind: transcript.Schedule, Text: input.Get("prompt").String()})
	}
	r.events = append(r.events, tools.Call(call, tool, input))
}

func (r *record) decodeAttachment(attachment jsonl.Object) bool {
	if !attachment.Get("type").Is("queued_command") {
		return false
	}
	r.texts = textsOf(attachment.Get("prompt"))
	r.meta = attachment.Get("isMeta").True()
	r.sender = attachment.Get("origin").Get("kind").String()
	if mode := attachment.Get("commandMode").String(); r.sender == "" && mode != "prompt" {
		r.sender = mode
	}
	return true
}
