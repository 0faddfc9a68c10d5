package transcript

import (
	"slices"
	"strings"
)

// Turn is a prompt and all that follows it until the next. Prompts that were
// queued back to back share one turn, since they get one reply. What comes
// before a session's first prompt is a turn that has none.
type Turn struct {
	Events []Event // a part of the session's

	// Positions in Events:
	Prompts  []int
	Steers   []int // what was typed mid-turn, a Choice in the person's own words included
	Messages []int // each Reply

	End  End
	last bool // of its session
}

// End is how a turn ended.
type End uint8

// The ways in which a turn ends. Only a session's last turn can be Running.
const (
	Running     End = iota // nothing has ended it, though its client may be gone
	Done                   // the assistant stopped, or the next prompt came
	Interrupted            // the person stopped it
	Failed                 // an error stopped it
)

// Turns divides the session's events.
func (s *Session) Turns() (turns []Turn) {
	start := 0
	for i := 1; i <= len(s.Events); i++ {
		last := i == len(s.Events)
		if !last && !StartsTurn(s.Events, i) {
			continue
		}
		turns = append(turns, newTurn(s.Events[start:i], last))
		start = i
	}
	return turns
}

// StartsTurn reports whether one of some events is a prompt that was not queued behind another.
func StartsTurn(events []Event, at int) bool {
	queuedBehind := events[at].Queued && at > 0 && events[at-1].Kind == Prompt
	return events[at].Kind == Prompt && !queuedBehind
}

func newTurn(events []Event, last bool) Turn {
	t := Turn{Events: events, last: last}
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == Prompt:
			t.Prompts = append(t.Prompts, i)
		case e.Typed():
			t.Steers = append(t.Steers, i)
		case e.Kind == Reply:
			t.Messages = append(t.Messages, i)
		}
		t.End = t.endAfter(i)
	}
	if t.End == Running && !last {
		t.End = Done
	}
	return t
}

// endAfter returns how the turn would have ended if this event were its last.
func (t *Turn) endAfter(at int) End {
	switch e := &t.Events[at]; {
	case e.Kind == Interrupt:
		return Interrupted
	case e.Kind == Failure:
		return Failed
	case e.Ends, e.Kind == Reply && t.Closes(at):
		return Done
	case e.Kind == Notification, e.Kind == Schedule:
		return t.End // the assistant need not act on either
	}
	return Running
}

// Closes reports whether the assistant stops after a message, and does not go on to a tool call.
func (t *Turn) Closes(message int) bool {
	reply := &t.Events[message]
	switch {
	case reply.Phase != Unmarked:
		return reply.Phase == Final
	case message == len(t.Events)-1:
		return !t.last || !strings.HasSuffix(strings.TrimSpace(reply.Text), ":") // or the call is still being written
	}
	next := t.Events[message+1].Kind
	return next == Steer || next == Notification || next == Failure
}

// LastCall returns the tool call that a turn which did not end was on: the first that waits
// for an approval, or else for its result, or else the last. It is nil where the turn called no tool.
func (t *Turn) LastCall() *Event {
	if at := slices.IndexFunc(t.Events, func(e Event) bool { return e.Pending }); at >= 0 {
		return &t.Events[at]
	}
	if at := slices.IndexFunc(t.Events, func(e Event) bool { return e.Running }); at >= 0 {
		return &t.Events[at]
	}
	for at := range slices.Backward(t.Events) {
		if t.Events[at].Kind == ToolCall {
			return &t.Events[at]
		}
	}
	return nil
}
