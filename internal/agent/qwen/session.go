package qwen

import (
	"cmp"
	"maps"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	b := builder{eventsAfter: map[string]int{}, headers: map[string]string{}}
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		if line.Doubtful && !line.Has("uuid") {
			return nil
		}
		r := decode(line)
		return func(seq int) { b.add(seq, r) }
	})
	if err != nil {
		return nil, err
	}
	b.keepFailure()
	session.Header, session.Events = b.origin.header(source.Ref), b.Events
	session.Title, session.Name, session.Branch = b.title, b.name, agent.Branch(b.branch)
	return session, nil
}

// builder turns records into events. It holds what one record cannot tell alone.
type builder struct {
	agent.Log
	origin              origin
	title, name, branch string
	eventsAfter         map[string]int    // by record id, how many events there were once it had been read
	headers             map[string]string // of every record
	failure             transcript.Event  // an API error that no reply has followed yet
}

func (b *builder) add(seq int, r record) {
	b.origin = cmp.Or(b.origin, r.origin)
	if _, again := b.eventsAfter[r.at.ID]; again || r.origin.subagent {
		return
	}
	r.at.Seq = seq
	b.title, b.name, b.branch = cmp.Or(r.title, b.title), cmp.Or(r.name, b.name), cmp.Or(r.branch, b.branch)
	switch {
	case r.failed && b.Working(): // between turns the client makes requests of its own, as for a title
		b.failure = r.at
	case r.rewinds:
		b.keepFailure()
		b.rewindTo(r.parent)
	case r.refused != "":
		b.WithdrawForms(formLink(r.refused, ""))
	case len(r.events) > 0 && r.events[0].Kind == transcript.Prompt:
		b.keepFailure()
	case len(r.events) > 0:
		b.failure = transcript.Event{}
	}
	maps.Copy(b.headers, r.headers)
	for _, event := range r.events {
		event.Link = cmp.Or(b.headers[event.Link], event.Link)
		b.Add(r.at, event)
	}
	if r.at.ID != "" {
		b.eventsAfter[r.at.ID] = len(b.Events)
	}
}

func (b *builder) keepFailure() {
	if b.failure.Seq > 0 {
		b.Add(b.failure, transcript.Event{Kind: transcript.Failure})
		b.eventsAfter[b.failure.ID] = len(b.Events)
	}
	b.failure = transcript.Event{}
}

// rewindTo takes back all that follows a record; for "", the whole conversation.
func (b *builder) rewindTo(id string) {
	if kept, found := b.eventsAfter[id]; found || id == "" {
		transcript.Rewind(b.Events[kept:])
	}
}
