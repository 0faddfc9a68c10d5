package rules

import (
	"cmp"
	"slices"

	"archie/internal/parallel"
	"archie/internal/transcript"
)

// The rules of regex_v2 that choose a message, in the order in which they are tried.
const (
	// RuleEarlyAnswer takes, for a question that asks for information, one of the
	// first messages if it opens with a verdict or states a good deal. Where work
	// follows, the closing summary often leaves the answer out.
	//
	//	yes  "No, it is read once, at start-up. Let me make it reload."
	//	no   "Good question. Let me check how the config is read."
	RuleEarlyAnswer Rule = "early_answer"
	// RuleClosingMessage takes the message that the assistant stops on, however
	// short, unless it puts the answer off.
	//
	//	yes  "Port 3000."
	//	no   "The tests are running; I'll report back."
	RuleClosingMessage Rule = "closing_message"
	// RuleLateAnswer takes the reply to the notification of the background task
	// that the question was left waiting on, even after other turns.
	RuleLateAnswer Rule = "late_answer"
	// RuleBeforeTheCut takes, in a turn that was cut short, a verdict or else the fullest message.
	//
	//	yes  "Yes, both can share a repository. Let me set it up."
	//	no   "I have what I need. Writing the plan now."
	RuleBeforeTheCut Rule = "before_the_cut"
	// RuleQuestionForm lists each question that the assistant put in a form, and
	// hands a question back where its turn ends on one that has no choice.
	RuleQuestionForm Rule = "question_form"
	// RuleNoAnswer is what is left when no rule found a message.
	RuleNoAnswer Rule = "no_answer"
)

// How much a message before a tool call must state to be an answer, as prose.Size counts.
const (
	afterVerdict = 40
	early        = 250
	beforeCut    = 200
)

// firstMessages is how many messages can hold an early answer. Later ones report on the work.
const firstMessages = 4

func findV2(session *transcript.Session) []Ask {
	c := newConversation(session.Turns())
	found := make([][]Ask, len(c.turns))
	parallel.Each(len(c.turns), func(n int) { found[n] = c.turn(n).asks() })
	if last := len(c.turns) - 1; last >= 0 && c.turns[last].End == transcript.Running {
		markWorking(found[last], session)
	}
	return slices.Concat(found...)
}

// markWorking dates the asks of a running turn that have no reply.
func markWorking(running []Ask, session *transcript.Session) {
	lastRecord := session.Events[len(session.Events)-1].Time
	if lastRecord.IsZero() {
		lastRecord = session.Modified
	}
	for i := range running {
		if running[i].Status == NoReply {
			running[i].Working = lastRecord
		}
	}
}

func (c *turn) asks() (found []Ask) {
	for at, e := range conversing(c.Events) {
		switch {
		case e.Kind == transcript.Form:
			found = append(found, formEntry(e, c.choices[e.Link]))
		case e.Typed():
			found = append(found, c.asksAt(at)...)
		}
	}
	return found
}

func formEntry(form, choice *transcript.Event) Ask {
	if choice == nil {
		return Ask{Question: Whole(form), State: State{Status: Flagged, Reason: QuestionForm, Rule: RuleQuestionForm}}
	}
	return Ask{Question: Whole(form), Reply: Whole(choice), State: State{Status: Answered, Rule: RuleQuestionForm}}
}

// asksAt finds the questions in a typed event, and what became of each.
func (c *turn) asksAt(at int) (found []Ask) {
	questions := c.questions.in(c.number, at)
	if len(questions) == 0 {
		return nil
	}
	questions[0].first = at == 0 || at >= len(c.Prompts)
	questions[0].only = len(questions) == 1 && (len(c.Prompts) == 1 || at >= len(c.Prompts))
	a := c.after(at)
	forInformation, forWork := a.choose(false), a.choose(true)
	var others map[string]bool
	if !slices.ContainsFunc(a.working, func(m *message) bool { return m.says().size > 0 }) {
		others = c.otherBusiness(at, len(questions))
	}
	for i := range questions {
		q, chosen := &questions[i], forInformation
		if q.request {
			chosen = forWork
		}
		ask := Ask{Question: q.Quote, Context: q.context, State: State{Rule: chosen.rule, Capped: q.capped}}
		switch m := chosen.message; {
		case m == nil && a.form != nil:
			ask.Status, ask.Reason, ask.Reply, ask.Rule = Flagged, QuestionForm, Whole(a.form), RuleQuestionForm
		case m == nil:
			ask.Status, ask.Reason = NoReply, a.reason
		case m.says().handsBack:
			ask.Status, ask.Reason, ask.Reply = Flagged, HandedBack, Whole(m.Event)
		case m.leavesOut(q, others):
			ask.Status, ask.Reason = NoReply, LeftOut
		default:
			ask.Status, ask.Reply = Answered, m.excerpt(q)
		}
		found = append(found, ask)
	}
	return found
}

// choice is a message, or none, and the rule that decided so.
type choice struct {
	message *message
	rule    Rule
}

// choose finds the message that answers a question. A request is answered at the close.
func (a *aftermath) choose(request bool) choice {
	first := a.working[:min(len(a.working), firstMessages)]
	for n, m := range first {
		if g := m.says(); !request && (g.size >= early || g.verdict && g.size >= afterVerdict && n < 2) {
			return choice{m, RuleEarlyAnswer}
		}
	}
	switch {
	case a.closing != nil:
		return choice{a.closing, RuleClosingMessage}
	case a.late != nil:
		return choice{a.late, RuleLateAnswer}
	case a.form != nil, len(a.working) == 0:
		return choice{nil, RuleNoAnswer}
	}
	if n := slices.IndexFunc(first, func(m *message) bool { return m.says().verdict && m.says().size > 0 }); n >= 0 {
		return choice{first[n], RuleBeforeTheCut}
	}
	fullest := slices.MaxFunc(a.working, func(a, b *message) int { return cmp.Compare(a.says().size, b.says().size) })
	if !request && fullest.says().size >= beforeCut {
		return choice{fullest, RuleBeforeTheCut}
	}
	return choice{nil, RuleNoAnswer}
}
