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
	maxTyped   = 400  // the rest of a reply is mostly a paste, in which only a value that has a line to itself counts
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
	if plainest.answers(said[last].Text) == nil {
		return nil // few prompts would give a secret even to the plainest request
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
	return r.answers(said[last].Text)
}

// dropFamiliar takes out of the secrets of each reply those that the assistant or a tool had used before, unless they
// are nearly all that it says or can be nothing else. In "done, I set it for shop2024", that is the project's name.
func dropFamiliar(said []Said, replies [][]span) {
	var doubted secrets
	for i, spans := range replies {
		doubted.add(said[i].Text, spans, func(v string) bool { return len(v) >= minRepeated && !isUnmistakable(v) })
	}
	if slices.Sort(doubted.values); len(doubted.values) == 0 {
		return
	}
	familiar := map[string]bool{}
	for i, s := range said {
		if s.By != Person {
			for _, found := range doubted.in(s.Text) {
				familiar[s.Text[found.start:found.end]] = true
			}
		}
		replies[i] = slices.DeleteFunc(replies[i], func(g span) bool {
			return familiar[s.Text[g.start:g.end]] && len(s.Text) > g.end-g.start+len("yes, it is ")
		})
	}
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
		return at >= 0 && (!isLetter(word[0]) || startsWord(text, at) || strings.Contains(text[at:], " "+word))
	})
}

// A standing is how a reply puts a word forward.
type standing uint8

const (
	aside    standing = iota // as a place, a user or an id: "it's in X"
	passing                  // anywhere else
	given                    // early, last in a clause, or after a word that gives a value: "for staging use X"
	ownLine                  // with nothing else on its line
	entirely                 // with nothing else in the first line but courtesies: "sure, it's X, thanks"
)

// answers returns the places in a reply of the secrets that it gives.
//
//	accepts  hunter22; yes, use a1B2c3D4e5; it's swordfish; admin / hunter22; we changed it last week, now hunter22
//	rejects  No, skip that; it's in .env; same as in 1Password; bcrypt, where that was offered
func (r request) answers(reply string) []span {
	if r.demand == asked && len(reply) > maxName {
		r.demand = mentioned // talk about a secret is answered at length, and full of other names
	}
	f := finder{text: reply}
	if r.demand == 0 {
		f.seedsIn(0, maxTyped, name{})
	} else {
		f.seedsIn(0, maxTyped, name{hint: phraseHint})
		f.groupsNear(name{hint: r.name.hint})
	}
	if r.name.hint == phraseHint {
		r.demand = 0 // no single word was asked for
	}
	at, isFirst := 0, true
	for line := range strings.Lines(reply) {
		isTyped := at < maxTyped && (isFirst || len(reply) < maxTyped/2)
		v, isSole := soleValue(line, at, isFirst)
		switch {
		case isSole && isFirst && r.takes(v.text, entirely), isSole && r.takes(v.text, ownLine):
			f.hideValue(v, r.name.kind())
		case isTyped:
			r.answersIn(&f, at, min(at+len(line), maxTyped), isFirst)
		}
		at, isFirst = at+len(line), isFirst && strings.Trim(line, padding) == ""
	}
	return f.spans
}

// answersIn hides the secrets among the words of one line of a reply.
func (r request) answersIn(f *finder, at, end int, isFirst bool) {
	const opening = 5
	line, previous := f.text[at:end], ""
	mayHaveWords := len(line) <= maxName/2 || len(line) <= maxSample && strings.Count(line, "-") >= 2 // swordfish, blue-otter-staple
	if !mayHaveWords && !hasMixedWord(line) {
		return
	}
	only := onlyWord(strings.ToLower(line))
	for i := 0; ; i++ {
		start := skipGap(f.text[:end], at)
		if start >= end {
			return
		}
		v, hasUser := afterUser(wordAt(f.text, start))
		gap, s := f.text[at:start], passing
		isPointedAt := isAnyOf(previous, "in", "from", "at", "on", "under", "for", "as", "user", "username", "commit", "branch") &&
			!hasUser && strings.Trim(gap, padding) == ""
		isID := hasSuffixFold(previous, "id") || hasSuffixFold(f.text[:start], " id is ")
		isIntroduced := tieAfter(previous, nearby) == stated || joinsLogin(previous) || strings.ContainsAny(gap, ":/是")
		endsClause := endsLine(f.text[v.end():]) || isOneOf(f.text[v.end()], ".,")
		switch {
		case gap == "=", isID, isPointedAt && (r.demand < demanded || !isUnmistakable(v.text)):
			s = aside
		case isFirst && only != "" && strings.EqualFold(only, strings.TrimFunc(v.text, unicode.IsPunct)):
			s = entirely
		case i < opening && isFirst, isIntroduced, r.demand == demanded && (endsClause || end <= maxSample):
			s = given
		}
		if r.takes(v.text, s) {
			f.hideValue(v, r.name.kind())
		}
		at, previous = min(end, max(v.whole(f.text).end(), start+1)), v.text
	}
}

// onlyWord returns the one word of a lower-case line that is no courtesy, or "".
func onlyWord(line string) (only string) {
	for word := range strings.FieldsSeq(line) {
		if word = strings.TrimFunc(word, unicode.IsPunct); word == "" || slices.Contains(courtesies, word) {
			continue
		}
		if only != "" {
			return ""
		}
		only = word
	}
	return only
}

// soleValue returns a line that starts at an offset, if it is one word or, being the first, a few in lower case.
// Whatever signs it has belong to it.
func soleValue(line string, at int, isFirst bool) (v value, ok bool) {
	if !isFirst && strings.Contains(strings.TrimSpace(line), " ") || strings.HasPrefix(line, "```") {
		return v, false
	}
	at += len(line) - len(strings.TrimLeft(line, padding))
	line = strings.TrimRight(strings.TrimLeft(line, padding), padding+".?,:")
	isPhrase := len(line) < maxName && strings.Count(line, " ") >= 3 && all(line, func(c byte) bool { return isLower(c) || c == ' ' })
	isOneWord := !strings.ContainsFunc(line, func(r rune) bool { return r <= ' ' || r > '~' && !isAlphabetic(r) })
	if line == "" || !isOneWord && !isPhrase || HasMask(line) {
		return v, false
	}
	v, _ = afterUser(value{line, at, true})
	return v, true
}

// takes weighs how much a word looks like a secret against how plainly one was asked for, and how the reply puts it forward.
func (r request) takes(v string, s standing) bool {
	isPassword := r.name.kind() == password
	switch {
	case s == aside || len(v) < 4 || s < entirely && all(v[1:], isLower) && isLetter(v[0]):
		return false
	case r.demand == 0: // with no request, it must be all that is said, or have a password's mix of characters
		isToken := s == entirely && all(v, isAlnum) && has(v, isUpper) && has(v, isLower)
		return s >= given && isUnmistakable(v) && (isToken || !isGibberish(v) && !strings.Contains(v, ":"))
	case isUnmistakable(v):
		return r.demand >= asked || s >= given
	case isPlaceholder(v) || isLocation(v) || r.offered(v):
		return false
	case isMadeUp(v) && !mayBeID(v) && (r.name.hint != weakHint || len(v) >= 12):
		return r.demand >= asked && s >= given || isPassword && s == entirely
	case r.demand < demanded:
		return false
	case isRandom(v) && !isJoinedWords(v): // though it be a uuid
		return !strings.Contains(v, ":")
	case isPasswordLike(v):
		isRelease := strings.Count(v, "-") >= 2 && has(v, isDigit) && !has(v, isUpper) // us-east-1
		return (isPassword || r.name.hint > weakHint && len(v) >= 8 && s >= ownLine) && (s == entirely || s >= given && !isRelease && !namesSecret(v))
	case len(v) >= 10 && all(v, isAlnum) && has(v, isLower) && count(v, isUpper) > len(v)/4:
		return s >= given // random letters, which by chance read like words
	}
	words := strings.Fields(strings.ToLower(strings.TrimFunc(v, unicode.IsPunct)))
	return s == entirely && r.name.hint == passwordHint && !isReference(v) && !slices.ContainsFunc(words, isRemark)
}

// offered reports whether the assistant said a word itself, so that to say it is to choose it.
func (r request) offered(word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(r.texts, func(text string) bool { return strings.Contains(strings.ToLower(text), word) })
}

// isRemark reports whether a lower-case word is an answer of its own, and no password: "skip", "unchanged", "weiter".
func isRemark(word string) bool {
	isInflected := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "tely")
	return isInflected || !all(word, isPrintable) || strings.ContainsAny(word, "'/") || lang.IsVague(word) || isKeyword(word) ||
		slices.Contains(remarks, word) || slices.Contains(courtesies, word) || isCompound(word) && namesSecret(word)
}
