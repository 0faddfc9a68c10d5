package claude

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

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

	texts  []string           // its text blocks; an attachment's prompt; a queued text; a title
	events []transcript.Event // what its other blocks mean: tool calls, forms, choices, feedback

	// Of user records and attachments:
	sender     string // origin.kind: "human", "task-notification", …; "" in older clients
	meta       bool
	queued     bool
	toolResult bool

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
	return !r.toolResult || len(r.texts)+len(r.events) > 0
}

// decodeToolResult finds what a person said through a tool's result: feedback on a refusal,
// or the answers to a form. The line's top-level fields belong to its first result only.
func (r *record) decodeToolResult(line jsonl.Record, block jsonl.Object) {
	if r.toolResult {
		line = jsonl.Record{}
	}
	feedback := line.Get("userFeedback").String()
	if block.Get("is_error").True() && feedback == "" {
		feedback = refusalFeedback(strings.Join(textsOf(block.Get("content")), "\n"))
	}
	if feedback != "" {
		if len(r.events) == 0 && !strings.HasPrefix(feedback, clarifyRequest) {
			r.events = append(r.events, transcript.Event{Kind: transcript.Steer, Text: feedback})
		}
		return
	}
	result := line.Get("toolUseResult").Object()
	if answers := result.Get("answers"); answers.IsObject() {
		r.decodeChoices(block.Get("tool_use_id").String(), result.Get("questions"), answers.Object())
	}
}

// decodeChoices goes by the order of the form's questions, since that of the answers' keys means nothing.
func (r *record) decodeChoices(call string, questions jsonl.Value, answers jsonl.Object) {
	left := maps.Collect(answers.All())
	choose := func(question string, options []string) {
		if answer, ok := left[question]; ok {
			r.events = append(r.events, transcript.Event{Kind: transcript.Choice, Link: formLink(call, question), Text: answerText(answer), Options: options})
			delete(left, question)
		}
	}
	for _, form := range formsOf(call, questions) {
		choose(form.Text, form.Options)
	}
	for _, question := range slices.Sorted(maps.Keys(left)) {
		choose(question, nil)
	}
}

func answerText(answer jsonl.Value) string {
	if answer.IsString() {
		return answer.String()
	}
	var picked []string
	for item := range answer.Items() {
		picked = append(picked, item.String())
	}
	return strings.Join(picked, ", ")
}

func formLink(call, question string) string { return call + "/" + question }

func formsOf(call string, questions jsonl.Value) (forms []transcript.Event) {
	for item := range questions.Items() {
		question := item.Object()
		form := transcript.Event{Kind: transcript.Form, Text: question.Get("question").String()}
		form.Link = formLink(call, form.Text)
		for option := range question.Get("options").Items() {
			form.Options = append(form.Options, option.Get("label").String())
		}
		forms = append(forms, form)
	}
	return forms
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

func (r *record) decodeToolCall(block jsonl.Object) {
	call := block.Get("id").String()
	switch tool := block.Get("name"); {
	case tool.Is("AskUserQuestion"):
		r.events = append(r.events, formsOf(call, block.Get("input").Get("questions"))...)
		return
	case tool.HasPrefix("mcp__") && strings.HasSuffix(tool.String(), "__reply"): // a channel's way to answer
		if text := block.Get("input").Get("text").String(); text != "" {
			r.events = append(r.events, transcript.Event{Kind: transcript.Reply, Text: text, Link: call, Phase: transcript.Final})
			return
		}
	case tool.Is("CronCreate"), tool.Is("ScheduleWakeup"):
		r.events = append(r.events, transcript.Event{Kind: transcript.Schedule, Text: block.Get("input").Get("prompt").String()})
	}
	r.events = append(r.events, transcript.Event{Kind: transcript.ToolCall, Link: call})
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
