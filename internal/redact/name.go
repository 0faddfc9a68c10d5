package redact

// Most secrets are known by a name beside them. A word such as "password" is widened to the whole name that it is in,
// and the name is judged. Then its value is sought: tied to it by syntax (assign.go), under it in a table (table.go),
// or near it in a sentence (prose.go). The looser the tie, the more the value itself must look like a secret.

import (
	"strings"
	"unicode/utf8"
)

// maxName bounds how far a name is read on either side of its secret word.
const maxName = 64

// A hint is what a name suggests about its value.
type hint uint8

const (
	noHint       hint = iota // monkey, PASSWORD_FILE
	phraseHint               // mnemonic, gmail: only a row of words is hidden
	loginHint                // login, credentials: a user and a password may follow
	weakHint                 // key, auth, STRIPE_KEY: only a random value is hidden
	tokenHint                // token, secret: everyday words too
	secretHint               // API_KEY, clientSecret
	passwordHint             // password, DB_PASS
)

// A name is an identifier or a word that has a secret word in it.
type name struct {
	text       string
	start, end int
	hint       hint
	// doubtful is set where more follows the secret word. API_KEY_MAPS holds a key, but TOKEN_REFRESH may hold a setting.
	doubtful bool
}

// named hides the value of the name that has a secret word at text[at].
func (f *finder) named(at int, word string, h hint) int {
	n := nameAround(f.text, at, word, h)
	if n.hint == noHint || strings.HasSuffix(f.text[:n.start], markerPrefix) {
		return 0
	}
	f.names = append(f.names, n)
	if n.hint == phraseHint {
		f.seedsIn(max(0, n.start-maxSeed), n.end+maxName, n)
		f.groupsNear(n)
		return n.end + maxName/2
	}
	isSetting := n.hint > weakHint && isCapitals(n.text)
	if isSetting || n.kind() == password || isShortForPassword(word) {
		f.seedsIn(n.end, n.end+maxName/4, n)
		f.groupsNear(n)
	}
	f.column(n)
	end, settled := f.assigned(n)
	if !settled {
		end = f.secretAfter(n)
		f.secretBefore(n)
	}
	return end
}

// nameAround reads and judges the name that has a secret word at text[at].
func nameAround(text string, at int, word string, h hint) name {
	wordEnd, plural, whole := endOfWord(text, at, word)
	if !whole {
		return name{}
	}
	prefix := trailing(tail(text[:at], maxName), isBase64URL)
	start := min(at, pastEscape(text, at-len(prefix)))
	end := skip(head(text, wordEnd+maxName), wordEnd, isBase64URL)
	n := name{text: text[start:end], start: start, end: end}
	isChance := len(word) <= 3 && isRandom(n.text) // a short word turns up in gibberish
	if isChance || end-wordEnd == maxName {
		return name{}
	}
	n.hint = qualifierAt(text, start, at, word).correct(h, word, n.text)
	isInARN := n.text == "secret" && byteAt(text, start-1) == ':' && isDigit(byteAt(text, start-2))
	if byteAt(text, end) == ':' && (n.text == "PASS" || isInARN) { // "PASS:" is a test's result
		return name{}
	}
	n.doubtful = plural
	for rest, last := lastWord(text[wordEnd:end]); last != ""; rest, last = lastWord(rest) {
		if describesSecret(last) {
			return name{}
		}
		n.doubtful = n.doubtful || !isVariant(last)
	}
	return n
}

// endOfWord returns the end of the secret word at text[at], with its ending, if it is not the start of a longer word.
func endOfWord(text string, at int, word string) (end int, plural, whole bool) {
	end = at + len(word)
	if !all(word, func(c byte) bool { return c < utf8.RuneSelf }) {
		ending := head(text[end:], 8)
		return end + len(ending) - len(strings.TrimLeftFunc(ending, isAlphabetic)), false, true
	}
	continues := func(i int) bool { return isLower(byteAt(text, i)) || isUpper(byteAt(text, i)) && isUpper(text[i-1]) }
	if continues(end) && isOneOf(text[end], "sS") {
		return end + 1, true, !continues(end + 1)
	}
	return end, false, !continues(end)
}

// A qualifier is the word before a secret word: "api" in API_KEY and in "API key".
type qualifier struct {
	word   string
	joined bool // it is in the same name
	fused  bool // and nothing shows where it ends: "apikey", but also "monkey"
}

// qualifierAt reads the qualifier of the secret word at text[at], whose name begins at text[start].
func qualifierAt(text string, start, at int, word string) qualifier {
	last := byteAt(text, at-1)
	if start == at && isOneOf(last, " .") && isLetter(byteAt(text, at-2)) {
		_, before := lastWord(tail(text[:at], maxName))
		return qualifier{word: before}
	}
	_, before := lastWord(text[start:at])
	continuesCase := isLetter(last) && isLower(text[at]) || isUpper(last) && isCapitals(text[at:at+len(word)])
	return qualifier{before, before != "", before != "" && continuesCase}
}

// correct returns what a secret word with the hint h suggests in a name that has this qualifier.
func (q qualifier) correct(h hint, word, name string) hint {
	switch {
	case word == "key" && isAnyOf(q.word, "api", "secret", "private", "access", "account", "auth", "app", "master",
		"admin", "role", "signing", "encryption", "license", "subscription"):
		return secretHint
	case word == "key" && isAnyOf(q.word, "public", "pub", "publishable", "primary", "foreign", "cache", "sort",
		"partition", "idempotency"),
		word == "secret" && !q.joined && isAnyOf(q.word, "get", "describe", "delete", "edit"), // kubectl's: a name follows
		word == "pass" && isAnyOf(q.word, "tests", "checks", "all", "they", "to", "should", "first", "second", "third", "final", "render"),
		word == "token" && isAnyOf(q.word, "design", "color", "colour"),
		word == "pin" && name != "PIN",
		q.fused && h <= weakHint:
		return noHint
	case word == "pin":
		return passwordHint
	case isShortForPassword(word):
		return q.shortPasswordHint(name)
	case h == tokenHint && (q.joined || isCapitals(name)):
		return secretHint
	}
	return h
}

func isShortForPassword(word string) bool { return isAnyOf(word, "pass", "pwd", "pw") }

// shortPasswordHint tells DB_PASS from "second_pass=3" and "bypass".
func (q qualifier) shortPasswordHint(name string) hint {
	isAccount := isAnyOf(q.word, "db", "database", "user", "admin", "root", "smtp", "mail", "redis", "mysql", "pg", "ftp",
		"vpn", "wifi", "sudo", "auth", "store", "key", "require", "become", "email", "proxy", "ldap")
	switch {
	case isAccount, q.joined && isCapitals(name) && (!q.fused || name == "SSHPASS"):
		return passwordHint
	case q.fused, q.joined && hasSuffixFold(name, "pass"):
		return noHint
	}
	return tokenHint
}

// isCapitals reports whether a name is in the style of the environment, where nothing is prose or code.
func isCapitals(name string) bool { return has(name, isUpper) && !has(name, isLower) }

// isVariant reports whether a word after a secret word only says which of several it is: DB_PASSWORD_LOCAL.
func isVariant(word string) bool {
	return isAnyOf(word, "prod", "production", "staging", "stage", "dev", "development", "local", "remote", "test", "qa",
		"uat", "ci", "live", "old", "new", "backup", "admin", "root", "base", "value", "hash", "confirmation")
}

// describesSecret reports whether a word after a secret word makes the name stand for something else: PASSWORD_FILE.
func describesSecret(word string) bool {
	return isAnyOf(word, "file", "path", "dir", "url", "uri", "endpoint", "address", "arn", "ref", "name", "id", "ids",
		"type", "format", "prefix", "pattern", "regex", "length", "size", "count", "limit", "usage", "budget", "ttl",
		"expiry", "column", "header", "label", "placeholder", "form", "page", "policy", "algorithm",
		"version", "fingerprint", "stdin", "property", "class", "manager", "prompt", "screen")
}
