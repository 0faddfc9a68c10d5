package lang

import (
	"regexp"
	"strings"
	"sync"
)

// These tell somebody else's lines in a prompt from the person's own.
var (
	// Introductions end the line before somebody else's words: "got this feedback:".
	Introductions = expressionOf("", "", func(l *language) string { return l.introductions })
	// OthersQuestions end the line before a list of questions that are not put to the assistant: "users might ask:".
	OthersQuestions = expressionOf("", "", func(l *language) string { return l.othersQuestions })
	// ProgramAsks is how a program's own question goes: "…not found. Did you mean…?".
	ProgramAsks = expressionOf("", "", func(l *language) string { return l.programAsks })
	// PersonAsks is a question that somebody has tacked on to a line of output: "…not found, why?".
	PersonAsks = expressionOf("", "", func(l *language) string { return l.personAsks })
	// AssistantOffers are how an assistant's message ends, and a person's does not: "want me to".
	AssistantOffers = expressionOf("", "", func(l *language) string { return l.assistantOffers })
	// Selves show that a line speaks of its writer: "How do I fix it?".
	Selves = expressionOf("", "", func(l *language) string { return l.selves })
	// QuestionsFollow is in the line before a list of the person's own questions: "two questions:".
	QuestionsFollow = expressionOf("", "", func(l *language) string { return l.questionsFollow })
	// Roles open a prompt that was written for a model: "You are a careful reviewer".
	Roles = expressionOf(`^`, "", func(l *language) string { return l.roles })
	// Speakers open a line of a conversation: "User:".
	Speakers = expressionOf(`^\W{0,2}`, `\W{0,2}[:：]`, func(l *language) string { return l.speakers })
)

// expressionOf joins one field of every language into an expression that ignores case, between two others.
func expressionOf(before, after string, field func(*language) string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var alternatives []string
		for _, l := range languages {
			if field(l) != "" {
				alternatives = append(alternatives, "(?i:"+field(l)+")")
			}
		}
		return regexp.MustCompile(before + "(?:" + strings.Join(alternatives, "|") + ")" + after)
	})
}
