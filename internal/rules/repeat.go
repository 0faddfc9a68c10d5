package rules

import (
	"slices"
	"strings"
	"unicode"

	"archie/internal/prose"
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

// RepeatOf returns nil for a prompt that is no repeat whatever came before it:
// one that asks nothing, asks for work or about the moment, or says much else.
func RepeatOf(typed *transcript.Event) (repeat Repeat) {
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
		words := plainApostrophes(strings.ToLower(sentence.In(prompt)))
		switch essence := essenceOf(sentence.In(prompt)); {
		case essence == "":
		case !mayAsk(words), wantsWork(words), momentary(words), pointsBack(words):
			return nil
		default:
			repeat = append(repeat, essence)
		}
	}
	return repeat
}

// In returns the newest answer to the prompt's first question, where all of its questions have one.
func (r Repeat) In(session *transcript.Session) (first *Ask) {
	events := session.Events
	for i := range events {
		if e := &events[i]; e.Kind == transcript.Schedule && slices.Equal(RepeatOf(e), r) {
			return nil // a timer sends it, and wants a new answer each time
		}
	}
	found := Find(session, Default)
	for _, essence := range slices.Backward(r) {
		at := slices.IndexFunc(found, func(a Ask) bool {
			return a.Status == Answered && a.ByUser && !a.Rewound && essenceOf(a.Question.Text()) == essence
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
func essenceOf(words string) string {
	const longWord = 6 // a shorter one may be a name: "https"
	words = plainApostrophes(prose.Unprefixed(words))
	if at := reminders.index(lower(words)); at >= 0 {
		words = words[:at] + words[at+reminders.opening(lower(words)[at:]):]
	}
	var essence strings.Builder
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("，、。", r) }) {
		word = strings.TrimRight(strings.TrimLeft(strings.TrimPrefix(word, "**"), "¿¡\"'`("), questionMarks+".,!:;\"'`*)-—–…")
		if !strings.HasPrefix(word, "-") {
			word = strings.TrimSuffix(strings.ToLower(word), "'s")
		}
		switch word = strings.ReplaceAll(word, "'", ""); {
		case slices.Contains(padding, word):
		case word == "which", word == "whats":
			essence.WriteString("what")
		case len(word) >= longWord:
			essence.WriteString(strings.TrimSuffix(strings.TrimSuffix(word, "s"), "ing"))
		default:
			essence.WriteString(word)
		}
	}
	return essence.String()
}

// mayAsk allows for a question mark that was left off.
func mayAsk(words string) bool {
	return hasQuestionMark(words) || askingWords.in(words) || auxiliaries.opening(words) > 0
}

// brief is the size of the longest question that one word can give away. In a
// longer one, "can we" mostly weighs a design and "now" is about something else.
const brief = 50

// wantsWork is isRequest, for a prompt that has to be sent however often it comes.
//
//	yes  "Can you run the tests?"   "Can we ship it?"
//	no   "Can you help me understand the cache?"   "If the target takes SHA-256, can we translate on the fly?"
func wantsWork(words string) bool {
	return isRequest(words) && !wondering.in(words) && (prose.Size(words) <= brief || !proposals.in(words))
}

// momentary reports whether a question's answer changes as the work goes on.
//
//	yes  "Does it pass now?"   "Is CI green?"   "Does it build?"   "What's left?"
//	no   "Now, why is it a map?"   "How does it work?"   "Which port does the shop use?"
func momentary(words string) bool {
	for connectives.opening(words) > 0 {
		words = strings.TrimLeft(words[connectives.opening(words):], clauseMarks)
	}
	if prose.Size(words) > brief {
		words = words[strings.LastIndexByte(words, ' ')+1:]
	}
	return prose.Size(words) <= brief && (moments.in(words) || states.in(words) || strings.HasPrefix(words, "did ") ||
		probes.opening(words) > 0 && checks.in(words))
}

// pointsBack reports whether a question takes its subject from what was just said.
//
//	yes  "Why is that?"   "What does this error mean?"   "Thoughts?"
//	no   "What is Redis?"   "Is it possible to cache the cart?"
func pointsBack(words string) bool {
	const enough = 3 // terms
	return bare(words) || pronouns.in(words) && len(slices.Collect(prose.Terms(words))) < enough
}

var (
	reminders = list("can you remind me|could you remind me|remind me|tell me|i forgot|i forget|once more|one more time|quick question|by the way")
	padding   = strings.Fields("a an the is are do does again please sorry so ok okay and also but hey hmm um wait just exactly actually btw q thanks")

	auxiliaries = list("is|are|was|were|do|does|did|can|could|should|would|will|has|have|whats")
	proposals   = list("can we|could we")
	wondering   = list("understand|would you say|would you recommend|確認|确认")
	connectives = list("ok|okay|so|and|but|now")
	pronouns    = list("it|this|that|these|those|they|them|here|there")
	moments     = list("now|yet|still|anymore|any more|so far|currently|current|today|this time|latest|" +
		"ahora|todavía|aún|agora|maintenant|jetzt|noch|今は|まだ|もう|지금|아직|이제|現在|现在|目前|還在|还在|了嗎|了吗")
	probes = list("is|are|does|do the|do they|has|have")
	// checks ask after the state of things, in a question that opens with a probe.
	checks = list("work|works|run|runs|build|builds|compile|compiles|start|succeed|up|down|clean|exist|saved|installed|ok|okay")
	states = list("pass|passes|passed|passing|fail|fails|failed|failing|green|done|finished|ready|fixed|working|running|stuck|broken|" +
		"merged|pushed|committed|deployed|status|progress|left|remaining|next|going|happened|happening|changed|" +
		"any update|any updates|any errors|what time|where are we|am i|are we on|estado|進捗|状況|진행|進度|进度")
)
