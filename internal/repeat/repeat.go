// Package repeat tells whether a prompt asks again what was already answered.
package repeat

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// A repeat is told by its wording, and strictly. Counting shared words cannot
// tell a rewording from a different question in like words, so the words that
// matter must all be the same, and in the same order.
//
//	"Which port does the shop listen on?"
//	yes  "Remind me, what port is the shop listening on again"
//	no   "Which port does the admin listen on?"   "Which port should the shop listen on?"

// Repeat is a prompt that could be a repeat: the essence of each of its questions.
type Repeat []string

// Of returns nil for a prompt that is no repeat whatever came before it:
// one that asks nothing, asks for work or about the moment, or says much else.
func Of(typed *transcript.Event) (repeat Repeat) {
	prompt := typed.Text
	const longest = 1000 // bytes
	if len(prompt) > longest || len(typed.Pasted) > 0 {
		return nil
	}
	own := prose.OwnWords(prompt, nil)
	if len(strings.Fields(own)) < len(strings.Fields(prompt)) && strings.Contains(strings.TrimSpace(prompt), "\n") {
		return nil // something was pasted
	}
	for sentence := range prose.Sentences(own, prose.Careful) {
		folded := lang.Fold(sentence.In(prompt))
		switch essence := essenceOf(sentence.In(prompt)); {
		case essence == "":
		case !mayAsk(folded), wantsWork(folded), momentary(folded), pointsBack(folded):
			return nil
		default:
			repeat = append(repeat, essence)
		}
	}
	return repeat
}

// In returns the newest answer to the prompt's first question, where all of its questions have one that is sure.
func (r Repeat) In(session *transcript.Session) (first *rules.Ask) {
	events := session.Events
	for i := range events {
		if e := &events[i]; e.Kind == transcript.Schedule && slices.Equal(Of(e), r) {
			return nil // a timer sends it, and wants a new answer each time
		}
	}
	found := rules.Find(session, rules.Default)
	for _, essence := range slices.Backward(r) {
		at := slices.IndexFunc(found, func(a rules.Ask) bool {
			return a.Status == rules.Answered && !a.Unsure && a.ByUser && !a.Rewound && essenceOf(a.Question.Text()) == essence
		})
		if at < 0 {
			return nil
		}
		first = &found[at]
	}
	return first
}

// essenceOf is a sentence without the words that change when it is asked again.
// Marks stay, in a word and by themselves, and so does the case of a flag or a name:
// "C++" is not "C#", "x * y" not "x - y", "-d" not "-D", and "plan A" not "a plan".
func essenceOf(sentence string) string {
	const longWord = 6 // a shorter one may be a name: "https"
	sentence = prose.Unprefixed(sentence)
	if at := lang.Reminders.Index(lang.Fold(sentence)); at >= 0 {
		sentence = sentence[:at] + sentence[at+lang.Reminders.Opening(lang.Fold(sentence[at:])):]
	}
	var essence strings.Builder
	typed := strings.FieldsFunc(strings.ReplaceAll(sentence, "’", "'"), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("，、。", r) })
	for i := range typed {
		word := unpunctuated(typed[i])
		if !strings.HasPrefix(word, "-") {
			word = strings.ReplaceAll(strings.TrimSuffix(strings.ToLower(word), "'s"), "'", "")
		}
		switch {
		case lang.IsPadding(word) && !isName(typed, i):
		case slices.Contains(lang.Whats.Phrases(), word):
			essence.WriteString(lang.Whats.Phrases()[0])
		case len(word) >= longWord:
			essence.WriteString(lang.Stem(word))
		default:
			essence.WriteString(word)
		}
	}
	return strings.Trim(essence.String(), "-")
}

// unpunctuated returns a word without the sentence's marks around it.
//
//	(why?)  why      **port**  port      i--  i--      *  *      !=  !=
func unpunctuated(word string) string {
	word = strings.TrimRight(strings.TrimLeft(word, "¿¡\"'`("), rules.QuestionMarks+".,:;\"'`)—–…")
	if len(word) > len("**") {
		word = strings.TrimSuffix(strings.TrimPrefix(word, "**"), "**")
	}
	if strings.ContainsFunc(word, unicode.IsLetter) {
		word = strings.TrimRight(word, rules.QuestionMarks+".!")
	}
	return word
}

// isName reports whether a word that is mostly padding names something here.
//
//	yes  "plan A"   "what is a?"   "a + b"   "`do`"
//	no   "A plan"   "a plan"
func isName(typed []string, i int) bool {
	word := unpunctuated(typed[i])
	if strings.Contains(typed[i], "`") {
		return true
	}
	if len(word) != 1 || i == 0 {
		return false
	}
	beforeWord := i+1 < len(typed) && word == typed[i] && strings.ContainsFunc(typed[i+1], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return unicode.IsUpper(rune(word[0])) || !beforeWord
}

// mayAsk allows for a question mark that was left off.
func mayAsk(folded string) bool {
	return rules.HasQuestionMark(folded) || lang.QuestionWords.In(folded) || lang.Auxiliaries.Opens(folded)
}

// brief is the size of the longest question that one word can give away. In a
// longer one, "can we" mostly weighs a design and "now" is about something else.
const brief = 50

// wantsWork is rules.IsRequest, for a prompt that has to be sent however often it comes.
//
//	yes  "Can you run the tests?"   "Can we ship it?"
//	no   "Can you help me understand the cache?"   "If the target takes SHA-256, can we translate on the fly?"
func wantsWork(folded string) bool {
	return rules.IsRequest(folded) && !lang.Wondering.In(folded) && (prose.Size(folded) <= brief || !lang.Proposals.In(folded))
}

// momentary reports whether a question's answer changes as the work goes on.
//
//	yes  "Does it pass now?"   "Is CI green?"   "Does it build?"   "What's left?"
//	no   "Now, why is it a map?"   "How does it work?"   "Which port does the shop use?"
func momentary(folded string) bool {
	for lang.Connectives.Opens(folded) {
		folded = strings.TrimLeft(folded[lang.Connectives.Opening(folded):], ".,!:;—–- ")
	}
	if prose.Size(folded) > brief {
		folded = folded[strings.LastIndexByte(folded, ' ')+1:]
	}
	if prose.Size(folded) > brief {
		return false
	}
	checks := lang.Probes.Opens(folded) && lang.Checks.In(folded)
	return checks || lang.Moments.In(folded) || lang.States.In(folded) || lang.Pasts.Opens(folded)
}

// pointsBack reports whether a question takes its subject from what was just said.
//
//	yes  "Why is that?"   "What does this error mean?"   "Thoughts?"   "Update?"
//	no   "What is Redis?"   "Is it possible to cache the cart?"
func pointsBack(folded string) bool {
	const enoughTerms = 3
	oneWord := !strings.Contains(folded, " ") && prose.Size(folded) == utf8.RuneCountInString(folded) // in a script with spaces
	return oneWord || rules.Bare(folded) || lang.Pronouns.In(folded) && len(slices.Collect(prose.Terms(folded))) < enoughTerms
}
