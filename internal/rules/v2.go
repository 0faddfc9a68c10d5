package rules

import (
	"slices"
	"sync"

	"archie/internal/parallel"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// regex_v2 weighs, for each question, each place that could answer it, and takes the likeliest.
//
//	questions.go  finds the questions, and query.go what to look for
//	reach.go      picks the messages to weigh, and certain.go drops those that cannot answer
//	message.go    reads what each states, and outline.go its passages
//	signals.go    says what speaks for a place, and weights.go how much
//	weigh.go      adds that up, and quote.go cuts the answer out
//
// The rules below name the kind of place that won.
const (
	// RuleClosingMessage is the message that the assistant stops on: "Port 3000."
	RuleClosingMessage Rule = "closing_message"
	// RuleEarlyAnswer is a message before more work or a form: "No, it is read once. Let me make it reload."
	RuleEarlyAnswer Rule = "early_answer"
	// RuleBeforeTheCut is such a message in a turn that never stops on an answer.
	RuleBeforeTheCut Rule = "before_the_cut"
	// RuleSecondReply is a message after the assistant had stopped once: a hook or a notification made it go on.
	RuleSecondReply Rule = "second_reply"
	// RuleLateAnswer is the reply, turns later, to the notification of the task that the question waited on.
	RuleLateAnswer Rule = "late_answer"
	// RuleNextTurn is a message after "continue", or after the prompt was sent again or added to.
	RuleNextTurn Rule = "next_turn"
	// RuleQuestionForm lists each question that the assistant put in a form, and
	// hands a question back where its turn ends on one that has no choice.
	RuleQuestionForm Rule = "question_form"
	// RuleNoAnswer is what is left when no place answers.
	RuleNoAnswer Rule = "no_answer"
)

func findV2(session *transcript.Session) []Ask {
	c := newConversation(session.Turns())
	found := make([][]Ask, len(c.turns))
	parallel.Each(len(c.turns), func(n int) { found[n] = c.asksIn(n) })
	if last := len(c.turns) - 1; last >= 0 && c.turns[last].End == transcript.Running {
		markWorking(found[last], session)
	}
	return slices.Concat(found...)
}

// markWorking dates the asks of a running turn that have no reply.
func markWorking(running []Ask, session *transcript.Session) {
	for i := range running {
		if running[i].Status == NoReply {
			running[i].Working = lastRecordOf(session)
		}
	}
}

// conversation is a session's turns, with the links between them. It is safe for concurrent use.
type conversation struct {
	turns     []transcript.Turn
	questions *questionFinder
	landmarks []func() *landmarks          // by turn, found on first use
	notices   map[string]position          // the last notification for each tool call
	choices   map[string]*transcript.Event // the choice for each form
}

func newConversation(turns []transcript.Turn) *conversation {
	c := &conversation{turns: turns, questions: newQuestionFinder(turns), notices: map[string]position{}, choices: map[string]*transcript.Event{}}
	for n := range turns {
		c.landmarks = append(c.landmarks, sync.OnceValue(func() *landmarks { return c.findLandmarks(n) }))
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

// asksIn returns the asks of one turn, in the order in which they were put.
func (c *conversation) asksIn(turn int) (found []Ask) {
	for _, e := range conversationEvents(c.turns[turn].Events) {
		if e.Kind == transcript.Form {
			found = append(found, formAsk(e, c.choices[e.Link]))
		}
	}
	w := c.weighing(turn)
	for _, q := range w.queries {
		found = append(found, w.ask(q, fittedRanker, fittedRanker.judge(w.placesFor(q))))
	}
	return found
}

func formAsk(form, choice *transcript.Event) Ask {
	if choice == nil {
		return Ask{Question: Whole(form), State: State{Status: Flagged, Reason: QuestionForm, Rule: RuleQuestionForm}}
	}
	return Ask{Question: Whole(form), Reply: Whole(choice), State: State{Status: Answered, Rule: RuleQuestionForm}}
}

// weighing is the work on one turn's questions. It reads each message once, and only if a question reaches it.
type weighing struct {
	*conversation
	turn    *landmarks // nil where there is no question
	queries []*query
	wanted  *prose.TermSet // their terms
	read    map[position]*message
}

func (c *conversation) weighing(turn int) *weighing {
	w, t := &weighing{conversation: c}, &c.turns[turn]
	for at, e := range conversationEvents(t.Events) {
		if e.Typed() {
			w.queries = append(w.queries, queriesOf(c.questions.in(turn, at), c.turns[:turn+1], at)...)
		}
	}
	if len(w.queries) == 0 {
		return w
	}
	w.turn, w.wanted, w.read = c.landmarks[turn](), new(prose.TermSet), map[position]*message{}
	for _, q := range w.queries {
		w.wanted.Add(q.terms...)
	}
	return w
}

func (w *weighing) message(p position) *message {
	if w.read[p] == nil {
		w.read[p] = readMessage(&w.turns[p.turn], p, w.wanted)
	}
	return w.read[p]
}

// placesFor returns the messages that could answer a question, each at its first passage.
func (w *weighing) placesFor(q *query) []place {
	found := w.candidates(w.turn, q.at, sameTurn)
	if !stopsOnAnswer(found) && w.turn.form <= q.at {
		found = append(found, w.laterCandidates(q.question)...)
	}
	for _, c := range found {
		q.reached = append(q.reached, c.message)
	}
	return placesIn(sift(found, q), q)
}

func stopsOnAnswer(candidates []candidate) bool { return len(candidates) > 0 && !candidates[0].cut }

// ask says what became of a question.
func (w *weighing) ask(q *query, r *ranker, j judgement) Ask {
	a, best := Ask{Question: q.Quote, Context: q.context, State: State{Capped: q.capped}}, j.best
	if best == nil {
		a.Status, a.Reason, a.Rule = NoReply, w.whyNoReply(q), RuleNoAnswer
		if w.turn.form > q.at {
			a.Status, a.Reason, a.Rule, a.Reply = Flagged, QuestionForm, RuleQuestionForm, Whole(&w.turn.Events[w.turn.form])
		}
		return a
	}
	r.settle(best)
	switch {
	case (best.index == 0 || q.only) && best.m.handsBack(q.question):
		a.Status, a.Reason, a.Rule, a.Reply = Flagged, HandedBack, best.m.rule(), Whole(best.m.Event)
	case best.plainlySkips():
		a.Status, a.Reason, a.Rule = NoReply, LeftOut, RuleNoAnswer
	case j.NoAnswer > r.LeftOut && len(q.terms) >= limits.terms && !q.summedUp:
		// Real skips are so rare that even the likeliest is a close call.
		a.Status, a.Reason, a.Rule = NoReply, LeftOut, RuleNoAnswer
		a.Unsure, a.RunnerUp = true, best.quote()
	default:
		a.Status, a.Rule, a.Reply = Answered, best.m.rule(), best.quote()
		a.Buried = best.m.turn != w.turn.number || best.m.at < lastMessage(w.turn.Turn)
		mayBeForLater := best.m.overtaken && j.runnerUp != nil // it may reply to what was typed since
		a.Unsure = j.Right() < r.Sure || mayBeForLater || best.m.tentative() || best.onOtherThings()
		if a.Unsure && j.runnerUp != nil {
			r.settle(j.runnerUp)
			a.RunnerUp = j.runnerUp.quote()
		}
	}
	return a
}

// tentative reports whether a message can only be the best that there is, whatever its weight: it replies to
// another prompt, may be narration, or is a note with no verdict in a turn that never stopped on an answer.
func (c *candidate) tentative() bool {
	cutNote := c.cut && !c.verdict && !c.beforeForm && c.size < limits.briefing
	return c.route == amended || c.route == joined || c.guessed || cutNote
}

// lastMessage returns where a turn's last message begins, or -1. A client may write its blocks as several replies.
func lastMessage(t *transcript.Turn) int {
	at := lastOf(t.Messages)
	for at > 0 && t.Events[at-1].Kind == transcript.Reply && t.Closes(at-1) {
		at--
	}
	return at
}

// lastOf returns the last of some positions, or -1.
func lastOf(positions []int) int {
	if len(positions) == 0 {
		return -1
	}
	return positions[len(positions)-1]
}

func (w *weighing) whyNoReply(q *query) Reason {
	halt := following(w.turn.halts, q.at, 1)
	switch {
	case stopsOnAnswer(w.candidates(w.turn, q.at, sameTurn)):
		return LeftOut
	case len(halt) > 0 && w.turn.Events[halt[0]].Kind == transcript.Failure, w.turn.End == transcript.Failed:
		return Error
	case len(halt) > 0, w.turn.End == transcript.Interrupted:
		return Interrupted
	case lastOf(w.turn.Messages) > q.at:
		return OnlyNarration
	}
	return Silence
}

func (c *candidate) rule() Rule {
	switch {
	case c.route == notified:
		return RuleLateAnswer
	case c.route != sameTurn:
		return RuleNextTurn
	case c.stops > 0:
		return RuleSecondReply
	case c.closing():
		return RuleClosingMessage
	case c.cut && !c.beforeForm:
		return RuleBeforeTheCut
	}
	return RuleEarlyAnswer
}
