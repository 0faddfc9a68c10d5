package cursor

// A chat gives the order of its messages in one of three ways, by age:
//
//	conversation                 the messages themselves
//	fullConversationHeadersOnly  a header for each, {"bubbleId"}
//	headerLog                    how many chunks of such headers there are
//
// A seq is a position in that order. A row that no header names is left over from a
// turn that was edited. A message of type 1 is the person's. One of type 2 is a reply,
// reasoning or a tool call, by which of text, thinking and toolFormerData.name it has.

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

func readChat(ref transcript.Ref) (*transcript.Session, error) {
	ref.Agent = name
	var r chatReader
	err := view(ref.Path, chatTable, func(tx *sql.Tx) error {
		values, err := newValues(tx)
		if err != nil {
			return err
		}
		r = chatReader{values: values}
		err = r.read(ref)
		if err == nil && isBlocked(tx, ref.ID) {
			r.AwaitApproval()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	r.Dir = (&folderFinder{database: ref.Path}).of(r.listed)
	r.Title = r.OwnTitle(r.Title)
	return &transcript.Session{Header: r.Header, Events: r.Events, Damage: r.damage}, nil
}

type chatReader struct {
	listed
	agent.Log
	values values
	damage transcript.Damage
	seq    int // of the last message

	// A side chat begins with copies of its parent's messages.
	parent string
	begun  time.Time
}

func (r *chatReader) read(ref transcript.Ref) error {
	value, err := r.values.get(chatKey + ref.ID)
	if err != nil {
		return fmt.Errorf("the chat cannot be read: %w", err)
	}
	if value == nil {
		return errGone
	}
	chat, whole := jsonl.Salvage(value)
	r.listed = describe(ref, chat)
	if r.Subagent {
		return nil
	}
	if isSideChat(chat) {
		r.parent, r.begun = chat.Get("subagentInfo").Get("parentComposerId").String(), chat.Get("createdAt").Time()
	}
	if err := r.readMessages(chat); err != nil {
		return fmt.Errorf("the chat's messages cannot be read: %w", err)
	}
	if !whole {
		r.damage.Add(r.seq+1, "the chat's list of messages is not valid")
	}
	r.endWith(chat.Get("status").String())
	return nil
}

func (r *chatReader) readMessages(chat jsonl.Object) error {
	headers, log := chat.Get("fullConversationHeadersOnly"), chat.Get("headerLog").Object()
	chunks := log.Get("chunkCount").Int()
	if chunks == 0 || countOf(headers) >= max(1, log.Get("count").Int()) {
		if !hasItems(headers) {
			headers = chat.Get("conversation")
		}
		return r.readHeaders(headers, 0)
	}
	const mostMissing = 8 // after which the count is not to be believed
	for n, missing := 0, 0; n < chunks && missing < mostMissing; n++ {
		value, err := r.values.get(fmt.Sprintf("composerConvHeaders:%s:%06d", r.ID, n))
		if err != nil {
			return err
		}
		chunk, whole := jsonl.SalvageArray(value)
		if err := r.readHeaders(chunk, log.Get("count").Int()); err != nil {
			return err
		}
		if !whole {
			r.damage.Add(r.seq+1, "a part of the chat's list of messages is missing or not valid")
			missing++
		}
	}
	return nil
}

func countOf(array jsonl.Value) (n int) {
	for range array.Items() {
		n++
	}
	return n
}

// readHeaders reads the message of each header, up to the seq last unless that is 0.
func (r *chatReader) readHeaders(headers jsonl.Value, last int) error {
	for _, header := range headers.Records() {
		if last > 0 && r.seq == last {
			break
		}
		r.seq++
		id := header.Get("bubbleId").String()
		message, err := r.messageOf(id, header)
		if err != nil {
			return err
		}
		at := transcript.Event{Seq: r.seq, ID: id, Time: timeOf(message, header)}
		copied, err := r.isCopy(at)
		if err != nil {
			return err
		}
		events := eventsOf(message)
		switch {
		case message.Broken() || header.Broken():
			r.damage.Add(r.seq, "not a valid message")
		case !copied:
			r.add(at, events)
		}
	}
	return nil
}

// messageOf returns the row that a header names; an empty message where there is none.
func (r *chatReader) messageOf(id string, header jsonl.Object) (jsonl.Object, error) {
	if header.Has("text") || header.Has("toolFormerData") {
		return header, nil
	}
	value, err := r.values.get("bubbleId:" + r.ID + ":" + id)
	message, whole := jsonl.Parse(value)
	if len(value) > 0 && !whole {
		message.Reject()
	}
	return message, err
}

// timeOf finds a time on every message of 2026, and before that only on a turn's first reply.
func timeOf(message, header jsonl.Object) time.Time {
	return cmp.Or(message.Get("createdAt").Time(), header.Get("createdAt").Time(), message.Get("timingInfo").Get("clientRpcSendTime").Time())
}

func (r *chatReader) isCopy(message transcript.Event) (bool, error) {
	if r.parent == "" || len(r.Events) > 0 {
		return false, nil
	}
	// A chat's own first prompt can be stamped a moment before the chat is.
	if !message.Time.IsZero() && message.Time.Before(r.begun.Add(-time.Second)) {
		return true, nil
	}
	original, err := r.values.get("bubbleId:" + r.parent + ":" + message.ID)
	return original != nil, err
}

func (r *chatReader) add(at transcript.Event, events []transcript.Event) {
	for _, event := range events {
		if event.Kind == transcript.ToolCall || event.Kind == transcript.Form {
			r.Settle(transcript.Preamble)
		}
		r.Add(at, event)
	}
}

// endWith applies the chat's status, which speaks only of its last turn.
func (r *chatReader) endWith(status string) {
	switch {
	case !r.Working():
	case status == "aborted":
		r.Settle(transcript.Partial)
		r.Add(transcript.Event{Seq: r.seq}, transcript.Event{Kind: transcript.Interrupt})
	case status == "completed" && r.Events[len(r.Events)-1].Kind == transcript.Reply:
		r.End()
	}
}

func eventsOf(message jsonl.Object) (events []transcript.Event) {
	value := message.Get("text")
	if value.Exists() && !value.IsString() {
		message.Reject()
	}
	text := strings.TrimSpace(value.String())
	switch message.Get("type").Int() {
	case 1:
		return []transcript.Event{promptOf(text, message.Get("isSimulatedMsg").True())}
	case 2:
		return replyOf(text, message)
	}
	if text != "" {
		message.Reject()
	}
	return nil
}

func promptOf(text string, simulated bool) transcript.Event {
	switch {
	case runsPlan(text):
		return transcript.Event{Kind: transcript.Prompt}
	case simulated:
		return transcript.Event{Kind: transcript.Notification}
	}
	return transcript.Event{Kind: transcript.Prompt, Text: text}
}

func replyOf(text string, message jsonl.Object) (events []transcript.Event) {
	if text != "" && !message.Get("isThought").True() {
		events = append(events, transcript.Event{Kind: transcript.Reply, Text: text})
		if message.Get("turnDurationMs").Exists() {
			events[0].Phase, events[0].Ends = transcript.Final, true
		}
	}
	// Messages of 2025 have a toolFormerData with no name, and an "error" in it that means nothing.
	if call := message.Get("toolFormerData").Object(); call.Get("name").String() != "" {
		events = append(events, callOf(call)...)
	}
	if message.Get("errorDetails").IsObject() {
		events = append(events, transcript.Event{Kind: transcript.Failure})
	}
	return events
}
