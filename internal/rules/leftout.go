package rules

import (
	"slices"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// otherBusiness returns the terms of all that a reply has to deal with, where
// that is more than one question: several in a prompt, or one typed mid-turn.
func (c *turn) otherBusiness(at, questions int) map[string]bool {
	const enough, lookBack = 2000, 200 // characters, events
	text := ""
	if questions > 1 {
		text = prose.Head(c.Events[at].Text, enough)
	}
	for i := at - 1; c.Events[at].Kind == transcript.Steer && i >= max(0, at-lookBack); i-- {
		if c.Events[i].Kind == transcript.Prompt {
			text += " " + prose.Head(c.Events[i].Text, enough)
			break
		}
	}
	terms := map[string]bool{}
	for term := range prose.Terms(text) {
		terms[term] = true
	}
	return terms
}

// leavesOut reports whether a reply plainly passes a question by: it is short,
// each of its sentences is about something else that was typed, and it has none
// of the question's words. A long reply can answer in other words altogether.
//
//	"What is the tax rate? Where are orders stored?"
//	yes  "The tax rate is 20%."
//	no   "The tax rate is 20%. In SQLite."
func (m *message) leavesOut(q *question, others map[string]bool) bool {
	const short, leastTerms = 400, 2
	if len(others) == 0 || len(m.Text) > short || len(q.terms) < leastTerms || m.says().verdict && q.first {
		return false
	}
	for sentence := range prose.Sentences(m.Text[m.says().start:], prose.Careful) {
		elsewhere := false
		for term := range prose.Terms(sentence.In(m.Text[m.says().start:])) {
			if _, own := slices.BinarySearch(q.terms, term); own {
				return false
			}
			elsewhere = elsewhere || others[term]
		}
		if !elsewhere {
			return false
		}
	}
	return true
}
