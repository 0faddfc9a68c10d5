package rules

import (
	"cmp"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// mostOverlooked is how many asks are worth telling at one turn's end.
const mostOverlooked = 3

// Overlooked returns what a person who reads only the last message of a session's last turn
// would miss, surest first: an answer buried earlier in that turn, a late answer to a question
// of an earlier one, and a question that the reply plainly left out. It is mostly nothing.
// It leaves out requests for work, and whatever is unsure.
//
// It weighs the last turn, and of the earlier ones only those that can have an answer in it.
func Overlooked(session *transcript.Session) []Ask {
	c := newConversation(session.Turns())
	last := len(c.turns) - 1
	if last < 0 || len(c.turns[last].Messages) == 0 {
		return nil
	}
	type rated struct {
		Ask
		chance float64
	}
	var all []rated
	for _, turn := range c.waitingOn(last) {
		w := c.weighing(turn)
		for _, q := range w.queries {
			j := fittedRanker.judge(w.placesFor(q))
			switch ask := w.ask(q, fittedRanker, j); {
			case ask.Unsure, q.request:
			case ask.Reason == LeftOut && turn == last:
				ask.Open = true
				all = append(all, rated{ask, j.NoAnswer})
			case ask.Status == Answered && j.best.m.turn == last && !w.inSight(j.best):
				all = append(all, rated{ask, j.Best})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b rated) int { return cmp.Compare(b.chance, a.chance) })
	var found []Ask
	for _, r := range all[:min(len(all), mostOverlooked)] {
		found = append(found, r.Ask)
	}
	locate(found, session)
	return found
}

// waitingOn returns the turns whose questions a turn can answer: those that
// started a task that it reports on, the one before it, and itself.
func (c *conversation) waitingOn(turn int) (turns []int) {
	reportedOn := func(e transcript.Event) bool { return e.Kind == transcript.ToolCall && c.notices[e.Link].turn == turn }
	for n := range turn + 1 {
		if n >= turn-1 || slices.ContainsFunc(c.turns[n].Events, reportedOn) {
			turns = append(turns, n)
		}
	}
	return turns
}

// inSight reports whether somebody who reads the last message of an answer's turn finds the answer there, and knows it for one.
func (w *weighing) inSight(answer *place) bool {
	last := position{answer.m.turn, lastMessage(&w.turns[answer.m.turn])}
	switch {
	case answer.m.route == notified:
		return false // the question is turns back
	case answer.m.route == resent, !last.after(answer.m.position):
		return true // one that was sent again is told as itself
	}
	return slices.ContainsFunc(answer.q.reached, func(m *message) bool { return !last.after(m.position) && restates(m.folded, answer) })
}

// restates reports whether one line of a text has most of the terms that an answer opens with.
func restates(folded string, answer *place) bool {
	opening := prose.Head(prose.FirstSentence(answer.quote().In(answer.m.folded), prose.Careful), limits.note)
	terms := termsOf(opening)
	if len(terms) < limits.terms {
		return false
	}
	var wanted prose.TermSet
	wanted.Add(terms...)
	for line := range strings.Lines(folded) {
		if wanted.Share(line) >= limits.repeats {
			return true
		}
	}
	return false
}
