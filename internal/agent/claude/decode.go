package claude

import (
	"strings"
	"sync"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/markup"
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
	sender     string // origin.kind: "human", "task-notification", …; "" in older clients
	meta       bool
	queued     bool
	toolResult bool
	invalid    string // a call that the client refused to make

	phase     transcript.Phase // of an assistant record
	operation string           // of a queue-operation
	ends      bool             // a system record that closes a turn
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
	*r = record{events: r.events[:0]}
	spare.Put(r)
}

// decode returns nil for a line that cannot matter. Once the session's folder is
// known (located), the origin is read from user records only.
func decode(line jsonl.Record, located bool) *record {
	kind := line.Get("type")
	// Progress records nest a subagent's messages, which have no sessionId.
	if kind.Is("progress") || line.Doubtful && !line.Get("sessionId").Exists() {
		return nil
	}
	r := newRecord()
	r.kind = kind.String()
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
		r.texts, keep = textsOf(line.Get("content")), r.ends || line.Get("subtype").Is("local_command")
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
	r.id, r.parent = line.Get("uuid").String(), line.Get("parentUuid").String()
	r.time, r.origin.subagent = line.Get("timestamp").Time(), line.Get("isSidechain").True()
	r.branch = line.Get("gitBranch").String()
	if r.kind == "user" || !located && !r.ends {
		r.origin = originOf(line)
	}
	return r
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
		switch block := item.Object(); {
		case block.Get("type").Is("text"):
			r.texts = append(r.texts, block.Get("text").String())
		case block.Get("type").Is("tool_result"):
			r.decodeToolResult(line, block)
			r.toolResult = true
		}
	}
	r.sender = line.Get("origin").Get("kind").String()
	r.meta = line.Get("isMeta").True()
	r.queued = line.Get("promptSource").Is("queued")
	if line.Get("turnOrigin").Is("scheduled") {
		r.sender = "scheduled"
	}
	return !r.toolResult || len(r.texts)+len(r.events) > 0 || r.invalid != ""
}

// decodeToolResult finds what a person said through a tool's result: feedback on a refusal,
// or the answers to a form. The line's top-level fields belong to its first result only.
func (r *record) decodeToolResult(line jsonl.Record, block jsonl.Object) {
	if r.toolResult {
		line = jsonl.Record{}
	}
	feedback := line.Get("userFeedback").String()
	if block.Get("is_error").True() && feedback == "" {
		failure := strings.Join(textsOf(block.Get("content")), "\n")
		feedback = refusalFeedback(failure)
		if markup.Opens(failure, "<tool_use_error>", "InputValidationError") {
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
		switch block := item.Object(); {
		case block.Get("type").Is("text"):
			r.texts = append(r.texts, block.Get("text").String())
		case block.Get("type").Is("tool_use"):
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
	switch {
	case tool.Is("ExitPlanMode"):
		r.events = append(r.events, agent.Plan(input.Get("plan").String()))
	case tool.Is("AskUserQuestion"):
		r.events = append(r.events, formsOf(call, input.Get("questions"))...)
		return
	case tool.HasPrefix("mcp__") && strings.HasSuffix(tool.String(), "__reply"): // a channel's way to answer
		if text := input.Get("text").String(); text != "" {
			r.events = append(r.events, transcript.Event{Kind: transcript.Reply, Text: text, Link: call, Phase: transcript.Final})
			return
		}
	case tool.Is("CronCreate"), tool.Is("ScheduleWakeup"):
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
