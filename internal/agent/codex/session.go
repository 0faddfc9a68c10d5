package codex

import (
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	ref := identified(source.Ref)
	b := builder{abandoned: abandonedFrom(ref), seen: map[recordKey]bool{}}
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		if r := decode(line); r != nil {
			return func(seq int) { b.add(seq, r) }
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	session.Header, session.Events = b.origin.header(ref), b.copies.own(b.Events, ref.Path, b.origin.parent)
	session.Parent = b.origin.parent
	session.Title = titleOf(homeOf(ref.Path), b.origin.thread)
	return session, nil
}

// builder turns records into events. It keeps what is needed to understand a later record.
type builder struct {
	agent.Log
	origin    origin
	abandoned int  // the first ordinal that a later file took back
	enveloped bool // an envelope has been seen, so a bare record can only be a piece of a cut line
	seen      map[recordKey]bool
	copies    copies
	turn      turnState
	goal      string // the latest objective
	prompts   []int  // the index of each prompt that has not been rolled back
}

// recordKey is the same for a record that was written twice. An id alone can repeat, since the model's provider chooses it.
type recordKey struct {
	id   string
	time int64
}

type turnState uint8

const (
	idle     turnState = iota // between turns; always, where a version does not record them
	started                   // nobody has spoken yet
	working                   // what is typed now steers the turn
	answered                  // the turn's answer is in, so what is typed now has waited for it
)

func (b *builder) add(seq int, r *record) {
	b.origin.learn(r.origin)
	b.enveloped = b.enveloped || !r.bare
	key := recordKey{r.at.ID, r.at.Time.UnixNano()}
	if b.origin.subagent || r.bare && b.enveloped || b.seen[key] {
		return
	}
	if key.id != "" {
		b.seen[key] = true
	}
	if r.turn != "" && b.origin.parent != "" {
		b.copies.note(r.turn, b.origin.thread, b.Events)
	}
	if b.repeatsGoal(r) {
		return
	}
	if r.invalid != "" {
		b.WithdrawForms(r.invalid + "/")
	}
	r.at.Seq = seq
	before := len(b.Events)
	for _, event := range r.events {
		b.addEvent(r.at, event)
	}
	if r.ordinal >= b.abandoned {
		transcript.Rewind(b.Events[before:])
	}
	switch {
	case r.starts:
		b.turn = started
	case r.ends:
		b.turn = idle
		b.End()
	case r.rollBack > 0 && len(b.prompts) > 0:
		kept := max(0, len(b.prompts)-r.rollBack)
		transcript.Rewind(b.Events[b.prompts[kept]:])
		b.prompts = b.prompts[:kept]
	}
}

// repeatsGoal reports whether a record says no more than one before it. A goal is recorded
// again on every change to its state, the assistant can set one itself, and some clients
// also record the /goal command as a message.
func (b *builder) repeatsGoal(r *record) bool {
	if r.goal != "" {
		known := r.goal == b.goal || b.turn == working
		b.goal = r.goal
		return known
	}
	isGoal := func(e transcript.Event) bool {
		return e.Kind == transcript.Prompt && strings.TrimPrefix(e.Text, "/goal ") == b.goal
	}
	return b.goal != "" && len(r.events) == 1 && isGoal(r.events[0]) && isGoal(b.Last())
}

func (b *builder) addEvent(at, event transcript.Event) {
	switch event.Kind {
	case transcript.Prompt:
		if b.turn == working {
			event.Kind = transcript.Steer
		} else {
			event.Queued = b.turn == answered
			b.prompts = append(b.prompts, len(b.Events))
		}
	case transcript.Notification:
		if b.turn != working { // a rollback counts an automation's turn too
			b.prompts = append(b.prompts, len(b.Events))
		}
	case transcript.Reply, transcript.ToolCall, transcript.Form:
		byGoal := b.goal != "" && b.Last().Text == b.goal
		if b.turn == started && !byGoal { // by a subagent's report, a review, or a goal that goes on
			b.Add(at, transcript.Event{Kind: transcript.Notification})
		}
	}
	b.Add(at, event)
	switch {
	case b.turn == idle:
	case event.Phase == transcript.Final:
		b.turn = answered
	default:
		b.turn = working
	}
}
