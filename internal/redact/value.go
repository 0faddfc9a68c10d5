package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxSample bounds how much of a value without quotes is read to judge it.
const maxSample = 96

// padding is what can stand around a value that has a line or a cell to itself.
const padding = " \t\r\n`*\"'"

// A value is a word or a quoted string that may be a secret.
type value struct {
	text   string // without its quotes; of a bare value, at most maxSample bytes
	start  int
	quoted bool
}

func (v value) end() int { return v.start + len(v.text) }

// valueAt reads the value that starts at text[at].
func valueAt(text string, at int) value {
	opening, inside, quoted := quotedValue(text[at:])
	if !quoted {
		inside = bareValue(head(text[at+opening:], maxSample))
	}
	return value{inside, at + opening, quoted}
}

// whole returns all of a value that was read from text, however long.
func (v value) whole(text string) value {
	if !v.quoted {
		v.text, v.quoted = bareValue(text[v.start:]), true
	}
	return v
}

// hideValue hides the whole of a value, and returns its end.
func (f *finder) hideValue(v value, k kind) int {
	v = v.whole(f.text)
	f.hide(v.start, v.end(), k)
	return v.end()
}

// afterUser returns the password of "admin/hunter2" or "admin:hunter2". ok is false, and v unchanged, without a user.
func afterUser(v value) (password value, ok bool) {
	user := skip(v.text, 0, isLower)
	hasUser := user >= 3 && isOneOf(byteAt(v.text, user), "/:") && !isLocation(v.text)
	if hasUser && (isMadeUp(v.text[user+1:]) || isRandom(v.text[user+1:])) {
		return value{v.text[user+1:], v.start + user + 1, v.quoted}, true
	}
	return v, false
}

// valueStart skips the space and emphasis between a separator and its value, as in "**Password:** x". It moves to the
// next line for a YAML block, a continued line or an indented string.
func valueStart(text string, at int) int {
	at = skip(text, at, func(c byte) bool { return isBlank(c) || c == '*' })
	if hasAnyPrefix(text[at:], "N'", "E'", "b'", `b"`, `r"`, `@"`) { // the prefix of a string in SQL, Python or C#
		return at + 1
	}
	if hasAnyPrefix(text[at:], "\\\n", "|\n ", "|-\n ", ">\n ", ">-\n ") {
		return skip(text, at+strings.IndexByte(text[at:], '\n')+1, isBlank)
	}
	if next := skip(text, at+1, isBlank); byteAt(text, at) == '\n' && next > at+1 && byteAt(text, next) == '"' {
		return next
	}
	return at
}

var quotes = [...]struct{ open, close string }{
	{`"""`, `"""`}, {`"`, `"`}, {`'`, `'`}, {"`", "`"}, {`\"`, `\"`}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"「", "」"},
}

// quotedValue returns the size of the quote that s opens with, and what the quotes hold if they close on the same line.
// Backticks hold code as often as strings, so they quote only what is not code.
func quotedValue(s string) (opening int, value string, ok bool) {
	for _, q := range quotes {
		rest, found := strings.CutPrefix(s, q.open)
		if !found {
			continue
		}
		// In `input("Password: ")` the quote closes a string.
		if isOneOf(byteAt(rest, 0), " ),;") {
			return 0, "", false
		}
		for i := 0; i < len(rest) && rest[i] != '\n'; i++ {
			if strings.HasPrefix(rest[i:], q.close) {
				holdsCode := q.open == "`" && (isCode(rest[:i]) || isKeyword(rest[:i]))
				return len(q.open), rest[:i], !holdsCode
			}
			if strings.HasPrefix(rest[i:], q.open) {
				break
			}
			if rest[i] == '\\' && q.open != "`" {
				i++
			}
		}
		return len(q.open), "", false
	}
	return 0, "", false
}

// bareValue returns the unquoted value that s starts with, less the punctuation of the sentence or code around it.
func bareValue(s string) string {
	end := 0
	for end < len(s) && !endsValue(s, end) {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return strings.TrimRight(s[:end], `.?,;:)]}*\`)
}

// endsValue reports whether s[i] is past the end of a value without quotes.
func endsValue(s string, i int) bool {
	switch c := s[i]; c {
	case '"', '\'':
		return !isAlnum(byteAt(s, i+1)) || !isAlnum(byteAt(s, i-1))
	case '`':
		return true
	case ']':
		return byteAt(s, i+1) == '(' // a link in Markdown
	case '<':
		return byteAt(s, i+1) == '/' // a closing tag
	case '\\':
		return isOneOf(byteAt(s, i+1), `nr"`)
	case '&', ';', ',':
		next := skip(s, i+1, isBase64URL) // the next pair of a query or connection string
		return next > i+1 && byteAt(s, next) == '=' || c == '&' && byteAt(s, i+1) == '&'
	}
	r, _ := utf8.DecodeRuneInString(s[i:])
	return r <= ' ' || r > unicode.MaxASCII && !isAlphabetic(r) && !unicode.Is(unicode.Sc, r)
}

// skipGap skips what stands between two words: space, punctuation, the opening of a code block, and Chinese, Japanese,
// Korean or Thai text, whose words have no spaces to count them by.
func skipGap(text string, at int) int {
	for at < len(text) && !isAlnum(text[at]) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '`':
			size = backtickSize(text[at:])
		case r == '\x1b':
			size = escapeSize(text[at:])
		case r == '\\' && byteAt(text, at+1) == 'n':
			size = len(`\n`)
		case isAlphabetic(r), startsWithSymbol(text, at):
			return at
		}
		at += size
	}
	return at
}

// startsWithSymbol reports whether text[at] is the first character of a password, a path or a flag, and no punctuation.
func startsWithSymbol(text string, at int) bool {
	next := byteAt(text, at+1)
	return isOneOf(text[at], "$%@#&+^_/~-.!") && !isAlnum(byteAt(text, at-1)) && isPrintable(next) && !isOneOf(next, "->.`*")
}

// wordAt reads the word that starts at text[at]. Letters before a sign, as in `value="…"`, are a word of their own.
func wordAt(text string, at int) value {
	letters := skip(text, at, isLetter)
	opensString := letters == at+1 && byteAt(text, letters) == '\'' || hasAnyPrefix(text[letters:], "('", `("`) // N'…', fill('…')
	if letters > at && (opensString || isOneOf(byteAt(text, letters), " \n:>,|")) {
		return value{text: text[at:letters], start: at}
	}
	name := skip(head(text, at+maxName), at, func(c byte) bool { return isDotted(c) && !isDigit(c) })
	if name > at && byteAt(text, name) == '=' && !isOneOf(byteAt(text, name+1), "= \n\x00") {
		return value{text: text[at:name], start: at}
	}
	word := bareValue(head(text[at:], maxSample))
	if before := byteAt(text, at-1); isQuote(before) {
		if quoted := valueAt(text, at-1); quoted.quoted && !strings.Contains(quoted.text, " ") {
			return quoted
		}
	} else if before == '|' {
		word, _, _ = strings.Cut(word, "|")
		return value{word, at, true}
	}
	return value{text: word, start: at}
}

// endsSentence reports whether the gap between two words ends a sentence or a line.
func endsSentence(gap string) bool {
	hasBreak := strings.Contains(gap, "\n") || strings.Contains(gap, `\n`)
	return hasBreak || hasAnyPrefix(strings.TrimLeft(gap, "`*)\"'"), ". ", "? ", "! ") || strings.ContainsAny(gap, "。？")
}
