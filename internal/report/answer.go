package report

import (
	"slices"
)

// Answer is an ask with its whole messages.
type Answer struct {
	*Ask
	Messages []Part // in order
}

// Part is a message in an Answer.
type Part struct {
	Message
	Skipped int  // how many messages lie between it and the one before
	Pointed bool // the ask's pointer is to this one
	Start   int  // where in a Pointed text the answer starts; without an answer, the question
}

// Pointed returns the message that the ask's pointer is to, or nil.
func (a Answer) Pointed() *Part {
	if i := slices.IndexFunc(a.Messages, func(p Part) bool { return p.Pointed }); i >= 0 {
		return &a.Messages[i]
	}
	return nil
}

// Typed reports whether a message is the one in which the person asked.
func (a Answer) Typed(m *Part) bool {
	return a.AskedBy == User && m.Role == User && m.Sequence == a.Sequence
}

// Answers is a session's questions with their whole answers, oldest first.
type Answers struct {
	Receipt Receipt
	Title   string
	Counts
	Matched int // by the filters; a limit keeps the newest of them
	Answers []Answer
}
