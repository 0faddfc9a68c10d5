package claude

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"

	"archie/internal/transcript"
)

// This file is decode.go again, as plainly as encoding/json allows: every line is
// decoded whole, one after another. fuzz_test.go holds the two equal.

type plainLine struct {
	Type, Subtype, Operation, UUID, ParentUUID, SessionID, Cwd, Entrypoint string
	PromptSource, TurnOrigin, UserFeedback, CustomTitle, AiTitle, Summary  string

	IsSidechain, IsMeta, IsCompactSummary, IsAPIErrorMessage, IsAbortedMidStream bool

	Timestamp     time.Time
	Origin        struct{ Kind string }
	Content       plainContent
	ToolUseResult json.RawMessage
	Message       struct {
		Model      string
		StopReason string `json:"stop_reason"`
		Content    plainContent
	}
	Attachment struct {
		Type, CommandMode string
		IsMeta            bool
		Prompt            plainContent
		Origin            struct{ Kind string }
	}
}

type plainContent []struct {
	Type, Text, ID, Name string
	ToolUseID            string `json:"tool_use_id"`
	IsError              bool   `json:"is_error"`
	Content              plainContent
	Input                struct {
		Prompt    string
		Questions []struct {
			Question string
			Options  []struct{ Label string }
		}
	}
}

func (c *plainContent) UnmarshalJSON(data []byte) error {
	type blocks plainContent
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"type":"text","text":%s}]`, data)
	}
	return json.Unmarshal(data, (*blocks)(c))
}

func (c plainContent) texts() (texts []string) {
	for _, block := range c {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return texts
}

// record returns what the line holds, and whether it matters.
func (l plainLine) record() (*record, bool) {
	r := &record{
		kind: l.Type, id: l.UUID, parent: l.ParentUUID, time: l.Timestamp, operation: l.Operation,
		origin: origin{l.SessionID, l.Cwd, strings.HasPrefix(l.Entrypoint, "sdk-"), l.IsSidechain},
	}
	switch l.Type {
	case "user":
		l.user(r)
		return r, !l.IsCompactSummary
	case "assistant":
		l.assistant(r)
		return r, len(r.texts)+len(r.events) > 0
	case "attachment":
		a := l.Attachment
		r.texts, r.meta, r.sender = a.Prompt.texts(), a.IsMeta, a.Origin.Kind
		if a.CommandMode != "prompt" {
			r.sender = cmp.Or(r.sender, a.CommandMode)
		}
		return r, a.Type == "queued_command"
	case "queue-operation", "system":
		r.texts = l.Content.texts()
		return r, l.Type != "system" || l.Subtype == "local_command"
	}
	r.texts = []string{l.CustomTitle + l.AiTitle + l.Summary}
	return r, l.Type == "custom-title" || l.Type == "ai-title" || l.Type == "summary"
}

func (l plainLine) user(r *record) {
	r.texts, r.sender, r.meta, r.queued = l.Message.Content.texts(), l.Origin.Kind, l.IsMeta, l.PromptSource == "queued"
	if l.TurnOrigin == "scheduled" {
		r.sender = l.TurnOrigin
	}
	var form struct{ Answers map[string]string }
	_ = json.Unmarshal(l.ToolUseResult, &form) // each tool has a shape of its own
	for _, block := range l.Message.Content {
		if block.Type != "tool_result" {
			continue
		}
		feedback := l.UserFeedback
		r.results = append(r.results, result{block.ToolUseID, block.IsError})
		if block.IsError {
			feedback = cmp.Or(feedback, refusalFeedback(strings.Join(block.Content.texts(), "\n")))
		}
		if feedback != "" && !strings.HasPrefix(feedback, clarifyRequest) {
			r.events = []transcript.Event{{Kind: transcript.Steer, Text: feedback}}
		}
		for question, answer := range form.Answers {
			choice := transcript.Event{Kind: transcript.Choice, Link: formLink(block.ToolUseID, question), Text: answer}
			if answer == "" {
				choice.Link = block.ToolUseID
			}
			r.events = append(r.events, choice)
		}
	}
}

func (l plainLine) assistant(r *record) {
	if l.IsAPIErrorMessage {
		r.events = []transcript.Event{{Kind: transcript.Failure}}
	}
	if l.IsAPIErrorMessage || l.Message.Model == "<synthetic>" {
		return
	}
	r.texts = l.Message.Content.texts()
	r.phase = map[string]transcript.Phase{"tool_use": transcript.Preamble, "end_turn": transcript.Final}[l.Message.StopReason]
	if l.IsAbortedMidStream {
		r.phase = transcript.Partial
	}
	for _, block := range l.Message.Content {
		if block.Name == "CronCreate" {
			r.events = append(r.events, transcript.Event{Kind: transcript.Schedule, Text: block.Input.Prompt})
		}
		if block.Type == "tool_use" && block.Name != "AskUserQuestion" {
			call := transcript.Event{Kind: transcript.ToolCall, Link: block.ID}
			if tools[block.Name] == "" {
				call.Tool = block.Name
			}
			r.events = append(r.events, call)
		}
		for _, q := range block.Input.Questions {
			form := transcript.Event{Kind: transcript.Form, Text: q.Question, Link: formLink(block.ID, q.Question)}
			for _, option := range q.Options {
				form.Options = append(form.Options, option.Label)
			}
			r.events = append(r.events, form)
		}
	}
}

func readPlainly(t rapid.TB, data []byte) *transcript.Session {
	b := newBuilder(0)
	for i, text := range bytes.Split(bytes.TrimSpace(data), []byte("\n")) {
		var line plainLine
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if r, matters := line.record(); matters {
			b.add(i+1, r)
		}
	}
	return b.finish(&transcript.Session{}, transcript.Ref{})
}
