package rules

import (
	"sort"

	"archie/internal/transcript"
)

// conversation is a session's turns, with the links between them worked out once.
type conversation struct {
	turns     []transcript.Turn
	questions *questionFinder
	notices   map[string]position          // the last notification for each tool call
	choices   map[string]*transcript.Event // the choice for each form
}

// position is an event's turn, and its place in that turn's events.
type position struct{ turn, at int }

func (p position) after(q position) bool { return p.turn > q.turn || p.turn == q.turn && p.at > q.at }

func newConversation(turns []transcript.Turn) *conversation {
	c := &conversation{turns, newQuestionFinder(turns), map[string]position{}, map[string]*transcript.Event{}}
	for n := range turns {
		for at := range turns[n].Events {
			switch e := &turns[n].Events[at]; {
			case e.Kind == transcript.Notification && e.Link != "":
				c.notices[e.Link] = position{n, at}
			case e.Kind == transcript.Choice:
				c.choices[e.Link] = e
			}
		}
	}
	return c
}

// turn is a turn whose messages are being weighed.
type turn struct {
	*transcript.Turn
	*conversation
	number   int
	messages map[int]*message // by position
	working  []*message       // those that tool calls follow
}

func (c *conversation) turn(n int) *turn {
	t := &turn{Turn: &c.turns[n], conversation: c, number: n, messages: map[int]*message{}}
	for _, at := range t.Messages {
		m := &message{Event: &t.Events[at], index: at, closes: t.Closes(at)}
		t.messages[at] = m
		if !m.closes {
			t.working = append(t.working, m)
		}
	}
	return t
}

// closingAfter returns the first closing message between an event and the end of its turn, or nil.
func (c *conversation) closingAfter(p position) *message {
	t := &c.turns[p.turn]
	for _, at := range t.Messages[sort.SearchInts(t.Messages, p.at):] {
		if t.Closes(at) {
			return &message{Event: &t.Events[at], index: at, closes: true}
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

func (c *turn) after(at int) *aftermath {
	first := sort.Search(len(c.working), func(n int) bool { return c.working[n].index > at })
	a := &aftermath{working: c.working[first:first], reason: Silence}
	var awaited position // the notification of a task that was started meanwhile
	for i := at + 1; i < len(c.Events); i++ {
		switch e := &c.Events[i]; e.Kind {
		case transcript.ToolCall:
			a.form = nil
			if notice := c.notices[e.Link]; notice.after(awaited) {
				awaited = notice
			}
		case transcript.Form:
			if a.form == nil && c.choices[e.Link] == nil {
				a.form = e
			}
		case transcript.Interrupt:
			a.reason = Interrupted
		case transcript.Failure:
			a.reason = Error
		case transcript.Reply:
			m := c.messages[i]
			a.form, a.reason = nil, OnlyNarration
			if !m.closes {
				a.working = a.working[:len(a.working)+1]
			} else if !c.putsOff(m, awaited) {
				a.closing = m
				return a
			}
		}
	}
	if awaited.turn > c.number && (a.reason == OnlyNarration || a.reason == Silence) {
		if m := c.closingAfter(awaited); m != nil && !c.putsOff(m, position{}) {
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
func (c *turn) putsOff(m *message, awaited position) bool {
	const remark, note, briefing = 100, 200, 400 // sizes
	g := m.says()
	if g.verdict || g.handsBack {
		return false
	}
	if awaited.after(position{c.number, m.index}) {
		later := c.closingAfter(awaited)
		if later != nil && (g.promises && g.size < briefing || g.size < min(note, later.says().size)) {
			return true
		}
	}
	return g.promises && g.size < remark && (g.announces || awaited.after(position{c.number, m.index})) || g.announces && g.size == 0
}
