package rules

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
	"archie/internal/words"
)

// message is a Reply, with what follows it and what it says.
type message struct {
	*transcript.Event
	index  int  // among the turn's events
	closes bool // no tool call follows: the assistant stops here

	// Most messages follow no question, so each of these is worked out on first use.
	gist    *gist
	outline *outline
}

// gist is a message without its narration.
type gist struct {
	start     int  // where its first statement begins
	size      int  // how much it states, as prose.Size counts
	verdict   bool // its first statement begins with a yes or a no
	announces bool // it says what the assistant is about to do
	promises  bool // it puts the answer off
	handsBack bool // its first sentence is a question, a line such as "Sure." aside
}

// plenty is more than any rule asks a message to state, so reading stops there.
const plenty = 600

// says weighs a message. Before a tool call, the last sentence announces that
// call, in whatever language, unless it is all that follows a verdict.
//
//	"Good question. [The port is 3000.] Now the host."
func (m *message) says() *gist {
	if m.gist != nil {
		return m.gist
	}
	g := &gist{handsBack: endsAsking(prose.FirstSentence(m.Text, prose.Careful))}
	m.gist = g
	sentences, last := 0, 0
	for sentence := range prose.Sentences(m.Text, prose.Careful) {
		if g.size >= plenty {
			return g
		}
		folded := words.Fold(sentence.In(m.Text))
		skip := pleasantry(folded)
		if last = prose.Size(statement(folded[skip:])); !m.closes && words.Progress.Opening(folded[skip:]) > 0 {
			last = 0
		}
		if last > 0 && g.size == 0 {
			g.start = sentence.Start + skip
			g.handsBack = g.handsBack || strings.HasSuffix(folded, "?") && shortLine(m.Text[:sentence.Start]) && folded[0] != '#'
			g.verdict = isVerdict(folded[skip:]) || words.Assents.Opening(words.Fold(strings.TrimSpace(m.Text[:g.start]))) > 0
		}
		g.announces = g.announces || announces(folded[skip:])
		g.promises = g.promises || words.Promises.In(folded)
		g.size += last
		sentences++
	}
	if !m.closes && (!g.verdict || sentences > 2) {
		g.size -= last
	}
	return g
}

// shortLine reports whether text is a line too short to be an answer, such as "Sure.".
func shortLine(text string) bool { return len(text) < shortestAnswer && strings.HasSuffix(text, "\n") }
