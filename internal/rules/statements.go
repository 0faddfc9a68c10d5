package rules

// What a person lays down in a prompt, a sentence at a time and in their own words only:
//
//	Never touch legacy_orders.        standing: it has a word that makes a rule
//	Don't add dependencies.           standing: a clause opens with a ban
//	It never finishes. I don't know.  neither: they tell, and order nothing
//	Let's go with Postgres.           a decision
//	The second one.                   a decision, where the assistant has just asked "Redis or Postgres?"

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
)

// Statement is an instruction that is meant to last, or a decision.
type Statement struct {
	Words    string
	Standing bool
	Asked    string // the question that a decision answers, if any
}

// Statements returns those of a prompt, which follows a reply.
func Statements(reply, prompt string) (found []Statement) {
	const longestAnswer = 3 // sentences; a longer prompt has turned to something else
	own, answer, sentences := prose.OwnWords(prompt, nil), prose.Span{}, 0
	for span := range prose.Sentences(own, prose.Plain) {
		sentence := lang.Fold(prose.Unprefixed(span.In(own)))
		sentences++
		if sentences == 1 {
			answer = span
		}
		switch {
		case endsAsking(sentence):
			continue
		case bans(sentence) || lang.Standing.In(sentence):
			found = append(found, Statement{Words: prose.Unprefixed(span.In(prompt)), Standing: true})
		case lang.Decisions.In(sentence):
			found = append(found, Statement{Words: prose.Unprefixed(span.In(prompt))})
		}
		if sentences <= longestAnswer {
			answer.End = span.End
		}
	}
	asked := choiceAtTheEnd(reply)
	if asked == "" || answer.Empty() || endsAsking(answer.In(own)) {
		return found
	}
	decision := Statement{Words: answer.In(prompt), Asked: asked}
	return append(slices.DeleteFunc(found, func(s Statement) bool { return !s.Standing && strings.Contains(decision.Words, s.Words) }), decision)
}

// choiceAtTheEnd returns what a message ends by asking, unless that only offers more work.
func choiceAtTheEnd(message string) string {
	var questions []string
	for _, c := range closingsOf(message) {
		if !c.offer {
			questions = append(questions, c.context.In(message), c.question.In(message))
		}
	}
	return prose.OneLine(strings.Join(questions, " "))
}

// bans reports whether a ban opens a sentence, or follows a comma, a colon or a dash in it.
func bans(sentence string) bool {
	isBreak := func(r rune) bool { return strings.ContainsRune(",;:(—，；：", r) }
	for clause := range strings.FieldsFuncSeq(strings.ReplaceAll(sentence, " - ", ","), isBreak) {
		clause = strings.TrimLeft(clause, "* ")
		for n := lang.Leads.Opening(clause); n > 0; n = lang.Leads.Opening(clause) {
			clause = strings.TrimLeft(clause[n:], " ")
		}
		if lang.Bans.Opens(clause) && !lang.NotBans.Opens(clause) {
			return true
		}
	}
	return false
}
