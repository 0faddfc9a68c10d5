package cursor

// A line of a transcript is one of
//
//	{"role":"user"|"assistant","message":{"content":[{"type":"text","text"},{"type":"tool_use","name","input"}]}}
//	{"type":"turn_ended","status":"success"|"aborted"|"error"}
//
// It has no ids and no tool results, and its only times are in the text of newer prompts (text.go).
// Cursor sometimes writes the file again without the earlier turn_ended lines, which moves seqs.

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

// known reports whether only Cursor writes such a record.
func known(record jsonl.Record) bool {
	if record.Get("type").Is("turn_ended") {
		return record.Get("status").IsString()
	}
	return hasEnvelope(record.Object) && record.Get("message").Get("content").Exists()
}

// hasEnvelope reports whether a record has its role outside its message, where other clients have a type.
func hasEnvelope(record jsonl.Object) bool {
	role := record.Get("role")
	return (role.Is("user") || role.Is("assistant")) && !record.Has("type")
}

func transcriptHeader(ref transcript.Ref) transcript.Header {
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, disk.Stem(ref.Path))
	header := transcript.Header{Ref: ref, Subagent: filepath.Base(filepath.Dir(ref.Path)) == "subagents"}
	header.Dir, header.Title = aboutTranscript(ref)
	return header
}

func readTranscript(source agent.Source) (*transcript.Session, error) {
	if source.Stream != nil && sqlview.StartsDatabase(source.Stream.Head(100)) {
		return nil, errors.New("a database cannot be read from a stream: give its path")
	}
	var b transcriptBuilder
	session, err := source.ReadSession(known, func(record jsonl.Record) func(int) {
		l := decode(record)
		return func(seq int) { b.add(seq, l) }
	})
	if err != nil {
		return nil, err
	}
	session.Header = transcriptHeader(source.Ref)
	if !session.Subagent {
		session.Events, session.Title = b.Events, b.OwnTitle(session.Title)
	}
	return session, nil
}

// line is all that is needed of one.
type line struct {
	time    time.Time
	events  []transcript.Event
	wrapped bool // it is a prompt in the wrapper of typed text
	ends    bool
}

func decode(record jsonl.Record) line {
	if record.Get("type").Is("turn_ended") {
		return endOf(record)
	}
	if !hasEnvelope(record.Object) {
		role := record.Get("role")
		if unknown := role.Exists() && !role.Is("system") && !role.Is("tool"); unknown && !record.Has("type") {
			record.Reject()
		}
		return line{}
	}
	content := record.Get("message").Get("content")
	if !content.IsArray() && !content.IsString() {
		record.Reject()
	}
	texts := []string{content.String()}
	var calls []transcript.Event
	for item := range content.Items() {
		switch block := item.Object(); {
		case block.Get("type").Is("thinking"), block.Get("type").Is("reasoning"):
		case block.Has("text"):
			texts = append(texts, block.Get("text").String())
		case block.Get("name").Is("AskQuestion"), block.Get("name").Is("ask_question"):
			calls = append(calls, formOf("", block.Get("input"))...)
		case block.Get("type").Is("tool_use"):
			calls = append(calls, toolEvent("", block.Get("name"), block.Get("input")))
		}
	}
	text := markup.Paragraphs(texts)
	if record.Get("role").Is("user") {
		agent.CheckTyped(content)
		return sentOf(text)
	}
	reply := transcript.Event{Kind: transcript.Reply, Text: withoutReasoning(text, len(calls) > 0)}
	if len(calls) > 0 {
		reply.Phase = transcript.Preamble
	}
	return line{events: append([]transcript.Event{reply}, calls...)}
}

func endOf(record jsonl.Record) line {
	switch status := record.Get("status"); {
	case status.Is("aborted"), status.Is("error") && strings.Contains(record.Get("error").String(), "User aborted"):
		return line{ends: true, events: []transcript.Event{{Kind: transcript.Interrupt}}}
	case status.Is("error"):
		return line{ends: true, events: []transcript.Event{{Kind: transcript.Failure}}}
	}
	return line{ends: true}
}

type transcriptBuilder struct {
	agent.Log
	wraps    bool      // this client wraps what is typed, so text that is not wrapped is its own
	prompted time.Time // when the turn began, which is the only time that its replies can have
}

func (b *transcriptBuilder) add(seq int, l line) {
	at := transcript.Event{Seq: seq, Time: b.prompted}
	b.wraps = b.wraps || l.wrapped
	switch {
	case l.ends:
		if b.Working() { // or else the turn left no line but this
			b.Add(at, l.events...)
			b.End()
		}
		return
	case len(l.events) == 0, l.events[0].Kind == transcript.Prompt && b.wraps && !l.wrapped:
		return
	case l.events[0].Kind == transcript.Reply:
		b.goOn(at)
	}
	if l.events[0].Kind != transcript.Reply {
		b.prompted = l.time
	}
	at.Time = b.prompted
	b.Add(at, l.events...)
}

// goOn adds what must have happened for the assistant to write again, and has left no
// line: something woke it after its turn had ended, or its form was answered.
func (b *transcriptBuilder) goOn(at transcript.Event) {
	if len(b.Events) > 0 && !b.Working() {
		b.Add(at, transcript.Event{Kind: transcript.Notification})
		return
	}
	first := len(b.Events)
	for first > 0 && b.Events[first-1].Kind == transcript.Form {
		first--
	}
	for _, form := range b.Events[first:] {
		b.Events = append(b.Events, transcript.Event{Kind: transcript.Choice, Seq: form.Seq, Link: form.Link})
	}
}
