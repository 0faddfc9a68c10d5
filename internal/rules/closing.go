package rules

import (
	"slices"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// RuleClosingQuestion lists what the assistant stopped to ask, until the person types again:
// a choice, an approval, something that it needs, or a specific offer.
//
//	yes  "Should I deploy now, or wait for QA?"   "Tell me which."   "Say the word and I'll push."
//	no   "Anything else?"   "Why Redis? It is already running."
const RuleClosingQuestion Rule = "closing_question"

// closing is a question at a message's end.
type closing struct {
	question prose.Span
	context  prose.Span // what it means nothing without
	number   string     // where it is one of several decisions
	offer    bool
}

// closingQuestions finds what the assistant has stopped to ask since the person last typed, and
// the decisions that they passed over in answering others. listed are the asks that other rules found.
func closingQuestions(session *transcript.Session, listed []Ask, partly partlyAnswered) (found []Ask) {
	flagged, handsBack := map[*transcript.Event]bool{}, map[*transcript.Event]bool{}
	for i := range listed {
		if a := &listed[i]; a.Status == Flagged {
			flagged[a.Question.Event], handsBack[a.Reply.Event] = true, true
		}
	}
	stops := unansweredStops(session)
	if partly.message != nil {
		stops = slices.Insert(stops, 0, partly.message)
	}
	stops = slices.DeleteFunc(stops, func(message *transcript.Event) bool { return flagged[message] })
	var later askedLater
	for _, message := range slices.Backward(stops) {
		first := len(found)
		for _, c := range closingsOf(message.Text) {
			ask := Ask{Question: Quote{message, c.question}, State: State{Status: Flagged, Reason: ClosingQuestion, Rule: RuleClosingQuestion, Offer: c.offer}}
			if !c.context.Empty() {
				ask.Context = Quote{message, c.context}
			}
			answered := message == partly.message && !partly.leaves(message, c.number)
			listedAsHandBack := handsBack[message] && c.number == ""
			if !answered && !listedAsHandBack && !later.has(&ask) {
				found = append(found, ask)
			}
		}
		later.add(found[first:])
	}
	return found
}

// askedLater holds the terms of the closing questions in later messages, since the assistant
// often ends its reply to a notification on the question that it has asked before.
//
//	same   "Shall I merge the branch?"   "Still want me to merge the branch now?"
//	other  "Shall I merge the branch?"   "Shall I tag the branch?"
type askedLater struct {
	wordings map[string]bool
	terms    [][]string // of the nearest few
}

func (l *askedLater) add(asks []Ask) {
	if l.wordings == nil {
		l.wordings = map[string]bool{}
	}
	for i := range asks {
		l.wordings[questionWording(asks[i].Question.Text())] = true
		l.terms = append(l.terms[max(0, len(l.terms)-mostAlike):], termsOf(asks[i].Question.Text()))
	}
}

func (l *askedLater) has(a *Ask) bool {
	terms := termsOf(a.Question.Text())
	hasThemAll := func(later []string) bool {
		return !slices.ContainsFunc(terms, func(term string) bool { return !has(later, term) })
	}
	return l.wordings[questionWording(a.Question.Text())] || len(terms) > 0 && slices.ContainsFunc(l.terms, hasThemAll)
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

// closingsOf returns what a message asks at its end: one question, or numbered
// decisions. A question after those counts too, unless it is only about them.
func closingsOf(message string) []closing {
	end := lastLinesOf(message)
	found, after := end.decisions()
	end = end[after:]
	at := end.asking()
	if at < 0 {
		return found
	}
	first, last := end.inView(at)
	c := closing{question: end.span(first, last), offer: end.onlyOffers(first, last)}
	question := c.question.In(message)
	if len(found) > 0 && end[at].pointsToList(question) {
		return found
	}
	blocked := slices.IndexFunc(end[:first], func(s lastSentence) bool { return s.Blocked })
	switch {
	case first == 0:
	case end[at].Chooses && end[first-1].inList && last == at:
		c.context = end.span(end.listStart(first-1), first-1)
	case blocked >= 0:
		c.context = end[blocked].Span
	case needsContext(question):
		c.context = end.subjectOf(message, first)
	}
	return append(found, c)
}

// pointsToList reports whether a question after numbered decisions is only about them.
//
//	yes  "Let me know."   "Which do you prefer?"   "Thoughts?"   "Is that all right?"
//	no   "Shall I push the branch too?"
func (s *lastSentence) pointsToList(question string) bool {
	return !s.marked() || s.Chooses || Bare(question) || lang.Pronouns.In(lang.Fold(question))
}

// needsContext reports whether a closing question says too little to be understood alone.
//
//	yes  "Want it in?"   "Would you like me to go ahead and do that now?"   "Shall I start on the fix?"
//	no   "Shall I push the branch to origin?"
func needsContext(question string) bool {
	const short, fewTerms, fewBesidePronoun = 24, 2, 4
	terms := len(slices.Collect(prose.Terms(question)))
	return prose.Size(question) <= short || terms <= fewTerms || terms <= fewBesidePronoun && lang.Pronouns.In(lang.Fold(question))
}
