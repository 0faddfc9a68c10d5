package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// Three questions in ten are typed with no question mark. Package lang knows them by
// their words; this file says where in a prompt to believe it. Plans and logs are full of
// sentences that open like questions, so only a prompt's ends are read. And somebody who
// writes with care, in capitals and lists, would not have left the mark off a question.

// Sizes in bytes.
const (
	// promptEnd is how far from either end of a prompt such a question can stand.
	promptEnd = 700
	// longestGuessed is the longest prompt that a reply's yes or no can show to be a question.
	longestGuessed = 160
	// shortestBrief is the least that a prompt says whose layout makes it a brief.
	shortestBrief = 500
)

// unmarked reads the sentences of one prompt that have no question mark.
type unmarked struct {
	prompt   string
	reaction lang.Setting // what the assistant made of its last sentence
	brief    bool         // it is laid out as written instructions
	outline  []prose.Span // the lists that say what to do or to write
}

func unmarkedIn(own string, reaction lang.Setting) *unmarked {
	const leastLayout = 3 // lines
	u := &unmarked{prompt: own, reaction: reaction}
	size, layout, inOutline, above := 0, 0, false, ""
	for span := range prose.Lines(own) {
		line := span.In(own)
		size += len(line)
		isItem := isOption(line)
		if isItem || line[0] == '#' {
			layout++
		}
		if !isItem && !isHeadingUnder(above, line, inOutline) {
			above, inOutline = line, false
			continue
		}
		if above != "" {
			above, inOutline = "", !lang.QuestionsFollow().MatchString(prose.Tail(above, longestGuessed))
		}
		if inOutline {
			u.outline = append(u.outline, span)
		}
	}
	u.brief = size >= shortestBrief && layout >= leastLayout || prose.CastsRole(own)
	return u
}

// isHeadingUnder reports whether a line with no bullet is an item of an outline all the same:
// a topic with a capital, under a colon or another item.
func isHeadingUnder(above, line string, inOutline bool) bool {
	line = prose.Head(line, longestGuessed)
	return (inOutline || strings.HasSuffix(above, ":")) && !inHaste(line) && isTopic(line)
}

// isTopic reports whether some words open like a question, and are not put as one: "Why it matters".
func isTopic(text string) bool {
	return lang.QuestionWords.Opens(lang.Fold(text)) && !lang.Asks(text, lang.Setting{Formal: true})
}

// asks reports whether one of the prompt's sentences asks.
//
//	yes  "A few things:⏎1. why is it slow"   "Two questions:⏎1. Why is it slow"
//	no   "Cover:⏎1. What was added"   "cover:⏎- how it works"   "You are a reviewer. Explain each finding."
func (u *unmarked) asks(sentence prose.Span) bool {
	text := prose.Head(prose.Unprefixed(sentence.In(u.prompt)), longestSentence)
	if sentence.Start >= promptEnd && sentence.End <= len(u.prompt)-promptEnd || isTitle(sentence.In(u.prompt)) {
		return false
	}
	var setting lang.Setting
	if strings.TrimSpace(u.prompt[sentence.End:]) == "" {
		setting = u.reaction
	}
	_, inOutline := slices.BinarySearchFunc(u.outline, sentence.Start, func(line prose.Span, at int) int {
		return max(line.Start-at, 0) + min(line.End-at, 0)
	})
	setting.Formal = inOutline || u.brief && !inHaste(text)
	return (!inOutline || inHaste(text)) && lang.Asks(text, setting)
}

// inHaste reports whether a sentence begins with a small letter.
func inHaste(sentence string) bool {
	first, _ := utf8.DecodeRuneInString(sentence)
	return unicode.IsLower(first)
}

// mayAskUnmarked reads a whole prompt before its pastes are blotted out. Most prompts fail it, and are spared that.
func mayAskUnmarked(prompt string, reaction lang.Setting) bool {
	u := unmarked{prompt: prompt, reaction: reaction}
	for sentence := range prose.Sentences(prompt, prose.Careful) {
		if u.asks(sentence) {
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

// isTitle reports whether a sentence names what follows it.
//
//	yes  "## How it fails"   "**Why this matters**"   "What changed:"   "Why you should update: it is safer."
//	no   "explain this:"   "what changed:"   "What is wrong here:"   "Why does it say: no such file"
func isTitle(sentence string) bool {
	heading := strings.HasPrefix(sentence, "# ") || strings.HasPrefix(sentence, "##")
	bold := strings.HasPrefix(sentence, "**") && strings.HasSuffix(sentence, "**")
	if heading || bold {
		return true
	}
	label, _, labelled := strings.Cut(prose.Head(prose.Unprefixed(sentence), longestGuessed), ":")
	return labelled && !inHaste(label) && isTopic(label)
}

// reactionTo returns what the assistant made of a typed event. Where that has a
// question mark, or says much, a yes or a no may be for some other part of it.
func reactionTo(t *transcript.Turn, at int) (reaction lang.Setting) {
	const opening = 24 // characters
	n, _ := slices.BinarySearch(t.Messages, at)
	if n == len(t.Messages) || HasQuestionMark(t.Events[at].Text) {
		return reaction
	}
	if len(t.Events[at].Text) <= longestGuessed {
		reaction.Reply = prose.Head(t.Events[t.Messages[n]].Text, opening)
	}
	reaction.OnlyTalks = t.Messages[n] == at+1 && t.Closes(at+1)
	return reaction
}
