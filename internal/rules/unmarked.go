package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// Three questions in ten are typed with no question mark. Package lang knows them
// by their words; this file says where in a prompt to believe it. Plans and logs
// are full of sentences that open like questions, so only a prompt's ends are read.

// Sizes in bytes.
const (
	// promptEnd is how far from either end of a prompt such a question can stand.
	promptEnd = 700
	// longestGuessed is the longest prompt that a reply's yes or no can show to be a question.
	longestGuessed = 160
)

// asksUnmarked reports whether a sentence of a prompt asks without a question mark.
// reply is how the assistant's next message opens.
func asksUnmarked(prompt string, sentence prose.Span, reply string) bool {
	if sentence.Start >= promptEnd && sentence.End <= len(prompt)-promptEnd || isTitle(sentence.In(prompt)) {
		return false
	}
	if len(prompt) > longestGuessed || strings.TrimSpace(prompt[sentence.End:]) != "" {
		reply = ""
	}
	return lang.Asks(prose.Head(prose.Unprefixed(sentence.In(prompt)), longestSentence), reply)
}

// mayAskUnmarked is asksUnmarked for a whole prompt, before its pastes are blotted out.
// Most prompts fail it, and are spared that.
func mayAskUnmarked(prompt, reply string) bool {
	for sentence := range prose.Sentences(prompt, prose.Careful) {
		if asksUnmarked(prompt, sentence, reply) {
			return true
		}
	}
	return false
}

// repeatsQuestion reports whether a sentence only insists on the question before it.
//
//	yes  "Which port? [Explain.]"
//	no   "Which port? [Explain the proxy.]"
func repeatsQuestion(sentence, previous string) bool {
	return HasQuestionMark(previous) && Bare(sentence)
}

// isTitle reports whether a sentence names the part of a document that follows it.
//
//	yes  "## How it fails"   "**Why this matters**"   "What changed:"   "Why: it is slow."
//	no   "explain this:"   "what is wrong here:"
func isTitle(sentence string) bool {
	const mostWords = 3
	label, _, labelled := strings.Cut(prose.Unprefixed(sentence), ":")
	labelled = labelled && strings.Count(label, " ") < mostWords && (strings.HasPrefix(label, "Wh") || strings.HasPrefix(label, "How"))
	return labelled || strings.HasPrefix(sentence, "# ") || strings.HasPrefix(sentence, "##") ||
		strings.HasPrefix(sentence, "**") && strings.HasSuffix(sentence, "**")
}

// replyTo returns how the assistant's first message after a typed event opens, or "".
func replyTo(t *transcript.Turn, at int) string {
	const opening = 24 // characters
	n, _ := slices.BinarySearch(t.Messages, at)
	if n == len(t.Messages) {
		return ""
	}
	return prose.Head(t.Events[t.Messages[n]].Text, opening)
}
