package lang

import (
	"regexp"
	"strings"
	"sync"
)

// These tell somebody else's lines in a prompt from the person's own.
var (
	// Introductions end the line before somebody else's words: "got this feedback:".
	Introductions = expressionOf(func(l *language) string { return l.introductions })
	// OthersQuestions end the line before a list of questions that are not put to the assistant: "users might ask:".
	OthersQuestions = expressionOf(func(l *language) string { return l.othersQuestions })
	// ProgramAsks is how a program's own question goes: "…not found. Did you mean…?".
	ProgramAsks = expressionOf(func(l *language) string { return l.programAsks })
	// PersonAsks is a question that somebody has tacked on to a line of output: "…not found, why?".
	PersonAsks = expressionOf(func(l *language) string { return l.personAsks })
	// Offers are how an assistant's message ends, and a person's does not: "want me to".
	Offers = expressionOf(func(l *language) string { return l.offers })
)

// expressionOf joins one field of every language into an expression that ignores case.
func expressionOf(field func(*language) string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var alternatives []string
		for _, l := range languages {
			if field(l) != "" {
				alternatives = append(alternatives, "(?i:"+field(l)+")")
			}
		}
		return regexp.MustCompile(strings.Join(alternatives, "|"))
	})
}
