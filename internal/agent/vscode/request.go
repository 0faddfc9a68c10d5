package vscode

// A request is {"message":{"text"},"timestamp","response":[…],"modelState":{"value","completedAt"},"result"}.
// Its response is in parts (response.go). Files of 2025 have isCanceled in place of modelState.

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// The values of modelState, but for 1, which is done.
const (
	running   = "0"
	cancelled = "2"
	failed    = "3"
	waiting   = "4" // for the person
)

func promptSeq(position int) int { return 2*position - 1 }

// builder turns requests into events.
type builder struct {
	agent.Log
	yielded time.Time // when the last response stopped straight after a tool call
}

func (b *builder) add(position int, request jsonl.Object) {
	sent, state := request.Get("timestamp").Time(), request.Get("modelState").Object()
	completed := state.Get("completedAt").Time()
	opening := b.opening(request, sent)
	r := responseOf(request.Get("response"))
	r.finish(state.Get("value").Literal(), request)
	at := transcript.Event{Seq: promptSeq(position), Time: sent, ID: request.Get("requestId").String()}
	answeredAt := transcript.Event{Seq: at.Seq + 1, Time: cmp.Or(completed, sent), ID: request.Get("responseId").String()}
	if request.Broken() {
		return
	}
	carriesOn := len(opening) == 0 || opening[0].Kind == transcript.Steer
	if carriesOn && len(b.Events) > 0 {
		b.Events[len(b.Events)-1].Ends = false
	}
	b.Add(at, opening...)
	for _, event := range r.events {
		event.First = sent // a response gets its own time only once it is complete, and ids must not change then
		b.Add(answeredAt, event)
	}
	if r.over {
		b.End()
	}
	b.yielded = time.Time{}
	if r.yields {
		b.yielded = completed
	}
}

// handOver is how soon steering is sent once the response before it has yielded. Nothing else marks it.
const handOver = time.Second

// opening returns what started a request. A button carries on the turn before, and so is nothing.
func (b *builder) opening(request jsonl.Object, sent time.Time) []transcript.Event {
	switch {
	case request.Get("confirmation").Exists():
		return nil
	case request.Get("isSystemInitiated").True():
		return []transcript.Event{{Kind: transcript.Notification}}
	}
	message := request.Get("message")
	if !message.IsString() && !message.Get("text").IsString() {
		request.Reject()
	}
	event := transcript.Event{Kind: transcript.Prompt, Text: typed(message)}
	if !b.yielded.IsZero() && sent.Sub(b.yielded).Abs() < handOver {
		event.Kind = transcript.Steer
	}
	return []transcript.Event{event}
}

// typed returns a prompt without the participant and the command that it is sent to:
// "why is it slow" for "@workspace /explain why is it slow". "/tmp is full" stays,
// where the message's parts say that it starts with plain text.
func typed(message jsonl.Value) string {
	text := strings.TrimSpace(cmp.Or(message.String(), message.Get("text").String()))
	plain := ""
	for part := range message.Get("parts").Items() {
		if part.Get("kind").Is("text") {
			plain = cmp.Or(plain, strings.TrimSpace(part.Get("text").String()))
		}
	}
	for _, mark := range []string{"@", "/"} {
		rest, marked := strings.CutPrefix(text, mark)
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || r == '-' || r == '_' })
		_, isLookup := transcript.Lookup(text)
		if marked && strings.HasPrefix(rest, " ") && !strings.HasPrefix(plain, mark) && !isLookup {
			text = strings.TrimSpace(rest)
		}
	}
	return text
}

// finish adds the last of a response's text, and how it ended.
func (r *response) finish(state string, request jsonl.Object) {
	switch {
	case state == cancelled, request.Get("isCanceled").True():
		r.addText(transcript.Partial)
		r.events = append(r.events, transcript.Event{Kind: transcript.Interrupt})
	case state == failed, request.Get("result").Get("errorDetails").Exists():
		r.addText(transcript.Partial)
		r.events = append(r.events, transcript.Event{Kind: transcript.Failure})
	case state == running:
		r.addText(transcript.Partial)
	case state == waiting:
		r.addText(transcript.Unmarked)
		if n := len(r.events); n > 0 && r.events[n-1].Kind == transcript.ToolCall {
			r.events[n-1].Pending = true
		}
	default:
		r.addText(transcript.Final)
		r.over = state != "" || len(r.events) > 0
		r.yields = r.afterTool
	}
}
