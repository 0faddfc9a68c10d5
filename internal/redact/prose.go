package redact

import "strings"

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
	gap      string // between the word and the one before it
}

// secretAfter hides the first word after a name that looks enough like a secret, and returns its end. It serves
// sentences in any language, and all syntax that has no rule of its own.
//
//	accepts  the password for staging is hunter2; API key for Maps: a1B2c3D4; | Password | hunter2 |
//	rejects  The password is stored in the vault; reset the password for user123; the password is argon2id
func (f *finder) secretAfter(n name) int {
	if byteAt(f.text, n.end) == '/' && n.hint != passwordHint {
		return 0 // a folder
	}
	text := head(f.text, n.end+maxBytesApart+maxSample)
	c := candidate{name: n, tie: adjacent}
	at, previous, inClause := n.end, "", true
	for ; c.distance <= maxWordsApart && at < n.end+maxBytesApart; c.distance++ {
		if word := plainWordAt(text, at); word != "" && c.distance > 0 {
			at, previous, c.tie = at+1+len(word), word, tieAfter(word, c.tie)
			continue
		}
		start := skipGap(text, at)
		if start == len(text) || strings.HasPrefix(text[max(0, start-1):], markerPrefix) {
			return 0
		}
		c.value, c.gap = wordAt(text, start), text[at:start]
		if c.distance > 0 && strings.ContainsAny(c.gap, ",;") {
			inClause = c.text == "is" // the password, if you need it, is
		}
		c.tie = tieAcross(c, previous, text[c.end():])
		if !inClause {
			c.tie = nearby
		}
		if secret, ok := c.secret(text[:n.start]); ok {
			return f.hideValue(secret, n.kind())
		}
		if endsSentence(c.gap) || c.tie == adjacent && describesSecret(c.text) {
			return 0
		}
		at, previous, c.tie = max(c.end(), start+1), c.text, tieAfter(c.text, c.tie)
	}
	return 0
}

// secretBefore hides a secret that comes before its name.
//
//	accepts  use hunter2 as the password; a1B2c3D4e5 is my API key
func (f *finder) secretBefore(n name) {
	if n.hint < tokenHint || n.doubtful {
		return
	}
	before := tail(f.text[:n.start], maxBytesApart)
	offset := n.start - len(before)
	for words := 0; words < 4 && strings.HasSuffix(before, " "); words++ {
		start := skipBack(before, len(before)-1, isLetter)
		word := before[start : len(before)-1]
		before = before[:start]
		isLink := isAnyOf(word, "as", "is") || word == "for" && strings.Contains(strings.ToLower(tail(before, maxName)), "use ")
		if !isLink || len(before) < 2 {
			continue
		}
		start = skipBack(before, len(before)-1, isPrintable)
		w := wordAt(f.text, skipGap(f.text, offset+start))
		isName := all(w.text, isBase64URL) && strings.ContainsAny(w.text, "_-") && !isGibberish(w.text)
		if w.start < n.start && !isName && looksSecret(w.text, n, adjacent) {
			f.hideValue(w, n.kind())
		}
		return
	}
}

// tieAcross corrects the tie of a candidate by the gap before it. previous is the word before that, and after is the
// text that follows the candidate.
func tieAcross(c candidate, previous, after string) tie {
	if c.gap == " " {
		return c.tie
	}
	isAlone := endsLine(after) && !strings.HasPrefix(after, "` ")
	// These are signs that give a value, and "is" or its particles in Chinese, Japanese, Korean and Thai.
	givesValue := strings.ContainsAny(c.gap, ":=|│\t>：→—–是为為はを는은") || strings.Contains(c.gap, "คือ") ||
		strings.Contains(c.gap, " - ") || c.gap == " / "
	isOtherField := isAnyOf(c.gap, ":", "=", ": [") || isAnyOf(previous, "user", "username", "id", "name", "host")
	isOthersValue := c.distance > 0 && isOtherField
	switch {
	case endsSentence(c.gap) && !isAlone, givesValue && isOthersValue && c.name.hint != loginHint:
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
	case "is", "IS", "was", "are", "be", "s", "to", "or", "use", "try",
		"ist", "lautet", "es", "est", "é", "è", "er", "är", "jest", "je", "adalah", "là", "это":
		return stated
	case "now", "still", "just", "simply", "actually", "currently", "probably", "always", "this":
		return t
	}
	return nearby
}

// secret returns the secret that a candidate is or ends in. before is the text before the name.
func (c candidate) secret(before string) (v value, ok bool) {
	takesLogin := c.name.hint == loginHint || hasSuffixFold(c.name.text, "auth")
	isSecondArgument := c.distance == 1 && c.quoted && isQuote(byteAt(c.gap, 0)) && byteAt(c.gap, 1) == ','
	switch {
	case takesLogin && isSecondArgument: // login("sam", "hunter2")
		return c.value, isPasswordLike(c.text) && !isLowerName(c.text)
	case c.name.hint == loginHint:
		return c.loginPassword()
	case c.name.hint == weakHint && c.tie == nearby && c.distance > 2:
		return c.value, false
	}
	return c.value, looksSecret(c.text, c.name, c.tie) || c.isSetOff(before)
}

// isSetOff reports whether an ordinary word is a password, since it is set off by quotes or has a line to itself.
//
//	accepts  the password is 'swordfish'; "Password:" and "swordfish" on the next line
//	rejects  "if not password:" and "return" on the next line
func (c candidate) isSetOff(before string) bool {
	isGiven := c.name.hint == passwordHint && !c.name.doubtful && c.tie == stated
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

// loginPassword returns the password of a user and a password that are given together.
//
//	accepts  credentials: admin / hunter2; log in with admin:hunter2
//	rejects  login/step2
func (c candidate) loginPassword() (v value, ok bool) {
	v, isPair := c.value, c.distance > 0 && (c.gap == ":" || strings.Trim(c.gap, " `*") == "/")
	if user, pass, found := strings.Cut(v.text, "/"); found && user != "" && all(user, isLetter) {
		v.text, v.start, isPair = pass, v.start+len(user)+1, true
	}
	if isPair {
		return v, isPasswordLike(v.text) && !isLowerName(v.text)
	}
	return v, c.tie != nearby && isGibberish(v.text) && !mayBeID(v.text)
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
		return !mayBeID(word) || isTied && isStrongName
	case !isTied || n.hint < tokenHint:
		return false
	case n.hint == passwordHint:
		return isPasswordLike(word) || t == stated && all(word, isDigit)
	}
	return isKeyLike(word)
}
