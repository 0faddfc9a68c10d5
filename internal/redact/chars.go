package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLower(c byte) bool     { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool    { return isLower(c | ' ') }
func isAlnum(c byte) bool     { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool       { return isDigit(c) || 'a' <= c|' ' && c|' ' <= 'f' }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isPrintable(c byte) bool { return ' ' < c && c <= '~' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isIdent(c byte) bool     { return isAlnum(c) || c == '_' }
func isBase64(c byte) bool    { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isBase64URL(c byte) bool { return isIdent(c) || c == '-' }
func isDotted(c byte) bool    { return isBase64URL(c) || c == '.' }

func isUpperOrDigit(c byte) bool { return isUpper(c) || isDigit(c) }

func hasBothCases(s string) bool      { return has(s, isUpper) && has(s, isLower) }
func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// tableOf has 1 for the bytes of a class. A table is much faster on prose than comparing ranges.
func tableOf(class func(byte) bool) (table [256]uint8) {
	for c := range table {
		if class(byte(c)) {
			table[c] = 1
		}
	}
	return table
}

// lazily compiles a regular expression at its first use, so that a run which has no need of it does not wait for it.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// byteAt returns s[i], or 0 outside s.
func byteAt(s string, i int) byte {
	if uint(i) >= uint(len(s)) {
		return 0
	}
	return s[i]
}

// skip returns the end of the run of class that starts at i.
func skip(s string, i int, class func(byte) bool) int {
	for i < len(s) && class(s[i]) {
		i++
	}
	return i
}

// skipBack returns the start of the run of class that ends at i.
func skipBack(s string, i int, class func(byte) bool) int {
	for i > 0 && class(s[i-1]) {
		i--
	}
	return i
}

// leading and trailing return the run of class that s starts or ends with.
func leading(s string, class func(byte) bool) string  { return s[:skip(s, 0, class)] }
func trailing(s string, class func(byte) bool) string { return s[skipBack(s, len(s), class):] }

// lastLine returns what follows the last line break of s.
func lastLine(s string) string { return s[strings.LastIndexByte(s, '\n')+1:] }

func all(s string, class func(byte) bool) bool { return skip(s, 0, class) == len(s) }
func has(s string, class func(byte) bool) bool {
	return skip(s, 0, func(c byte) bool { return !class(c) }) < len(s)
}

func count(s string, class func(byte) bool) int {
	n := 0
	for i := range len(s) {
		if class(s[i]) {
			n++
		}
	}
	return n
}

// head and tail return at most n bytes from either end of s.
func head(s string, n int) string { return s[:min(n, len(s))] }
func tail(s string, n int) string { return s[max(0, len(s)-n):] }

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

func hasSuffixFold(s, suffix string) bool { return strings.EqualFold(tail(s, len(suffix)), suffix) }

// isAnyOf reports whether word is one of some ASCII words, in any case.
func isAnyOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) })
}

// isAlphabetic reports whether r is a letter of a script that puts spaces between words, such as Latin or Cyrillic.
// A secret ends where Chinese, Japanese, Korean or Thai begins.
func isAlphabetic(r rune) bool { return r < 0x0e00 && unicode.IsLetter(r) }

func letterOr(others string) func(rune) bool {
	return func(r rune) bool { return isAlphabetic(r) || strings.ContainsRune(others, r) }
}

// lastWord splits the last word off a name in any style: DB_PASS, db-pass, dbPass, DB_PASS_2.
func lastWord(name string) (rest, word string) {
	end := skipBack(name, len(name), func(c byte) bool { return !isLetter(c) })
	start := skipBack(name, end, isLower)
	if start == end {
		start = skipBack(name, end, isUpper)
	} else if isUpper(byteAt(name, start-1)) {
		start--
	}
	return name[:start], name[start:end]
}

// startsWord reports whether a word can start at i: after anything but an ASCII letter or digit, or after an escape.
func startsWord(s string, i int) bool {
	return !isAlnum(byteAt(s, i-1)) || endsInEscape(s[:i])
}

// endsInEscape reports whether the last letter or digit of s closes an escape: `\n`, `%20`, `\u003d` or `[1;32m`.
func endsInEscape(s string) bool {
	n := len(s)
	switch {
	case byteAt(s, n-2) == '\\':
		return isOneOf(s[n-1], "nrt")
	case byteAt(s, n-3) == '%':
		return all(s[n-2:], isHex)
	case byteAt(s, n-6) == '\\' && s[n-5] == 'u':
		return all(s[n-4:], isHex)
	case byteAt(s, n-1) == 'm' || byteAt(s, n-1) == 'K':
		s = s[:skipBack(s, n-1, func(c byte) bool { return isDigit(c) || c == ';' })]
		return strings.HasSuffix(s, "\x1b[") || strings.HasSuffix(s, "[") && len(s) < n-1
	}
	return false
}

// pastEscape moves the start of a word off the letter of a literal `\n`, `\r` or `\t`.
func pastEscape(s string, start int) int {
	if byteAt(s, start-1) == '\\' && isOneOf(byteAt(s, start), "nrt") {
		return start + 1
	}
	return start
}
