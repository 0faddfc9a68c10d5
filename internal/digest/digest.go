// Package digest boils a session down to what may be shown or stored. It is the
// only way by which text leaves an event: secrets are found in the whole
// message and masked, and only then is anything trimmed, so that half a secret
// cannot get through.
package digest

import (
	"unicode/utf8"

	"archie/internal/rules"
)

// Source gives a session's asks and messages: a Session from its transcript, or
// a Record from what was stored. Masking takes time, so a reader chooses among
// the states and seqs first, and asks for the text of only those that it shows.
type Source interface {
	// States describes every ask, newest first.
	States() []rules.State
	// Ask returns the ask that has the ith state.
	Ask(i int) Ask
	// Seqs returns, in order, every seq that has a message.
	Seqs() []int
	// Messages returns the whole messages at some seqs, in order.
	Messages(seqs ...int) []Message
}

// Ask is an ask with its text masked and trimmed.
type Ask struct {
	rules.State
	Question  string
	Context   string
	Excerpt   string
	Offset    int // in bytes, where in the pointer's Message the answer starts; without an answer, the question
	UserReply *Reply
}

// PointsTo reports whether a message is the one that holds the ask's reply, or
// its question where it has none. Both sides can speak at one seq.
func (a *Ask) PointsTo(m Message) bool {
	replied := a.Excerpt != "" || a.Pointer.Seq != a.Asked.Seq
	return m.Seq == a.Pointer.Seq && replied != (m.ByUser == a.ByUser)
}

// Start returns where in the text of the message that the ask points to its answer starts.
// A stored message may have been shortened or masked again since Offset was taken.
func (a *Ask) Start(text string) int {
	start := min(a.Offset, len(text))
	for start > 0 && start < len(text) && !utf8.RuneStart(text[start]) {
		start--
	}
	return start
}

// Reply is what the person typed after a flagged ask.
type Reply struct {
	rules.Place
	Excerpt string
}

// Message is all that one side said at one seq, masked.
type Message struct {
	rules.Place
	ByUser bool
	Text   string
}
