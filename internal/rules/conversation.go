package rules

import (
	"sort"

	"archie/internal/transcript"
)

// conversation is a session's events, with the links between them worked out once.
type conversation struct {
	events   []transcript.Event
	messages []*message
	working  []*message // those that tool calls follow
	next     []int      // by event: the first message at or after it
	turnEnd  []int      // by event: the person's next turn, which ends a scan

	notices map[string]int               // the last notification for each tool call
	choices map[string]*transcript.Event // the choice for each form
}

func newConversation(events []transcript.Event) *conversation {
	c := &conversation{
		events: events, next: make([]int, len(events)+1), turnEnd: make([]int, len(events)),
		notices: map[string]int{}, choices: map[string]*transcript.Event{},
	}
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == transcript.Reply:
			m := &message{Event: e, index: i, closes: closes(events[i:])}
			if c.messages = append(c.messages, m); !m.closes {
				c.working = append(c.working, m)
			}
		case e.Kind == transcript.Notification && e.Link != "":
			c.notices[e.Link] = i
		case e.Kind == transcript.Choice:
			c.choices[e.Link] = e
		}
		c.next[i+1] = len(c.messages)
	}
	for i, end := len(events)-1, len(events); i >= 0; i-- {
		if c.turnEnd[i] = end; events[i].Kind == transcript.Prompt && !c.joins(i) {
			end = i
		}
	}
	return c
}

// joins reports whether an event is a prompt queued right behind another: they share the one reply.
func (c *conversation) joins(i int) bool {
	return 0 < i && i < len(c.events) && c.events[i].Kind == transcript.Prompt && c.events[i].Queued && c.events[i-1].Kind == transcript.Prompt
}

// messageBefore returns the last message before an event, or nil.
func (c *conversation) messageBefore(at int) *message {
	if c.next[at] == 0 {
		return nil
	}
	return c.messages[c.next[at]-1]
}

// closingAfter returns the first closing message between an event and the person's next turn, or nil.
func (c *conversation) closingAfter(at int) *message {
	for _, m := range c.messages[c.next[at]:c.next[c.turnEnd[at]]] {
		if m.closes {
			return m
		}
	}
	return nil
}

// aftermath is what followed a person's words, up to the message that closes the work on them.
type aftermath struct {
	working []*message        // the messages that tool calls follow
	closing *message          // nil where the turn ended without one
	late    *message          // else the reply to a background task's notification, in a later turn
	form    *transcript.Event // an unanswered form that the turn ended on
	reason  Reason            // how the turn ended, where it had no closing message
}

func (c *conversation) after(at int) *aftermath {
	first := sort.Search(len(c.working), func(n int) bool { return c.working[n].index > at })
	a := &aftermath{working: c.working[first:first], reason: Silence}
	awaited := -1 // the notification of a task that was started meanwhile
	for i := at + 1; i < c.turnEnd[at]; i++ {
		switch e := &c.events[i]; e.Kind {
		case transcript.ToolCall:
			awaited, a.form = max(awaited, c.notices[e.Link]), nil
		case transcript.Form:
			if a.form == nil && c.choices[e.Link] == nil {
				a.form = e
			}
		case transcript.Interrupt:
			a.reason = Interrupted
		case transcript.Failure:
			a.reason = Error
		case transcript.Reply:
			m := c.messages[c.next[i]]
			a.form, a.reason = nil, OnlyNarration
			if !m.closes {
				a.working = a.working[:len(a.working)+1]
			} else if !c.putsOff(m, awaited) {
				a.closing = m
				return a
			}
		}
	}
	if awaited >= c.turnEnd[at] && (a.reason == OnlyNarration || a.reason == Silence) {
		if m := c.closingAfter(awaited); m != nil && !c.putsOff(m, -1) {
			a.late = m
		}
	}
	return a
}

// putsOff reports whether the assistant stopped without answering. A short
// message does that, in any language, when a task is still running whose
// notification then gets a fuller reply.
//
//	yes  "The tests are running; I'll report back."   "Give me a moment."
//	no   "Port 3000."   "Yes, and it is still running."
func (c *conversation) putsOff(m *message, awaited int) bool {
	const remark, note, briefing = 100, 200, 400 // sizes
	g := m.says()
	if g.verdict || g.handsBack {
		return false
	}
	if awaited > m.index {
		later := c.closingAfter(awaited)
		if later != nil && (g.promises && g.size < briefing || g.size < min(note, later.says().size)) {
			return true
		}
	}
	return g.promises && g.size < remark && (g.announces || awaited > m.index) || g.announces && g.size == 0
}
