package rules

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// message is a Reply, with what follows it and what it says.
type message struct {
	*transcript.Event
	index  int  // among the session's events
	closes bool // no tool call follows: the assistant stops here

	// Most messages follow no question, so each of these is worked out on first use.
	gist      *gist
	outline   *outline
	questions map[string]bool // the sentences in it that ask, by their wording
}

// closes reports whether the assistant stops after the reply that events begin with.
func closes(events []transcript.Event) bool {
	switch reply := &events[0]; {
	case reply.Phase != transcript.Unmarked:
		return reply.Phase == transcript.Final
	case len(events) == 1:
		return !strings.HasSuffix(strings.TrimSpace(reply.Text), ":") // or the call is still being written
	}
	next := events[1].Kind
	return next == transcript.Prompt || next == transcript.Steer || next == transcript.Notification || next == transcript.Failure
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
		words := lower(sentence.In(m.Text))
		skip := pleasantry(words)
		if last = prose.Size(statement(words[skip:])); !m.closes && progress.opening(words[skip:]) > 0 {
			last = 0
		}
		if last > 0 && g.size == 0 {
			g.start = sentence.Start + skip
			g.handsBack = g.handsBack || strings.HasSuffix(words, "?") && shortLine(m.Text[:sentence.Start]) && words[0] != '#'
			g.verdict = isVerdict(words[skip:]) || assents.opening(lower(strings.TrimSpace(m.Text[:g.start]))) > 0
		}
		g.announces = g.announces || announces(words[skip:])
		g.promises = g.promises || promises.in(words)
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

// asked reports whether the message holds this very question. A nil message holds none.
func (m *message) asked(text string) bool {
	const shortest = 16 // anybody can come up with "Why not?"
	if m == nil || len(text) < shortest {
		return false
	}
	if m.questions == nil {
		m.questions = map[string]bool{}
		for line := range strings.Lines(m.Text) {
			if !hasQuestionMark(line) {
				continue
			}
			for sentence := range prose.Sentences(line, prose.Careful) {
				if text := sentence.In(line); hasQuestionMark(text) {
					m.questions[wording(prose.Unprefixed(text))] = true
				}
			}
		}
	}
	return m.questions[wording(prose.Unprefixed(text))]
}
