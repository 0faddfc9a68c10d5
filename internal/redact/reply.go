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
	maxEarlier = 500  // how many texts back a word can have been used, and be familiar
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
	demand    demand
	name      name
	suggested string // what the assistant has just said, in lower case: to say a word of it is to choose that
	earlier   []Said // what went before the reply
}

// plainest is the request that takes the most for an answer.
var plainest = request{demand: demanded, name: name{hint: passwordHint}}

// replied returns the secrets that the last of some texts gives in reply to the others. names has each text's names.
func replied(said []Said, names [][]name) []span {
	last := len(said) - 1
	if said[last].By != Person || plainest.answers(said[last].Text) == nil {
		return nil // few prompts would give a secret even to the plainest request
	}
	r := request{earlier: said[max(0, last-maxEarlier):last]}
	isPutOff := false
	for i, back := last-1, 0; i >= 0 && back < maxAsking && (back < maxPutOff || !isPutOff); i-- {
		s := said[i]
		if s.By == Tool {
			continue
		}
		back++
		isPutOff = isPutOff || s.By == Person && r.suggested != ""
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
			r.suggested += strings.ToLower(tail(s.Text, maxRequest)) + "\n"
		}
	}
	return r.answers(said[last].Text)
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
	next := leading(strings.TrimPrefix(after[skipClosers(after, 0):], " "), isLower)
	isSubject := len(next) > 3 && !lang.IsVague(next) && !saysAny(next, requestWords)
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
	aside     standing = iota // as a place, a user or an id: "it's in X"
	inPassing                 // anywhere else
	offered                   // early, last in a clause, or after a word that gives a value: "for staging use X"
	ownLine                   // with nothing else on its line
	alone                     // with nothing else in the first line but courtesies: "sure, it's X, thanks"
)

// answers returns the places in a reply of the secrets that it gives.
//
//	accepts  hunter22; yes, use a1B2c3D4e5; it's swordfish; admin / hunter22; we changed it last week, now hunter22
//	rejects  No, skip that; it's in .env; same as in 1Password; bcrypt, where that was suggested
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
		case isSole && isFirst && r.takes(v.text, alone), isSole && r.takes(v.text, ownLine):
			f.hideValue(v, r.name.kind())
		case isTyped:
			r.answersIn(&f, at, min(at+len(line), maxTyped), isFirst)
		}
		at += len(line)
		isFirst = isFirst && strings.Trim(line, padding) == ""
	}
	return f.spans
}

// answersIn hides the secrets among the words of one line of a reply.
func (r request) answersIn(f *finder, at, end int, isFirst bool) {
	const opening = 5
	line, previous, only := f.text[at:end], "", ""
	if isFirst && len(line) <= maxSample {
		only = onlyWord(line)
	}
	mayHavePhrase := len(line) <= maxSample && strings.Count(line, "-") >= 2 // blue-otter-staple
	if only == "" && !mayHavePhrase && !hasMixedWord(line) {
		return
	}
	for i := 0; ; i++ {
		start := skipGap(f.text[:end], at)
		if start >= end {
			return
		}
		v, hasUser := afterUser(wordAt(f.text, start))
		gap, s := f.text[at:start], inPassing
		followsPointer := isAnyOf(previous, "in", "from", "at", "on", "under", "for", "as", "user", "username", "commit", "branch")
		isPointedAt := followsPointer && !hasUser && strings.Trim(gap, padding) == ""
		isID := hasSuffixFold(previous, "id") || hasSuffixFold(f.text[:start], " id is ")
		isIntroduced := tieAfter(previous, nearby) == stated || joinsLogin(previous) || strings.ContainsAny(gap, ":/是")
		endsClause := endsLine(f.text[v.end():]) || isOneOf(f.text[v.end()], ".,")
		switch {
		case gap == "=", isID, isPointedAt && (r.demand < demanded || !isUnmistakable(v.text)):
			s = aside
		case only != "" && strings.EqualFold(only, strings.TrimFunc(v.text, unicode.IsPunct)):
			s = alone
		case i < opening && isFirst, isIntroduced, r.demand == demanded && (endsClause || end <= maxSample):
			s = offered
		}
		if r.takes(v.text, s) && (s == alone || !r.isFamiliar(v.text)) {
			f.hideValue(v, r.name.kind())
		}
		at = min(end, max(v.whole(f.text).end(), start+1))
		previous = v.text
	}
}

// onlyWord returns the one word that a line has besides courtesies and a user's name, or "".
//
//	accepts  sure, it's swordfish. Then go on; sam / swordfish; user sam, password swordfish
//	rejects  try the admin panel; Strange. Try again
func onlyWord(line string) (only string) {
	if sentence, _, _ := strings.Cut(line, ". "); strings.Contains(sentence, " ") {
		line = sentence
	}
	line = line[max(0, strings.Index(line, " / "), strings.Index(line, ", password ")):]
	for word := range strings.FieldsSeq(strings.ToLower(line)) {
		word = strings.TrimFunc(word, unicode.IsPunct)
		if word == "" || slices.Contains(courtesies, word) {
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
	mayBeShort := isPassword || r.name.hint > weakHint && r.demand == demanded // else React19 is more likely a name
	switch {
	case s == aside, len(v) < 4, s < alone && isLetter(v[0]) && all(v[1:], isLower): // a word of the sentence
		return false
	case r.demand == 0: // with no request, it must be all that is said, or have a password's mix of characters
		isToken := s == alone && all(v, isAlnum) && hasBothCases(v)
		return s >= offered && isUnmistakable(v) && (isToken || !isGibberish(v) && !strings.Contains(v, ":"))
	case isUnmistakable(v):
		return r.demand >= asked || s >= offered
	case isPlaceholder(v) || isLocation(v) || mentions(r.suggested, strings.ToLower(v)):
		return false
	case isMadeUp(v) && !mayBeID(v) && (len(v) >= 12 || mayBeShort):
		return r.demand >= asked && s >= offered || isPassword && s == alone
	case r.demand < demanded:
		return false
	case isGenerated(v): // though it be a uuid
		return !strings.Contains(v, ":")
	case isPasswordLike(v):
		isRelease := strings.Count(v, "-") >= 2 && has(v, isDigit) && !has(v, isUpper) // us-east-1
		fitsRequest := isPassword || r.name.hint > weakHint && len(v) >= 8 && s >= ownLine
		return fitsRequest && (s == alone || s >= offered && !isRelease && !namesSecret(v))
	case len(v) >= 10 && all(v, isAlnum) && has(v, isLower) && count(v, isUpper) > len(v)/4:
		return s >= offered // random letters, which by chance read like words
	}
	words := strings.Fields(strings.ToLower(strings.TrimFunc(v, unicode.IsPunct)))
	return s == alone && r.name.hint == passwordHint && !isReference(v) && !slices.ContainsFunc(words, isRemark)
}

// isFamiliar reports whether the assistant or a tool has used a word that need not be a secret. In "done, I set it for
// shop2024", that is the project's name.
func (r request) isFamiliar(word string) bool {
	uses := func(s Said) bool { return s.By != Person && mentions(head(s.Text, maxRequest), word) }
	return !isUnmistakable(word) && slices.ContainsFunc(r.earlier, uses)
}

// mentions reports whether a text has a word, and not only as the start of a longer one, such as the same with a slip.
func mentions(text, word string) bool {
	_, after, found := strings.Cut(text, word)
	return found && !isAlnum(byteAt(after, 0))
}

// isRemark reports whether a lower-case word is an answer of its own, and no password: "skip", "unchanged", "weiter".
func isRemark(word string) bool {
	isInflected := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "tely")
	isListed := lang.IsVague(word) || isKeyword(word) || slices.Contains(remarks, word) || slices.Contains(courtesies, word)
	isVariable := isCompound(word) && namesSecret(word)
	return isInflected || isListed || isVariable || !all(word, isPrintable) || strings.ContainsAny(word, "'/")
}
