// Package repeat tells whether a prompt asks again what was already answered.
package repeat

import (
	"slices"
	"strings"
	"unicode"

	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
	"archie/internal/words"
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
		folded := words.PlainApostrophes(strings.ToLower(sentence.In(prompt)))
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

// In returns the newest answer to the prompt's first question, where all of its questions have one.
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
			return a.Status == rules.Answered && a.ByUser && !a.Rewound && essenceOf(a.Question.Text()) == essence
		})
		if at < 0 {
			return nil
		}
		first = &found[at]
	}
	return first
}

// essenceOf is a sentence without the words that change when it is asked again.
// Marks in a word stay, and a flag's case: "C++" is not "C#", nor "-d" "-D".
func essenceOf(folded string) string {
	const longWord = 6 // a shorter one may be a name: "https"
	folded = words.PlainApostrophes(prose.Unprefixed(folded))
	if at := words.Reminders.Index(words.Fold(folded)); at >= 0 {
		folded = folded[:at] + folded[at+words.Reminders.Opening(words.Fold(folded)[at:]):]
	}
	var essence strings.Builder
	for word := range strings.FieldsFuncSeq(folded, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("，、。", r) }) {
		word = strings.TrimRight(strings.TrimLeft(strings.TrimPrefix(word, "**"), "¿¡\"'`("), rules.QuestionMarks+".,!:;\"'`*)-—–…")
		if !strings.HasPrefix(word, "-") {
			word = strings.TrimSuffix(strings.ToLower(word), "'s")
		}
		switch word = strings.ReplaceAll(word, "'", ""); {
		case strings.Contains(padding, " "+word+" "):
		case word == "which", word == "whats":
			essence.WriteString("what")
		case len(word) >= longWord:
			essence.WriteString(prose.Stem(word))
		default:
			essence.WriteString(word)
		}
	}
	return essence.String()
}

// mayAsk allows for a question mark that was left off.
func mayAsk(folded string) bool {
	return rules.HasQuestionMark(folded) || words.QuestionWords.In(folded) || words.Auxiliaries.Opening(folded) > 0
}

// brief is the size of the longest question that one word can give away. In a
// longer one, "can we" mostly weighs a design and "now" is about something else.
const brief = 50

// wantsWork is rules.IsRequest, for a prompt that has to be sent however often it comes.
//
//	yes  "Can you run the tests?"   "Can we ship it?"
//	no   "Can you help me understand the cache?"   "If the target takes SHA-256, can we translate on the fly?"
func wantsWork(folded string) bool {
	return rules.IsRequest(folded) && !words.Wondering.In(folded) && (prose.Size(folded) <= brief || !words.Proposals.In(folded))
}

// momentary reports whether a question's answer changes as the work goes on.
//
//	yes  "Does it pass now?"   "Is CI green?"   "Does it build?"   "What's left?"
//	no   "Now, why is it a map?"   "How does it work?"   "Which port does the shop use?"
func momentary(folded string) bool {
	for words.Connectives.Opening(folded) > 0 {
		folded = strings.TrimLeft(folded[words.Connectives.Opening(folded):], ".,!:;—–- ")
	}
	if prose.Size(folded) > brief {
		folded = folded[strings.LastIndexByte(folded, ' ')+1:]
	}
	return prose.Size(folded) <= brief && (words.Moments.In(folded) || words.States.In(folded) || strings.HasPrefix(folded, "did ") ||
		words.Probes.Opening(folded) > 0 && words.Checks.In(folded))
}

// pointsBack reports whether a question takes its subject from what was just said.
//
//	yes  "Why is that?"   "What does this error mean?"   "Thoughts?"
//	no   "What is Redis?"   "Is it possible to cache the cart?"
func pointsBack(folded string) bool {
	const enough = 3 // terms
	return rules.Bare(folded) || words.Pronouns.In(folded) && len(slices.Collect(prose.Terms(folded))) < enough
}

// padding is the words that come and go when a question is asked again.
const padding = " a an the is are do does again please sorry so ok okay and also but hey hmm um wait just exactly actually btw q thanks "
