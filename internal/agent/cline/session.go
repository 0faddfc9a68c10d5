package cline

// A session is {"agent":"lead","sessionId","messages":[{"id","role","content":[…],"ts","metadata"}]}.
// A content block is text, thinking, an attached file, a tool_use or a tool_result.
// Typed text is wrapped: <user_input mode="act">Which port?</user_input>.

import (
	"cmp"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

func isSession(document jsonl.Object) bool {
	return document.Get("agent").IsString() && document.Get("sessionId").IsString() && document.Get("messages").IsArray()
}

func readSession(ref transcript.Ref, document jsonl.Object, whole bool) *transcript.Session {
	ref.ID = cmp.Or(ref.ID, document.Get("sessionId").String())
	about := aboutOf(ref)
	session := &transcript.Session{Header: about.Header}
	if role := document.Get("agent"); role.Is("subagent") || role.Is("teammate") {
		session.Subagent = true
		return session
	}
	var b sessionBuilder
	session.Damage = agent.ReadMessages(document.Get("messages"), whole, b.add)
	if b.Working() {
		at := transcript.Event{Seq: b.Events[len(b.Events)-1].Seq}
		switch about.status {
		case "cancelled":
			b.Add(at, transcript.Event{Kind: transcript.Interrupt})
		case "failed":
			b.Add(at, transcript.Event{Kind: transcript.Failure})
		}
	}
	session.Events, session.Title = b.Events, b.OwnTitle(session.Title)
	return session
}

type sessionBuilder struct{ agent.Log }

func (b *sessionBuilder) add(position int, message jsonl.Object) {
	at := transcript.Event{Seq: position, Time: message.Get("ts").Time(), ID: message.Get("id").String()}
	content := message.Get("content")
	if !content.IsArray() && !content.IsString() {
		message.Reject()
	}
	var events []transcript.Event
	switch metadata, role := message.Get("metadata").Object(), message.Get("role").String(); {
	case metadata.Get("displayRole").Is("error"):
		events = []transcript.Event{{Kind: transcript.Failure}}
	case role == "user":
		events = b.sent(content, metadata)
	case role == "assistant":
		if !isNotice(metadata) {
			events = replyOf(content)
		}
	case role != "system" && role != "tool":
		message.Reject()
	}
	if !message.Broken() {
		b.Add(at, events...)
	}
}

func isNotice(metadata jsonl.Object) bool {
	return metadata.Get("kind").Exists() || metadata.Get("displayRole").Is("system") || metadata.Get("displayOnly").True()
}

// sent returns what a user message holds: the answers to forms, and what was typed.
func (b *sessionBuilder) sent(content jsonl.Value, metadata jsonl.Object) (events []transcript.Event) {
	texts := []string{content.String()}
	attached := false
	agent.CheckTyped(content)
	for item := range content.Items() {
		switch block := item.Object(); block.Get("type").String() {
		case "image", "file":
			attached = true
		case "tool_result":
			events = append(events, b.choiceOf(block)...)
		default: // "text", and any kind to come that has some
			texts = append(texts, block.Get("text").String())
		}
	}
	text := markup.Paragraphs(texts)
	if text == "" && !attached || isNotice(metadata) {
		return events
	}
	midTurn := metadata.Get("userRunSpan").Literal() == "0"
	words, wrapped := unwrapped(text)
	if midTurn && !wrapped {
		return events
	}
	event := promptOf(words, wrapped)
	switch {
	case event.Kind == transcript.Notification && b.Working():
		return events
	case event.Kind == transcript.Prompt && midTurn && b.Working():
		event.Kind = transcript.Steer
	}
	return append(events, event)
}

// choiceOf reads a tool's result as the answer to a form. The log drops it if it is any other tool's.
func (b *sessionBuilder) choiceOf(result jsonl.Object) []transcript.Event {
	if tool := result.Get("name"); tool.Exists() && !isFormTool(tool) || result.Get("is_error").True() {
		return nil
	}
	answer := result.Get("content").String()
	answer = cmp.Or(markup.Between(answer, "<answer>", "</answer>"), answer)
	return []transcript.Event{{Kind: transcript.Choice, Link: result.Get("tool_use_id").String(), Text: answer}}
}

func isFormTool(name jsonl.Value) bool {
	return name.Is("ask_question") || name.Is("ask_followup_question")
}

// unwrapped returns the text inside the wrappers of typed text, and whether it has any.
func unwrapped(text string) (words string, wrapped bool) {
	for _, tag := range []string{"user_input", "user_command"} {
		before, rest, found := strings.Cut(text, "<"+tag)
		if !found || before != "" && !strings.HasSuffix(before, "\n") {
			continue
		}
		_, text, _ = strings.Cut(rest, ">")
		if end := strings.LastIndex(text, "</"+tag+">"); end >= 0 {
			text = text[:end]
		}
		if _, after, closed := strings.Cut(text, "</mode_notice>"); closed && markup.Opens(text, "<mode_notice>") {
			text = after
		}
		text, wrapped = strings.TrimSpace(text), true
	}
	return text, wrapped
}

// promptOf tells the person's words from the client's. A session that was converted
// from a task has the former among much of the latter, under tags of their own.
func promptOf(text string, wrapped bool) transcript.Event {
	converted := !wrapped && markup.Opens(text, "<task>", "<feedback>", "<user_message>", "[attempt_completion", "[plan_mode_respond", "[ask_followup_question")
	switch {
	case markup.Opens(text, "The user approved switching to act mode."):
		return transcript.Event{Kind: transcript.Prompt}
	case converted, markup.Opens(text, "[TASK RESUMPTION]"):
		for _, tag := range []string{"user_message", "feedback", "answer", "task"} {
			if words := markup.Between(text, "<"+tag+">", "</"+tag+">"); words != "" {
				return transcript.Event{Kind: transcript.Prompt, Text: words}
			}
		}
		return transcript.Event{Kind: transcript.Notification}
	case wrapped:
		return transcript.Event{Kind: transcript.Prompt, Text: text}
	case markup.Opens(text, "[SYSTEM]", "[ERROR]", "<hook_context"), isToolResult(text):
		return transcript.Event{Kind: transcript.Notification}
	}
	return markup.Prompt(text)
}

// isToolResult reports whether text starts like "[read_file for 'cart.js'] Result:".
func isToolResult(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "[") && strings.Contains(first, "] Result:")
}

// tools has the names in a session, then in one that was converted from a task, and then in a task.
var tools = agent.Tools{
	"run_commands": transcript.Run, "read_files": transcript.Read, "editor": transcript.Edit, "apply_patch": transcript.Edit,
	"execute_command": transcript.Run, "read_file": transcript.Read, "write_to_file": transcript.Edit, "replace_in_file": transcript.Edit,
	"readFile": transcript.Read, "editedExistingFile": transcript.Edit, "newFileCreated": transcript.Edit, "fileDeleted": transcript.Edit,
	"appliedDiff": transcript.Edit, "insertContent": transcript.Edit, "searchAndReplace": transcript.Edit,
}

func replyOf(content jsonl.Value) []transcript.Event {
	texts := []string{content.String()}
	var calls []transcript.Event
	for item := range content.Items() {
		block := item.Object()
		if block.Get("type").Keyword() == "text" {
			texts = append(texts, block.Get("text").String())
		}
		if !block.Get("type").Is("tool_use") {
			continue
		}
		switch tool, input, id := block.Get("name"), block.Get("input"), block.Get("id").String(); {
		case tool.Is("submit_and_exit"): // in a one-off run this can be the only answer
			texts = append(texts, input.Get("summary").String())
		case tool.Is("attempt_completion"):
			texts = append(texts, input.Get("result").String())
		case isFormTool(tool) && input.Get("question").IsString():
			calls = append(calls, transcript.Event{Kind: transcript.Form, Link: id, Text: input.Get("question").String(), Options: input.Get("options").Strings("")})
		default:
			calls = append(calls, tools.Call(id, tool, input))
		}
	}
	reply := transcript.Event{Kind: transcript.Reply, Text: markup.Paragraphs(texts), Phase: transcript.Preamble}
	if len(calls) == 0 {
		reply.Phase, reply.Ends = transcript.Final, true
	}
	return append([]transcript.Event{reply}, calls...)
}
