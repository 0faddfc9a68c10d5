package rules

import (
	"slices"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// RuleClosingQuestion lists what the assistant stopped to ask, until the person types again:
// a choice, an approval, something that it needs, or a specific offer.
//
//	yes  "Should I deploy now, or wait for QA?"   "Tell me which."   "Say the word and I'll push."
//	no   "Anything else?"   "Why Redis? It is already running."
const RuleClosingQuestion Rule = "closing_question"

// closingQuestions finds one ask at most in each message that the assistant has
// stopped on since the person last typed. listed are the asks that other rules found.
func closingQuestions(session *transcript.Session, listed []Ask) (found []Ask) {
	flagged := map[*transcript.Event]bool{}
	for i := range listed {
		if a := &listed[i]; a.Status == Flagged {
			flagged[a.Question.Event], flagged[a.Reply.Event] = true, true
		}
	}
	asked := map[string]bool{} // replies to notifications often end on the same question
	for _, message := range slices.Backward(unansweredStops(session)) {
		if flagged[message] {
			continue
		}
		question, context, ok := closingQuestionOf(message.Text)
		if key := wording(question.In(message.Text)); ok && !asked[key] {
			asked[key] = true
			ask := Ask{Question: Quote{message, question}, State: State{Status: Flagged, Reason: ClosingQuestion, Rule: RuleClosingQuestion}}
			if !context.Empty() {
				ask.Context = Quote{message, context}
			}
			found = append(found, ask)
		}
	}
	return found
}

// unansweredStops returns the messages that the assistant has stopped on since the person last typed.
func unansweredStops(session *transcript.Session) (stops []*transcript.Event) {
	start := 0
	for at, e := range conversationEvents(session.Events) {
		if e.Typed() || e.Kind == transcript.Choice {
			start = at
		}
	}
	since := transcript.Session{Events: session.Events[start:]}
	for _, t := range since.Turns() {
		for at, e := range conversationEvents(t.Events) {
			if e.Kind == transcript.Reply && t.Closes(at) && !e.Rewound {
				stops = append(stops, e)
			}
		}
	}
	return stops
}

// closingQuestionOf returns where a message asks, and what that means nothing without.
func closingQuestionOf(message string) (question, context prose.Span, ok bool) {
	end := lastLinesOf(message)
	at := end.asking()
	if at < 0 {
		return question, context, false
	}
	first, last := end.inView(at)
	question = prose.Span{Start: end[first].Start, End: end[last].End}
	const short = 24 // "Want it in?"
	switch {
	case first == 0:
	case end[at].Chooses && end[first-1].inList && last == at:
		context = prose.Span{Start: end[end.listStart(first-1)].Start, End: end[first-1].End}
	case prose.Size(question.In(message)) <= short:
		context = end[first-1].Span
	}
	return question, context, true
}
