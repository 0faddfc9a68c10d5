package copilot

import (
	"cmp"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	b := builder{seen: map[string]bool{}, calls: map[string]string{}, requests: map[string]string{}}
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		if r := decode(line); r != nil {
			return func(seq int) { b.add(seq, r) }
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	b.markPending()
	session.Header, session.Events = b.origin.header(source.Ref), b.Events
	workspace := workspaceOf(source.Path)
	session.Branch = agent.Branch(cmp.Or(b.branch, workspace["branch"]))
	if workspace["user_named"] == "true" {
		session.Name = workspace["name"]
	} else {
		session.Title = b.OwnTitle(workspace["name"])
	}
	return session, nil
}

// builder turns records into events. It keeps what is needed to understand a later record.
type builder struct {
	agent.Log
	origin   origin
	branch   string
	requests map[string]string // the call of each request for an approval that is not decided
	seen     map[string]bool   // record ids
	calls    map[string]string // the latest call with each description, by which a notification names it

	block      *stopHook // the hook's answer that keeps the assistant going, if it did
	lastQueued int       // 1 + the index of the prompt that came from the queue since the assistant last stopped
}

func (b *builder) add(seq int, r *record) {
	b.origin = cmp.Or(b.origin, r.origin)
	if b.seen[r.at.ID] {
		return
	}
	if r.at.ID != "" {
		b.seen[r.at.ID] = true
	}
	r.at.Seq = seq
	b.branch = cmp.Or(r.branch, b.branch)
	b.addPermission(r.permission)
	if r.stop != nil {
		b.addStop(*r.stop)
	}
	for _, event := range r.events {
		switch description := event.Text; {
		case event.Queued:
			event = b.queued(event)
		case event.Link == summaryLink && b.Last().Link == summaryLink:
			b.Events = b.Events[:len(b.Events)-1] // the call's summary, which this record repeats
		case description == "":
		case event.Kind == transcript.ToolCall:
			event.Text, b.calls[description] = "", event.Link
		case event.Kind == transcript.Notification:
			event.Text, event.Link = "", b.calls[description]
		}
		b.Add(r.at, event)
	}
}

func (b *builder) addPermission(p permission) {
	switch {
	case p.allLapse:
		clear(b.requests)
	case p.decided:
		delete(b.requests, p.request)
	case p.request != "":
		b.requests[p.request] = p.call
	}
}

// markPending marks the calls that wait for an approval. A subagent's call has no event, so the last stands for it.
func (b *builder) markPending() {
	waiting := map[string]bool{}
	for _, call := range b.requests {
		waiting[call] = true
	}
	for i := range b.Events {
		if e := &b.Events[i]; e.Kind == transcript.ToolCall && waiting[e.Link] {
			e.Pending = true
			delete(waiting, e.Link)
		}
	}
	if len(waiting) > 0 {
		b.AwaitApproval()
	}
}

// addStop follows the hook that runs when the assistant stops. Where it blocks, its reason
// is recorded as if the person had queued it. The hook's output gives that away, where it
// is recorded; otherwise the next stop does, by saying that a hook had kept the turn going.
func (b *builder) addStop(hook stopHook) {
	if hook.blocks {
		b.block = &hook
		return
	}
	if hook.prolonged && b.lastQueued > 0 {
		e := &b.Events[b.lastQueued-1]
		*e = transcript.Event{Seq: e.Seq, Time: e.Time, ID: e.ID, Kind: transcript.Notification}
	}
	b.block, b.lastQueued = nil, 0
	b.End()
}

// queued returns a prompt from the queue, or a Notification in its place where it is a hook's reason.
func (b *builder) queued(prompt transcript.Event) transcript.Event {
	if b.block == nil {
		b.lastQueued = len(b.Events) + 1
	} else if strings.Contains(prompt.Text, b.block.reason) && !b.block.delivered {
		b.block.delivered = true
		return transcript.Event{Kind: transcript.Notification}
	}
	return prompt
}
