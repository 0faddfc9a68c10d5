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
// It leaves out requests for work, and whatever the signals do not settle by a clear margin.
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
		margin int
	}
	var all []rated
	for _, turn := range c.waitingOn(last) {
		w := c.weighing(turn)
		for _, q := range w.queries {
			ask, margin := w.overlooked(q, position{last, lastMessage(&c.turns[last])})
			if margin >= limits.margin && !q.request {
				all = append(all, rated{ask, margin})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b rated) int { return cmp.Compare(b.margin, a.margin) })
	var found []Ask
	for _, r := range all[:min(len(all), mostOverlooked)] {
		found = append(found, r.Ask)
	}
	locate(found, session)
	return found
}

// lastMessage returns where a turn's last message begins: a client may write its blocks as several replies.
func lastMessage(t *transcript.Turn) int {
	at := lastOf(t.Messages)
	for at > 0 && t.Events[at-1].Kind == transcript.Reply && t.Closes(at-1) {
		at--
	}
	return at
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

// overlooked returns a question's ask, and how clearly the last message does not show its answer; 0 for not at all.
func (w *weighing) overlooked(q *query, last position) (ask Ask, margin int) {
	candidates := w.candidatesFor(q)
	best := q.best(candidates)
	ask = w.ask(q, best)
	switch {
	case ask.Reason == LeftOut && w.turn.number == last.turn:
		ask.Open = true
		return ask, limits.margin
	case ask.Status != Answered || best.m.turn != last.turn || best.m.route == resent:
		return ask, 0
	case best.m.route == notified:
		return ask, best.weight - limits.floor
	case best.m.at >= last.at:
		return ask, 0
	}
	inLast := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return last.after(c.position) })
	if slices.ContainsFunc(inLast, func(c candidate) bool { return restates(c.folded, best) }) {
		return ask, 0
	}
	rival := limits.floor
	if p := q.best(inLast); p != nil {
		rival = p.weight
	}
	return ask, best.weight - rival
}

// restates reports whether one line of a text has most of the terms that an answer opens with.
func restates(folded string, answer *place) bool {
	opening := prose.Head(prose.FirstSentence(answer.quote().In(answer.m.folded), prose.Careful), limits.note)
	terms := slices.Compact(slices.Sorted(prose.Terms(opening)))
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
