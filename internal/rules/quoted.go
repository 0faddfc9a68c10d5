package rules

import (
	"iter"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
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
	unread []string                  // the assistant's messages, and pastes
	others map[string][]string       // the wording of each question in those, by its ending
	own    map[string]transcript.End // each that the person asked first, and how its turn ended
}

// Sizes of a wording, in bytes.
const (
	// shortestQuoted is the least that is not said twice by chance, as "Why not?" is.
	shortestQuoted = 14
	// shortestPart is the least that is known for the end of a longer question.
	shortestPart = 28
)

// deepInside is how many bytes stand on each side of a question in the middle of a paste.
const deepInside = 300

// mostAlike is how many questions with one ending are compared, which keeps the work linear.
const mostAlike = 16

func newEarlierQuestions() *earlierQuestions {
	return &earlierQuestions{others: map[string][]string{}, own: map[string]transcript.End{}}
}

func (e *earlierQuestions) addOthers(text string) { e.unread = append(e.unread, text) }

// addTyped remembers the person's questions, and those in the lines that were pasted round them.
func (e *earlierQuestions) addTyped(text string, typed *typedText, end transcript.End) {
	for i := range typed.questions {
		e.own[questionWording(typed.questions[i].Text())] = end
	}
	for line := range markedLines(text) {
		if !HasQuestionMark(line.In(typed.own)) {
			e.addOthers(line.In(text))
		}
	}
}

// quotedBy reports whether somebody else asked a prompt's question first. A
// question that is the whole prompt, or as common as "What do you think?", is meant all the same.
func (e *earlierQuestions) quotedBy(q Quote) bool {
	text := q.Text()
	if len(text) == len(strings.TrimSpace(q.Event.Text)) {
		return false
	}
	typed := questionWording(text)
	if len(typed) < shortestQuoted {
		return false
	}
	if end, sentBefore := e.own[typed]; sentBefore {
		// A long prompt that comes again after a reply is a paste. After an interruption it is a second try.
		return end == transcript.Done && min(q.Start, len(q.Event.Text)-q.End) >= deepInside
	}
	e.read()
	alike := e.others[typed[len(typed)-shortestQuoted:]]
	same := slices.ContainsFunc(alike[max(0, len(alike)-mostAlike):], func(other string) bool {
		return other == typed || len(typed) >= shortestPart && strings.HasSuffix(other, typed)
	})
	return same && !Bare(text)
}

func (e *earlierQuestions) read() {
	for _, text := range e.unread {
		for line := range markedLines(text) {
			e.readLine(line.In(text))
		}
	}
	e.unread = e.unread[:0]
}

func (e *earlierQuestions) readLine(line string) {
	for sentence := range prose.Sentences(line, prose.Careful) {
		if !HasQuestionMark(sentence.In(line)) {
			continue
		}
		if other := questionWording(sentence.In(line)); len(other) >= shortestQuoted {
			ending := other[len(other)-shortestQuoted:]
			e.others[ending] = append(e.others[ending], other)
		}
	}
}

// markedLines yields the lines that have a question mark, in no order. It jumps
// from mark to mark, since the assistant writes much and asks little.
func markedLines(text string) iter.Seq[prose.Span] {
	return func(yield func(prose.Span) bool) {
		for _, mark := range [...]string{"?", "？"} {
			for end := 0; ; {
				before, after, found := strings.Cut(text[end:], mark)
				if !found {
					break
				}
				start := end + strings.LastIndexByte(before, '\n') + 1
				rest, _, _ := strings.Cut(after, "\n")
				end += len(before) + len(mark) + len(rest)
				if !yield(prose.Span{Start: start, End: end}) {
					return
				}
			}
		}
	}
}

func questionWording(sentence string) string { return wording(prose.Unprefixed(sentence)) }
