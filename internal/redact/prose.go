package redact

import (
	"slices"
	"strings"
)

// How far from its name a value is sought.
const (
	maxWordsApart = 10
	maxBytesApart = 160
)

// A tie is how a word stands to the name before it.
type tie uint8

const (
	nearby   tie = iota // in the same sentence, or the first word after it
	adjacent            // with no word between: password hunter2
	stated              // after a word or sign that gives a value: the password for staging is hunter2
)

// A candidate is a word after a name, and what stands between the two.
type candidate struct {
	value
	name     name
	tie      tie
	distance int    // in words
	previous string // the word before it
	gap      string // between the two
}

// secretAfter hides the first word after a name that looks enough like a secret, and returns its end. It serves
// sentences in any language, and all syntax that has no rule of its own.
//
//	accepts  the password for staging is hunter2; API key for Maps: a1B2c3D4; | Password | hunter2 |
//	rejects  The password is stored in the vault; reset the password for user123; the password is argon2id
func (f *finder) secretAfter(n name) int {
	if byteAt(f.text, n.end) == '/' && n.hint != passwordHint || hasAnyPrefix(f.text[n.end:], ".py:", ".rb:") {
		return 0 // a folder, or a test's file
	}
	text := head(f.text, n.end+maxBytesApart+maxSample)
	if n.hint != passwordHint && !hasMixedWord(text[n.end:]) {
		return 0
	}
	c := candidate{name: n, tie: adjacent}
	at, inClause := n.end, true
	for ; c.distance <= maxWordsApart && at < n.end+maxBytesApart; c.distance++ {
		start := skipGap(text, at)
		if start == len(text) || strings.HasPrefix(text[max(0, start-1):], markerPrefix) {
			return 0
		}
		c.value, c.gap = wordAt(text, start), text[at:start]
		if c.distance > 0 && strings.ContainsAny(c.gap, ",;") {
			inClause = c.text == "is" // the password, if you need it, is
		}
		c.tie = tieAcross(c, text[c.end():])
		if !inClause {
			c.tie = nearby
		}
		if secret, ok := c.secret(text); ok {
			return f.hideValue(secret, n.kind())
		}
		if c.gap != " " && endsSentence(c.gap) || c.tie == adjacent && describesSecret(c.text) {
			return 0
		}
		at = max(c.end(), start+1)
		c.previous, c.tie = c.text, tieAfter(c.text, c.tie)
	}
	return 0
}

// hasMixedWord reports whether s has a word with letters and a digit or an inner sign, or with capitals among small
// letters. Most sentences have none, and are passed over quickly.
func hasMixedWord(s string) bool {
	for at := 0; at < len(s); at++ {
		if mixers[s[at]] == 0 || isUpper(s[at]) && !isLower(byteAt(s, at-1)) {
			continue
		}
		word := s[skipBack(s, at, isPrintable):skip(s, at, isPrintable)]
		if len(word) >= minRepeated && (strings.ContainsAny(word, "0123456789!@#$%^&") || classChanges(word) >= 2) {
			return true
		}
		at = skip(s, at, isPrintable)
	}
	return false
}

var mixers = tableOf(func(c byte) bool { return isUpperOrDigit(c) || isOneOf(c, "!@#$%^&") })

// secretBefore hides a secret that comes a few words before its name.
//
//	accepts  use hunter2 as the password; a1B2c3D4e5 is my API key; use admin and hunter22 to log in
//	rejects  use OAuth2Client to log in
func (f *finder) secretBefore(n name) {
	if n.hint == weakHint || n.doubtful {
		return
	}
	before, link := tail(f.text[:n.start], maxBytesApart), ""
	offset := n.start - len(before)
	for range 6 {
		end := skipBack(before, len(before), func(c byte) bool { return c == ' ' || c > '~' })
		start := skipBack(before, end, isPrintable)
		word := before[start:end]
		touchesName := offset+end == n.start && isAlnum(f.text[n.start])
		if word == "" || touchesName || isOneOf(word[len(word)-1], ".?") {
			return
		}
		before = before[:start]
		if all(word, isLetter) && !isScrambled(word) {
			link = word
			continue
		}
		w, hasUser := afterUser(valueAt(f.text, skipGap(f.text, offset+start)))
		if w.start < n.start && isGivenBefore(w.text, n, before, link, hasUser) {
			f.hideValue(w, n.kind())
		}
		return
	}
}

// isGivenBefore judges a word that comes before a name. It follows the text before, and link follows it.
func isGivenBefore(word string, n name, before, link string, hasUser bool) bool {
	isUsed := hasSuffixFold(before, "use ")
	if n.hint == loginHint {
		previous := trailing(strings.TrimRight(before, " "), func(c byte) bool { return c > ' ' })
		followsUser := hasUser || joinsLogin(previous) && !isAnyOf(previous, "with", "using")
		isOffered := followsUser || isUsed && link == "to"
		return isOffered && isMadeUp(word) || isUnmistakable(word) && (link == "to" || !isGibberish(word))
	}
	if n.hint == passwordHint && isAnyOf(link, "in", "into") {
		return isUnmistakable(word) || isMadeUp(word) && saysAny(before, []string{"type", "enter"})
	}
	isLinked := isAnyOf(link, "as", "is", "als", "ist", "como", "comme") || isUsed && link == "for"
	isName := all(word, isBase64URL) && strings.ContainsAny(word, "_-") && !isGibberish(word)
	return isLinked && !isName && looksSecret(word, n, adjacent)
}

// joinsLogin reports whether a word can stand between a user and a password: "and", "with", or a sign for them.
func joinsLogin(word string) bool {
	return isAnyOf(word, "and", "with", "using", "/", "und", "mit", "y", "con", "et", "avec", "e", "com", "и", "с", "和", "と")
}

// tieAcross corrects the tie of a candidate by the gap before it. after is the text that follows the candidate.
func tieAcross(c candidate, after string) tie {
	if c.gap == " " {
		return c.tie
	}
	isAlone := endsLine(after) && !strings.HasPrefix(after, "` ")
	// These are signs that give a value, and "is" or its particles in Chinese, Japanese, Korean and Thai.
	givesValue := strings.ContainsAny(c.gap, ":=|│\t>：→—–是为為はを는은") || strings.Contains(c.gap, "คือ") ||
		strings.Contains(c.gap, " - ") || c.gap == " / "
	isOtherField := isAnyOf(c.gap, ":", "=", ": [") || isAnyOf(c.previous, "user", "username", "id", "name", "host")
	isOthersValue := c.distance > 0 && isOtherField && c.name.hint != loginHint
	switch {
	case endsSentence(c.gap) && !isAlone, givesValue && isOthersValue:
		return nearby
	case givesValue:
		return stated
	case c.tie == adjacent && strings.ContainsAny(c.gap, ",("), strings.ContainsAny(c.gap, ".?!"):
		return nearby
	}
	return c.tie
}

// tieAfter returns the tie of the next word, given this word and its own tie.
func tieAfter(word string, t tie) tie {
	switch word {
	case "is", "IS", "was", "are", "be", "s", "it's", "It's", "its", "to", "or", "use", "try",
		"ist", "lautet", "es", "est", "é", "è", "er", "är", "jest", "je", "adalah", "là", "это":
		return stated
	case "now", "still", "just", "simply", "actually", "currently", "probably", "always", "this":
		return t
	}
	return nearby
}

// secret returns the secret that a candidate in a text is or ends in.
func (c candidate) secret(text string) (v value, ok bool) {
	isInlineCode := strings.HasSuffix(c.gap, "`") && !strings.Contains(c.gap, ", ")
	isString := c.quoted && !isInlineCode && c.distance <= 4 && !isAnyOf(c.previous, "user", "for")
	isTooFar := c.name.hint == weakHint && c.tie == nearby && c.distance > 2
	takesPassword := c.name.kind() == password || hasSuffixFold(c.name.text, "auth")
	switch {
	case isString && takesPassword && isMadeUp(c.text): // login("sam", "hunter2")
		return c.value, true
	case strings.HasPrefix(c.text, "--"), hasSuffixFold(c.previous, "-id"), isTooFar:
		return c.value, false
	case c.name.hint == loginHint:
		return c.loginPassword()
	}
	return c.value, looksSecret(c.text, c.name, c.tie) || c.isSetOff(text[:c.name.start]) || c.isSaidToBe(text)
}

// isSetOff reports whether an ordinary word is a password, since it is set off by quotes or has a line to itself.
//
//	accepts  the password is 'swordfish'; "Password:" and "swordfish" on the next line
//	rejects  "if not password:" and "return" on the next line
func (c candidate) isSetOff(before string) bool {
	isGiven := c.name.hint == passwordHint && !c.name.doubtful && c.name.text != "PIN" && c.tie == stated
	switch {
	case !isGiven || !all(c.text, isLetter) || !isPlainPassword(c.text):
		return false
	case strings.Contains(c.gap, "\n"):
		inCode := strings.HasSuffix(before, "not ") || strings.HasSuffix(before, "if ") || strings.HasSuffix(c.gap, "  ")
		return c.distance == 0 && c.gap[0] == ':' && !inCode && !isCompound(c.text)
	case strings.Contains(c.gap, "|"):
		return c.quoted && c.distance == 0 && strings.HasSuffix(c.gap, "`")
	}
	return c.quoted && c.distance <= 3
}

// isSaidToBe reports whether a clause ends in saying that the password is an ordinary word, and one that describes nothing.
//
//	accepts  the password is swordfish; the password for staging is sunshine, I think
//	rejects  the password is incorrect; the password is longer than that; the password field is readonly
func (c candidate) isSaidToBe(text string) bool {
	between, after := text[c.name.end:c.start], text[c.end():]
	isTied := between == " is " || strings.HasPrefix(between, " for ") && strings.HasSuffix(between, " is ")
	if !isTied || c.name.hint != passwordHint || c.name.doubtful || len(c.text) < minRepeated || !all(c.text, isLower) {
		return false
	}
	endsClause := endsLine(after) || isOneOf(after[0], ".,;")
	describes := slices.ContainsFunc(adjectiveEndings, func(ending string) bool { return strings.HasSuffix(c.text, ending) })
	return endsClause && !describes && !isRemark(c.text) && isPlainPassword(c.text)
}

// loginPassword returns the password of a user and a password that are given together.
//
//	accepts  credentials: admin / hunter2; log in with admin:hunter2; sign in as demo with hunter22
//	rejects  login/step2; log in with Auth0Provider
func (c candidate) loginPassword() (v value, ok bool) {
	v, hasUser := afterUser(c.value)
	sign := strings.Trim(c.gap, " `*\"'")
	isJoined := joinsLogin(c.previous) || joinsLogin(sign)
	isSecondOfPair := c.distance > 0 && (c.gap == ":" || sign == "/") || c.distance == 2 && c.gap == ", "
	followsUser := hasUser || isSecondOfPair || isAnyOf(c.previous, "admin", "root", "demo") || isJoined && c.distance > 2
	if followsUser && (isMadeUp(v.text) || isJoined && isPasswordLike(v.text) && !all(v.text, isHex)) {
		return v, true
	}
	return v, isUnmistakable(v.text) && (c.tie != nearby || isJoined || !isGibberish(v.text))
}

// looksSecret weighs how much a word looks like a secret against how surely its name and its place call for one.
func looksSecret(word string, n name, t tie) bool {
	if len(word) < 6 || all(word, isLower) || isPlaceholder(word) || isLocation(word) {
		return false
	}
	isTied := t != nearby && (!n.doubtful || isCapitals(n.text))
	switch {
	case isGibberish(word) && !isCode(word):
		isStrongName := n.hint >= secretHint || n.hint == tokenHint && t == stated
		return !mayBeID(word) && (n.hint > weakHint || !isLowerName(word)) || isTied && isStrongName
	case n.hint == passwordHint && isUnmistakable(word):
		return true
	case !isTied || n.hint < tokenHint:
		return false
	case n.hint == passwordHint:
		return isPasswordLike(word) || t == stated && all(word, isDigit)
	}
	return isKeyLike(word)
}
