package lang

import (
	"slices"
	"sync"
)

// role is the list that a pattern comes from. The language type says what each means.
type role uint8

const (
	question role = iota
	topic
	tellMe
	embedding
	describing
	order
	guess
	suggestion

	verdict
	waiting
	blocked
	offering
	goAhead
	address
	choosing
	explaining
	rhetorical
	otherwise
	courtesy
	listsQuestions
	roleCount
)

// Patterns are indexed on first use, since every run pays for start-up.
var (
	typedPatterns = sync.OnceValue(func() index { return newIndex(typedLists) })
	replyPatterns = sync.OnceValue(func() index { return newIndex(replyLists) })
)

func typedLists(l *language) map[role]string {
	return map[role]string{
		question: l.questions, topic: l.topics, tellMe: l.tellMe, embedding: l.embedding, describing: l.describing,
		order: l.orders, guess: l.guesses, suggestion: l.suggestions,
	}
}

func replyLists(l *language) map[role]string {
	return map[role]string{
		verdict: l.confirmations, waiting: l.waitsOnPerson, blocked: l.blocked, offering: l.offers, goAhead: l.goAheads,
		address: l.addresses, choosing: l.choosing, explaining: l.explaining, rhetorical: l.rhetorical,
		otherwise: l.otherwise, courtesy: l.signOffs, listsQuestions: l.questionLists,
	}
}

// Setting is what is known of a typed sentence besides its words.
type Setting struct {
	Formal    bool   // it stands in a list or a brief, where "how it works" and "explain the flags" are things to do
	Reply     string // how the assistant's reply opens, where a yes or a no there can only be for this sentence
	OnlyTalks bool   // the assistant replied to it and did no work
}

// Asks reports whether a sentence that a person typed with no question mark asks to be told something.
//
//	yes  "why is it slow"   "ok, and does it scale"   "explain the cache"   "这个缓存多久过期"
//	no   "When the tests pass, commit it"   "can you add a test"   "检查缓存是否过期"
//	yes  "so it is cached", to which the reply is "Yes, for an hour."
//	no   "cache it", whatever the reply
//	yes  "could we cache it", where the assistant only talks
func Asks(sentence string, in Setting) bool {
	words, topicsAsk := split(sentence), !in.Formal
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(w word) bool { return w.endsClause }) + 1
		found := typedPatterns().matches(words[:end])
		words = words[end:]
		ordered := slices.ContainsFunc(found, func(m match) bool { return m.role == order })
		for _, m := range found {
			if m.role == embedding {
				break
			}
			asks := false
			switch m.role {
			case describing:
				topicsAsk = false
			case tellMe:
				asks = !in.Formal
			case question:
				asks = !ordered
			case topic:
				asks = !ordered && topicsAsk
			case suggestion:
				asks = !ordered && (in.OnlyTalks || givesVerdict(in.Reply, m.language))
			case guess:
				asks = !ordered && len(words) == 0 && givesVerdict(in.Reply, m.language)
			}
			if asks {
				return true
			}
		}
	}
	return false
}

// givesVerdict reports whether a reply opens with a language's yes or no.
func givesVerdict(reply string, in *language) bool {
	return reply != "" && slices.ContainsFunc(replyPatterns().matches(split(reply)), func(m match) bool {
		return m.role == verdict && m.at == 0 && m.language == in
	})
}

// Stance is how a sentence of the assistant's stands to the person.
type Stance struct {
	Waits          bool // it asks for something, with a question mark or without: "Tell me which."
	Blocked        bool // it says that work has stopped for that: "I'm blocked until you log in."
	Offers         bool // it only offers one more step: "Want me to add a test?", but not "Want me to go on?"
	Addresses      bool // as a question, it is put to the person: "Shall I push?", but not "Why Redis?"
	Chooses        bool // it refers to options: "Which do you prefer?"
	Alternative    bool // it opens as another option: "Or wait for QA?"
	Explains       bool // as a question, it leads in to its own answer: "Why did I pick Redis?"
	Idle           bool // it wants no reply: "Anything else?", "Who would have thought?"
	Answers        bool // it opens with a yes or a no
	ListsQuestions bool // before a list, it says that the items are to be answered: "Two things to decide:"
}

// StanceOf reads one sentence of the assistant's.
func StanceOf(sentence string) Stance {
	var has, opens [roleCount]bool
	for _, m := range replyPatterns().matches(split(sentence)) {
		if m.role == courtesy && has[otherwise] { // "Shall I push, or is there anything else?"
			continue
		}
		has[m.role], opens[m.role] = true, opens[m.role] || m.at == 0
	}
	waits := has[waiting] || has[blocked] || has[offering]
	return Stance{
		Waits:          waits,
		Blocked:        has[blocked],
		Offers:         has[offering] && !has[blocked] && !has[goAhead],
		Addresses:      waits || has[address] || has[otherwise],
		Chooses:        has[choosing],
		Alternative:    opens[otherwise],
		Explains:       has[explaining],
		Idle:           (has[courtesy] || has[rhetorical]) && !has[blocked],
		Answers:        opens[verdict],
		ListsQuestions: has[listsQuestions],
	}
}
