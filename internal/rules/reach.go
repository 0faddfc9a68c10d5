package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// A turn can have thousands of messages, and as many questions typed into it. Each
// question reaches only a few of them, so the work on a turn is linear.

// position is an event's turn, and its place among that turn's events.
type position struct{ turn, at int }

func (p position) after(q position) bool { return p.turn > q.turn || p.turn == q.turn && p.at > q.at }

// landmarks are the positions in a turn that questions look ahead to.
type landmarks struct {
	*transcript.Turn
	number  int
	stops   []int      // the messages that the assistant stops on
	notable []int      // those, the ones before a form, and the long ones
	halts   []int      // where it was stopped, and nobody took it up again
	awaited []position // by event: the last notification of the tasks that were started before it
	form    int        // the unanswered form that the turn ends on, or 0
}

func (c *conversation) findLandmarks(number int) *landmarks {
	t := &c.turns[number]
	l := &landmarks{Turn: t, number: number, awaited: make([]position, len(t.Events)+1)}
	for at := range t.Events {
		l.awaited[at+1] = l.awaited[at]
		switch e := &t.Events[at]; e.Kind {
		case transcript.ToolCall:
			l.form = 0
			if notice := c.notices[e.Link]; notice.after(l.awaited[at]) {
				l.awaited[at+1] = notice
			}
		case transcript.Form:
			if l.form == 0 && c.choices[e.Link] == nil {
				l.form = at
			}
		case transcript.Interrupt, transcript.Failure:
			if halts(t.Events[at:]) {
				l.halts = append(l.halts, at)
			}
		case transcript.Reply:
			l.form = 0
			if t.Closes(at) {
				l.stops = append(l.stops, at)
			}
			if t.Closes(at) || beforeForm(t, at) || len(e.Text) >= limits.briefing {
				l.notable = append(l.notable, at)
			}
		}
	}
	return l
}

// halts reports whether what follows an interruption or a failure is new business, such as a
// timer's. It is not where the person types, a task reports, or the client tries again.
func halts(from []transcript.Event) bool {
	if len(from) == 1 {
		return true
	}
	next := &from[1]
	if next.Kind == transcript.Notification {
		return next.Link == ""
	}
	return from[0].Kind == transcript.Interrupt && next.Kind == transcript.Reply
}

// following returns the positions in a sorted list that come after one, up to a limit.
func following(positions []int, at, limit int) []int {
	first, _ := slices.BinarySearch(positions, at+1)
	return positions[first:min(len(positions), first+limit)]
}

// candidate is a message that could answer what was typed, and how it stands to that.
type candidate struct {
	*message
	route     route
	stops     int  // how many messages before it the assistant stopped on
	said      int  // the most that a message before it states
	putsOff   bool // it leaves the answer for later
	woken     bool // it does not follow straight on from the message before
	overtaken bool // the person typed something else first
	cut       bool // the assistant never stops on an answer, here or later in the turn
	guessed   bool // it may be narration, and is weighed because the turn may end on a mere "Done."
}

func (c *candidate) closing() bool { return c.closes && !c.putsOff && c.stops == 0 }

// substance is how much a message states. What the assistant stops on is never a mere note, though it is only "3000."
func (c *candidate) substance(q *query) int {
	if c.closing() && !c.mayOnlySayDone(q) {
		return max(c.size, limits.remark)
	}
	return c.size
}

// route is how a message comes to be weighed for a question.
type route uint8

// The routes past a question's own turn are taken only where that turn did not stop on an answer.
const (
	sameTurn route = iota
	notified       // the message reports on a task that the turn left running
	resumed        // the next prompt was "continue"
	resent         // the next prompt asked the same again
	amended        // the next prompt was too short to stand by itself
	joined         // it was a further short question, and came before the assistant had begun
)

// candidates returns the messages to weigh for what was typed at a position:
// the next few, the next few that are notable, and the one that the assistant stops on, however far off.
func (w *weighing) candidates(turn *landmarks, at int, via route) (found []candidate) {
	near := following(turn.Messages, at, limits.reach)
	if len(near) == 0 {
		return nil
	}
	far := following(turn.notable, near[len(near)-1], limits.reach)
	if stop := following(turn.stops, at, 1); lastOf(stop) > max(lastOf(near), lastOf(far)) {
		far = slices.Concat(far, stop)
	}
	steer, halt := following(turn.Steers, at, 1), following(turn.halts, at, 1)
	stops, said := 0, 0
	for _, n := range slices.Concat(near, far) {
		if len(halt) > 0 && halt[0] < n {
			break
		}
		m := w.message(position{turn.number, n})
		c := candidate{message: m, route: via, stops: stops, said: said}
		c.putsOff = w.putsOff(m, turn.awaited[n])
		c.woken = turn.Events[n-1].Kind != transcript.Reply
		c.overtaken = len(steer) > 0 && steer[0] < n
		found = append(found, c)
		said = max(said, m.size)
		if m.closes && !c.putsOff {
			stops++
		}
		if stops == limits.stops || m.closes && m.size >= limits.plenty {
			break
		}
	}
	for i := range found {
		found[i].cut = stops == 0
	}
	return found
}

// putsOff reports whether a message leaves the answer for later. A short closing
// message does that, in any language, when a task is still running whose
// notification then gets a fuller reply.
//
//	yes  "The tests are running; I'll report back."   "Give me a moment."
//	no   "Port 3000."   "Yes, and it is still running."   "I'll go with Redis."
func (w *weighing) putsOff(m *message, awaited position) bool {
	if m.verdict || m.size >= limits.briefing || endsAsking(m.Text) {
		return false
	}
	promises := lang.Promises.In(m.folded)
	if !m.closes {
		return promises
	}
	if later := w.stopAfter(awaited); later != nil && awaited.after(m.position) {
		return promises || lang.Underway.In(m.folded) || m.size < min(limits.note, later.size)
	}
	willLook := m.looksOn && !lang.Requests.In(m.folded) // "Let's read the logs." is advice
	return promises && m.size < limits.remark || m.size == 0 && (willLook || pureFiller(m.Text))
}

// stopAfter returns the message that the assistant next stops on in a notification's turn, or nil.
func (w *weighing) stopAfter(notice position) *message {
	if notice == (position{}) {
		return nil
	}
	for _, at := range following(w.landmarks[notice.turn]().stops, notice.at, 1) {
		return w.message(position{notice.turn, at})
	}
	return nil
}

// laterCandidates returns the messages of later turns that could answer a question.
func (w *weighing) laterCandidates(q *question) (found []candidate) {
	if notice := w.turn.awaited[len(w.turn.Events)]; notice.turn > w.turn.number && w.turn.End == transcript.Done {
		if m := w.stopAfter(notice); m != nil {
			return []candidate{{message: m, route: notified, putsOff: w.putsOff(m, position{})}}
		}
	}
	// A question that is sent again can be cut short again.
	for n := w.turn.number + 1; n < len(w.turns) && n <= w.turn.number+limits.stops; n++ {
		next := w.landmarks[n]()
		via, ok := w.routeBy(&next.Events[0], q)
		// The assistant does not see what was rewound, unless it is sent again. With no terms, there is no telling.
		dropped := q.Event.Rewound && !next.Events[0].Rewound && via != resent && len(q.terms) > 0
		if !ok || dropped {
			break
		}
		// A reply with no word of the first of two questions is to the second alone, if the first was stopped or it opens with "Yes".
		forSecondOnly := func(c candidate) bool {
			return via == joined && (w.turn.End != transcript.Done || c.verdict) && q.shareIn(c.folded) == 0
		}
		found = append(found, slices.DeleteFunc(w.candidates(next, 0, via), forSecondOnly)...)
		cutAgain := len(next.stops) == 0 && next.form == 0
		if !cutAgain || via == amended || via == joined {
			break
		}
	}
	return found
}

// routeBy tells whether the prompt after a turn that was cut short leaves its question standing.
//
//	yes  "Continue."   the question again, in much the same words   "I mean on staging."
//	no   a long prompt; "How old is the cache?" in place of "How big is the cache?"
func (w *weighing) routeBy(prompt *transcript.Event, q *question) (via route, ok bool) {
	if _, lookup := transcript.Lookup(prompt.Text); lookup {
		return via, false
	}
	text := lang.Fold(strings.TrimSpace(prose.Head(prompt.Text, limits.plenty)))
	switch {
	case lang.Resumptions.Opens(text), prose.Size(text) <= limits.clause && lang.Resumptions.In(text):
		return resumed, true
	case prompt.Text == q.Event.Text, strings.Contains(text, lang.Fold(q.Text())), len(q.terms) >= limits.terms && q.shareIn(text) >= limits.repeats:
		return resent, true
	}
	if HasQuestionMark(text) && !slices.ContainsFunc(w.turn.Events, byAssistant) {
		return joined, prose.Size(text) <= limits.remark && q.shareIn(text) < limits.echoes
	}
	return amended, prose.Size(text) <= limits.remark
}

func byAssistant(e transcript.Event) bool {
	return e.Kind == transcript.Reply || e.Kind == transcript.ToolCall
}
