package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// message is a Reply, with what is known of it whatever the question.
type message struct {
	*transcript.Event
	position
	outline
	folded     string // its text, through lang.Fold
	closes     bool   // no tool call follows: the assistant stops here
	beforeForm bool   // a form follows

	stated  prose.Span // from its first statement to the end of its last
	size    int        // how much it states, as prose.Size counts, up to limits.plenty
	verdict bool       // it opens with a yes or a no
	report  bool       // it opens with an account of work done
	looksOn bool       // it ends by announcing a lookup

	// What opening last gave, and for which prompt: its other questions will ask the same.
	openingTerms []string
	openingOf    *prose.TermSet
}

// readMessage works out a message's features. wanted are the terms that questions will look for in it.
func readMessage(turn *transcript.Turn, p position, wanted *prose.TermSet) *message {
	e := &turn.Events[p.at]
	m := &message{Event: e, position: p, folded: lang.Fold(e.Text), closes: turn.Closes(p.at), beforeForm: beforeForm(turn, p.at)}
	m.readSentences()
	m.readPassages(wanted)
	return m
}

// opening returns which of the typed terms are among the first things that the message states.
func (m *message) opening(typed *prose.TermSet) []string {
	if m.openingOf != typed {
		m.openingOf, m.openingTerms = typed, typed.Found(prose.Head(m.stated.In(m.folded), limits.note))
	}
	return m.openingTerms
}

func beforeForm(turn *transcript.Turn, at int) bool {
	return at+1 < len(turn.Events) && turn.Events[at+1].Kind == transcript.Form
}

// readSentences finds what a message states, once manners and narration are taken out.
// Before a tool call, the last sentence is taken to announce that call, in whatever language.
//
//	"Good question. [The port is 3000.] Now the host."
func (m *message) readSentences() {
	var sentence, states string
	previous, agrees := 0, false
	longClosing := m.closes && len(m.Text) > limits.briefing
	for span := range prose.Sentences(m.folded, prose.Careful) {
		// Once a long closing message has begun to state something, its narration no longer matters.
		if m.size >= limits.plenty || m.size > 0 && longClosing {
			m.size += prose.Size(prose.Head(m.folded[span.Start:], limits.plenty))
			m.size, m.stated.End = min(m.size, limits.plenty), len(m.Text)
			return
		}
		whole := span.In(m.folded)
		sentence = whole[pleasantry(whole):]
		states = m.statement(sentence)
		if m.size == 0 {
			agrees = agrees || isVerdict(whole) || isVerdict(sentence)
		}
		block := whole[0] == '|' || strings.HasPrefix(whole, "```")
		if m.stated.Empty() && (states != "" || block) {
			m.stated.Start, m.verdict = span.End-len(sentence), agrees
			m.report = lang.Reports.Opens(strings.TrimLeft(sentence, "#*_✅ "))
			if isVerdict(whole) {
				m.stated.Start = span.Start // "Good call" is manners, and also the answer
			}
			if block {
				m.stated.Start = previous // a table or code needs its lead-in
			}
		}
		if states != "" || block {
			m.stated.End = span.End
		}
		m.size += prose.Size(states)
		previous = span.Start
	}
	m.looksOn = lang.Lookups.In(sentence[len(states):]) || strings.HasSuffix(sentence, ":") && lang.Lookups.In(sentence)
	if !m.closes && !m.beforeForm && !m.verdict {
		m.size -= prose.Size(states)
	}
	if m.closes { // then even "I'll use tabs." is what it has to say
		m.stated.End = len(m.Text)
	}
}

// statement is what one of the message's sentences states. "Now…" is narration only where work follows.
func (m *message) statement(sentence string) string {
	if !m.closes && lang.Progress.Opens(sentence) {
		return ""
	}
	return statement(sentence)
}

// handsBack reports whether the message asks the person something in place of answering: in its
// first sentence, manners aside, or by saying early on that it has to. A question that only
// says the person's again, or is a figure of speech, is none where an answer follows it.
//
//	yes  "Which one? There are two."   "There are two. Can you clarify which?"
//	no   "## Is it cached?"   "**Is it cached?** Only on disk."   "Honestly? It is slow."
func (m *message) handsBack(q *question) bool {
	text := m.folded
	if manners := text[:m.stated.Start]; len(manners) < shortestAnswer && (m.size < limits.briefing || strings.HasSuffix(manners, "\n")) {
		text = text[len(manners):]
	}
	text = strings.TrimSpace(text)
	opening := prose.FirstSentence(text, prose.Careful)
	rest := strings.TrimLeft(text[len(opening):], " ")
	switch {
	case !endsAsking(opening):
		at := lang.Clarifying.Index(prose.Head(text, limits.note))
		if at < 0 || !m.closes || m.verdict || !HasQuestionMark(text) {
			return false
		}
		invited := q.shareIn(text[at:at+lang.Clarifying.Opening(text[at:])]) >= limits.repeats // "Any questions?"
		return !invited
	case rest == "":
		return true
	case opening[0] == '#', isVerdict(strings.TrimSpace(rest)), q.restatedBy(opening):
		return false
	case lang.Addressing.In(opening):
		return true
	}
	figureOfSpeech := rest[0] != '\n' && prose.Size(opening) < limits.rhetorical && !lang.StanceOf(opening).Chooses
	title := strings.ContainsAny(opening[:1], `*_>"`) && q.shareIn(opening) >= limits.repeats && q.termsAddedBy(opening) < limits.terms
	return !figureOfSpeech && !title
}

// restatedBy reports whether a sentence is the question again, perhaps with less in the middle.
//
//	"Is the queue durable?"
//	yes  "Is it durable?"
//	no   "Is the mail queue durable?"   "Is what durable?"   "Which queue?"
func (q *question) restatedBy(sentence string) bool {
	if wording(sentence) == wording(q.folded) {
		return true
	}
	asked, said := strings.Fields(q.folded), strings.Fields(sentence)
	sameStart := wording(said[0]) == wording(asked[0])
	sameEnd := wording(said[len(said)-1]) == wording(asked[len(asked)-1])
	return sameStart && sameEnd && q.termsAddedBy(sentence) == 0 && !lang.QuestionWords.In(sentence[len(said[0]):])
}

// termsAddedBy counts the terms of a sentence that the question lacks.
func (q *question) termsAddedBy(sentence string) int {
	return len(slices.DeleteFunc(termsOf(sentence), func(term string) bool { return has(q.terms, term) }))
}
