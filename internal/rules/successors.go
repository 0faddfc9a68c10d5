package rules

import (
	"slices"

	"archie/internal/transcript"
)

// Successors returns the ids of those of a session's asks that stand for the ones which earlier rules gave other ids.
// An id goes by where its question ends, so each place where it may have ended is tried: within
// the question, or for a closing one anywhere in its message, which may now be several decisions.
func Successors(session *transcript.Session, earlier func(id string) bool) (ids []string) {
	found := Find(session, Default)
	names, closed := messageNames(found, session.Events), map[*transcript.Event]bool{}
	for i := range found {
		a := &found[i]
		span := a.Question.Span
		if a.Reason == ClosingQuestion {
			span = Whole(a.Question.Event).Span
		}
		for end := span.End; end > span.Start && a.Status != Answered; end-- {
			if earlier(idOf(session, names[a.Question.Event], end)) {
				ids, closed[a.Reply.Event] = append(ids, a.ID), true
				break
			}
		}
	}
	for _, a := range found { // the decisions in a reply that handed a question back were one entry with it
		if a.Reason == ClosingQuestion && closed[a.Question.Event] && !slices.Contains(ids, a.ID) {
			ids = append(ids, a.ID)
		}
	}
	return ids
}
