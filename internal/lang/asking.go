package lang

import (
	"slices"
	"sync"
)

// role is the list that a pattern comes from.
type role uint8

const (
	question role = iota
	tellMe
	embedding
	order
	guess
	verdict
	waiting
	address
	choosing
	explaining
	otherwise
	courtesy
)

// Patterns are indexed on first use, since every run pays for start-up.
var (
	typedPatterns = sync.OnceValue(func() index { return newIndex(typedLists) })
	replyPatterns = sync.OnceValue(func() index { return newIndex(replyLists) })
)

func typedLists(l *language) map[role]string {
	return map[role]string{question: l.questions, tellMe: l.tellMe, embedding: l.embedding, order: l.orders, guess: l.guesses}
}

func replyLists(l *language) map[role]string {
	return map[role]string{
		verdict: l.confirmations, waiting: l.waitsOnPerson, address: l.addresses, choosing: l.choosing,
		explaining: l.explaining, otherwise: l.otherwise, courtesy: l.signOffs,
	}
}

// Asks reports whether a sentence that a person typed asks to be told
// something. reply is how the assistant's answer to it opens, or "".
//
//	yes  "why is it slow"   "ok, and does it scale"   "explain the cache"   "这个缓存多久过期"
//	no   "When the tests pass, commit it"   "can you add a test"   "检查缓存是否过期"
//	yes  "so it is cached", to which the reply is "Yes, for an hour."
//	no   "cache it", whatever the reply
func Asks(sentence, reply string) bool {
	words := split(sentence)
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(w word) bool { return w.endsClause }) + 1
		clause, rest := words[:end], words[end:]
		if clauseAsks(clause, reply, len(rest) == 0) {
			return true
		}
		words = rest
	}
	return false
}

// clauseAsks lets the first pattern decide. A reply's yes or no is for the last clause only.
func clauseAsks(clause []word, reply string, last bool) bool {
	found := typedPatterns().matches(clause)
	ordered := slices.ContainsFunc(found, func(m match) bool { return m.role == order })
	for _, m := range found {
		switch {
		case m.role == embedding:
			return false
		case m.role == tellMe, m.role == question && !ordered:
			return true
		case m.role == guess && !ordered && last && givesVerdict(reply, m.language):
			return true
		}
	}
	return false
}

// givesVerdict reports whether a reply opens with a language's yes or no.
func givesVerdict(reply string, in *language) bool {
	return slices.ContainsFunc(replyPatterns().matches(split(reply)), func(m match) bool {
		return m.role == verdict && m.at == 0 && m.language == in
	})
}

// Stance is how a sentence of the assistant's stands to the person.
type Stance struct {
	Waits     bool // it asks for something, with a question mark or without: "Tell me which."
	Addresses bool // as a question, it is put to the person: "Shall I push?", but not "Why Redis?"
	Chooses   bool // it refers to options: "Which do you prefer?"
	Explains  bool // as a question, it leads in to its own answer: "Why did I pick Redis?"
	Courtesy  bool // it could end any message: "Anything else?"
	Answers   bool // it opens with a yes or a no
}

// StanceOf reads one sentence of the assistant's.
func StanceOf(sentence string) Stance {
	var has [courtesy + 1]bool
	for _, m := range replyPatterns().matches(split(sentence)) {
		outOfPlace := m.role == verdict && m.at > 0 || m.role == courtesy && has[otherwise] // "Shall I push, or is there anything else?"
		has[m.role] = has[m.role] || !outOfPlace
	}
	return Stance{
		Waits: has[waiting], Addresses: has[waiting] || has[address] || has[otherwise],
		Chooses: has[choosing], Explains: has[explaining], Courtesy: has[courtesy], Answers: has[verdict],
	}
}
