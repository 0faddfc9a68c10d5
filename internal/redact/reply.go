package redact

// The natural way to give an agent a secret is to answer when it asks: "What is the password?", and then the bare value.
// The more plainly it asked, the less the answer needs to look like a secret.

import (
	"slices"
	"strings"
	"unicode"

	"archie/internal/lang"
)

const (
	maxAsking  = 24   // how many texts back a request can be: a form has one for each option
	maxPutOff  = 6    // and how many, if the person has spoken since, as in "one moment"
	maxRequest = 1500 // how far from the end of its text a request can stand
	shortReply = 160  // of a longer reply, which is mostly a paste, only the first line is read
)

// A demand is how plainly a secret is asked for.
type demand uint8

const (
	mentioned demand = iota + 1 // "The password check fails."
	asked                       // "Should I rotate the token?"
	demanded                    // "What is the password?", "I need your API key."
)

// A request is a call for a secret. The zero value is none.
type request struct {
	demand demand
	name   name
	texts  []string // what the assistant has just said
}

// plainest is the request that takes the most for an answer.
var plainest = request{demand: demanded, name: name{hint: passwordHint}}

// replied returns the secrets that the last of some texts gives in reply to the others. names has each text's names.
func replied(said []Said, names [][]name) []span {
	last := len(said) - 1
	if said[last].By != Person {
		return nil
	}
	// Few prompts would give a secret even to the plainest request. A seed phrase that ends one needs none.
	reply := strings.TrimRight(said[last].Text, " \r\n")
	spans := plainest.answers(reply)
	if spans == nil || spans[0].end == len(reply) && isBareSeed(reply[spans[0].start:]) {
		return spans
	}
	var r request
	isPutOff := false
	for i, back := last-1, 0; i >= 0 && back < maxAsking && (back < maxPutOff || !isPutOff); i-- {
		s := said[i]
		if s.By == Tool {
			continue
		}
		back++
		isPutOff = isPutOff || s.By == Person && len(r.texts) > 0
		for _, n := range names[i] {
			d := demandFor(s.Text, n)
			if d == mentioned && back > 1 {
				continue
			}
			if isPutOff || s.By == Person { // who can announce one: "I'll paste the token next."
				d = min(d, mentioned)
			}
			if d > r.demand || d == r.demand && n.hint > r.name.hint {
				r.demand, r.name = d, n
			}
		}
		if s.By == Assistant && !isPutOff {
			r.texts = append(r.texts, tail(s.Text, maxRequest))
		}
	}
	return r.answers(reply)
}

// demandFor judges the sentence that has a name. One that introduces the list that the name is in counts as part of it,
// and so does a short one that follows it: "The database wants a password. What is it?"
func demandFor(text string, n name) demand {
	const ends, shortSentence = ".?!\n。？！", 60
	if len(text)-n.end > maxRequest {
		return 0
	}
	before, after := tail(text[:n.start], maxBytesApart), head(text[n.end:], maxBytesApart)
	if start := strings.LastIndexAny(before, ends); start >= 0 && !strings.Contains(before, ":\n") {
		before = before[start+1:]
	}
	if end := strings.IndexAny(after, ends); end >= 0 {
		after = head(after, end+shortSentence)
	}
	// In "the password reset" and "the token limit", the name only says what the subject is.
	closed := skipClosers(after, 0)
	next := strings.TrimSpace(after[closed:max(closed, skip(after, min(closed+1, len(after)), isLower))])
	isSubject := len(next) > 3 && all(next, isLower) && !lang.IsVague(next) && !saysAny(next, requestWords)
	isLabel := len(text) < shortSentence && strings.Trim(after, " :?*`\n：？") == "" && strings.Count(before, " ") <= 2
	before, after = strings.ToLower(before), strings.ToLower(after)
	isRequest := isLabel || saysAny(before+" "+after, requestWords)
	switch {
	case isRequest && !isSubject && !saysAny(before, aboutWords):
		return demanded
	case isRequest, !isSubject && strings.ContainsAny(after, "?？"):
		return asked
	}
	return mentioned
}

// saysAny reports whether a word of a lower-case text starts with any of some words.
func saysAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		at := strings.Index(text, word)
		return at >= 0 && (!isLetter(word[0]) || startsWord(text, at))
	})
}

// answers returns the places in a reply of the secrets that it gives.
//
//	accepts  hunter22; yes, use a1B2c3D4e5; it's swordfish; admin / hunter22
//	rejects  No, skip that; it's in .env; same as in 1Password; bcrypt, where that was offered
func (r request) answers(reply string) []span {
	if r.demand == 0 {
		return nil
	}
	f := finder{text: reply}
	f.seedNear(name{})
	f.groupsNear(name{hint: r.name.hint})
	if v, ok := soleValue(reply); ok && r.takes(v.text, endsReply(reply[v.end():]), true) {
		f.hideValue(v, r.name.kind())
		return f.spans
	}
	text := reply
	if len(reply) > shortReply {
		text, _, _ = strings.Cut(head(reply, 2*shortReply), "\n")
	}
	if len(text) > shortReply/5 && !hasMixedWord(text) {
		return f.spans
	}
	// A value is stated, as in "it is X", or comes with the first few words, unless those say where one is.
	for at, previous, opening := 0, "", 5; ; opening-- {
		start := skipGap(text, at)
		if start == len(text) {
			return f.spans
		}
		v, _ := afterUser(wordAt(reply, start))
		gap := text[at:start]
		if gap == "=" || isAnyOf(previous, "in", "from", "at", "on", "under", "to", "for", "as", "user", "username") {
			opening = 0
		} else if gap == ", " && r.demand == demanded && len(text) < maxName {
			opening = max(opening, 1)
		}
		isStated := tieAfter(previous, nearby) == stated || strings.ContainsAny(gap, ":/\n是")
		mayBePlain := opening > 1 && endsReply(reply[v.end():]) && (v.quoted || !isAnyOf(previous, "use", "try", "or", "be"))
		isOffered := isUnmistakable(v.text) && (r.demand >= asked || opening > 2) || opening > 0 && r.demand >= asked && r.takesMadeUp(v.text)
		isOther := hasSuffixFold(previous, "id") || hasSuffixFold(text[:start], " id is ")
		if !isOther && (isOffered || isStated && r.takes(v.text, mayBePlain, false)) {
			f.hideValue(v, r.name.kind())
		}
		at, previous = min(len(text), max(v.whole(reply).end(), start+1)), v.text
	}
}

func endsReply(rest string) bool { return strings.TrimLeft(rest, padding+".!") == "" }

// soleValue returns a reply, or its first line, if that is one word or a few in lower case. Whatever signs it has belong to it.
func soleValue(reply string) (v value, ok bool) {
	start := len(reply) - len(strings.TrimLeft(reply, padding))
	line, _, _ := strings.Cut(reply[start:], "\n")
	line = strings.TrimRight(line, padding+".?,:")
	isPhrase := strings.Count(line, " ") >= 3 && len(line) < maxName && all(line, func(c byte) bool { return isLower(c) || c == ' ' })
	isOneWord := !strings.ContainsFunc(line, func(r rune) bool { return r <= ' ' || r > '~' && !isAlphabetic(r) })
	v, _ = afterUser(value{line, start, true})
	return v, line != "" && (isOneWord || isPhrase) && !HasMask(line) && !strings.HasPrefix(reply, "```")
}

// takes judges a value that a reply states, or that is all of it. mayBePlain says that an ordinary word could be one.
func (r request) takes(v string, mayBePlain, isAlone bool) bool {
	switch {
	case isUnmistakable(v):
		return true
	case r.takesMadeUp(v):
		return r.demand >= asked || isAlone && r.name.kind() == password
	case r.demand < demanded || len(v) < 4 || isPlaceholder(v) || isLocation(v) || r.offered(v):
		return false
	case isPasswordLike(v):
		return r.name.hint == passwordHint || r.name.hint > weakHint && len(v) >= 8
	}
	isKeyShaped := len(v) >= 12 && all(v, isAlnum) && has(v[1:], isUpper)
	words := strings.Fields(strings.ToLower(strings.TrimFunc(v, unicode.IsPunct)))
	return mayBePlain && (r.name.hint == passwordHint || isKeyShaped) && !isReference(v) && !slices.ContainsFunc(words, isRemark)
}

func (r request) takesMadeUp(v string) bool {
	isToken := r.demand == demanded && isRandom(v) && !strings.Contains(v, ":") && !isLocation(v) // though it be a uuid
	return (isToken || isMadeUp(v) && !mayBeID(v) && (r.name.hint != weakHint || len(v) >= 12)) && !r.offered(v)
}

// offered reports whether the assistant said a word itself, so that to say it is to choose it.
func (r request) offered(word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(r.texts, func(text string) bool { return strings.Contains(strings.ToLower(text), word) })
}

// isRemark reports whether a lower-case word is an answer of its own, and no password: "skip", "unchanged", "weiter".
func isRemark(word string) bool {
	isInflected := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly") || strings.HasSuffix(word, "ing")
	return isInflected || !all(word, isPrintable) || strings.ContainsAny(word, "'/") || lang.IsVague(word) || isKeyword(word) ||
		slices.Contains(remarks, word) || isCompound(word) && namesSecret(word)
}
