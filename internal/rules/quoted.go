package rules

import (
	"slices"
	"strings"

	"archie/internal/prose"
)

// earlierQuestions remembers who first asked each question of a session. People
// copy the assistant's question to answer it, and send a paste again without
// the quotation marks that it had: neither is them asking.
//
//	assistant  "1. **Expiry** — should old carts be deleted after a week?"
//	quoted     "should old carts be deleted after a week? yes"
//	asked      "Should old carts be archived instead?"
//
// Most sessions never need this, so a text is not read until a question has to be looked up.
type earlierQuestions struct {
	unread []string            // the assistant's messages, and pastes
	others map[string][]string // the wording of each question in those, by its ending
	own    map[string]bool     // the wording of each that the person asked first
}

// Sizes of a wording, in bytes.
const (
	// shortestQuoted is the least that is not said twice by chance, as "Why not?" is.
	shortestQuoted = 14
	// shortestPart is the least that is known for the end of a longer question.
	shortestPart = 28
)

// mostAlike is how many questions with one ending are compared, which keeps the work linear.
const mostAlike = 16

func (e *earlierQuestions) addOthers(text string) { e.unread = append(e.unread, text) }

// addPrompt remembers the person's questions, and the lines that were pasted round them.
func (e *earlierQuestions) addPrompt(prompt, own string, asked []question) {
	if e.own == nil {
		e.own = map[string]bool{}
	}
	for i := range asked {
		e.own[questionWording(asked[i].Text())] = true
	}
	if prompt == own {
		return
	}
	for line := range prose.Lines(prompt) {
		if strings.TrimSpace(line.In(own)) == "" {
			e.addOthers(line.In(prompt))
		}
	}
}

// quotedBy reports whether somebody else asked a prompt's question first. A
// question that is the whole prompt is meant, whoever thought of it.
func (e *earlierQuestions) quotedBy(q Quote) bool {
	text := q.Text()
	if len(text) == len(strings.TrimSpace(q.Event.Text)) {
		return false
	}
	typed := questionWording(text)
	if len(typed) < shortestQuoted || e.own[typed] || Bare(text) {
		return false
	}
	e.read()
	alike := e.others[typed[len(typed)-shortestQuoted:]]
	return slices.ContainsFunc(alike[max(0, len(alike)-mostAlike):], func(other string) bool {
		return other == typed || len(typed) >= shortestPart && strings.HasSuffix(other, typed)
	})
}

func (e *earlierQuestions) read() {
	if e.others == nil {
		e.others = map[string][]string{}
	}
	for _, text := range e.unread {
		if !HasQuestionMark(text) {
			continue
		}
		for sentence := range prose.Sentences(text, prose.Careful) {
			if !HasQuestionMark(sentence.In(text)) {
				continue
			}
			if other := questionWording(sentence.In(text)); len(other) >= shortestQuoted {
				ending := other[len(other)-shortestQuoted:]
				e.others[ending] = append(e.others[ending], other)
			}
		}
	}
	e.unread = e.unread[:0]
}

func questionWording(sentence string) string { return wording(prose.Unprefixed(sentence)) }
