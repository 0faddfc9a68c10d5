package redact

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// undisplayed yields what may be dropped before text is shown: terminal escapes, control, bidi and zero-width
// characters, and Markdown marks. Dropping them can join two harmless halves into a secret, as in "sam@**example.com**",
// so the rules read the text without them too.
func undisplayed(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at < len(text); {
			start := skipPlain(text, at)
			end, next := marksAt(text, start)
			at = next
			if start < end && !yield(span{start, end, formatting}) {
				return
			}
		}
	}
}

// plainBytes is 1 for the ASCII characters that are always displayed.
var plainBytes = func() (table [256]uint8) {
	for c := range byte('~') {
		if c >= ' ' && c != '*' && c != '`' || c == '\n' || c == '\t' {
			table[c] = 1
		}
	}
	return table
}()

// skipPlain returns the end of the run of plain bytes that starts at text[at].
func skipPlain(text string, at int) int {
	s := text[at:]
	for len(s) >= 4 && plainBytes[s[0]]&plainBytes[s[1]]&plainBytes[s[2]]&plainBytes[s[3]] == 1 {
		s = s[4:]
	}
	for s != "" && plainBytes[s[0]] == 1 {
		s = s[1:]
	}
	return len(text) - len(s)
}

// marksAt returns the end of the run of undisplayed characters that starts at text[at], and of the character after it.
func marksAt(text string, at int) (end, next int) {
	for at < len(text) {
		size, dropped := nextMark(text[at:])
		if !dropped {
			return at, at + size
		}
		at += size
	}
	return at, at
}

// hasSplitWord reports whether something undisplayed stands inside a word, so that dropping it makes a new word.
//
//	accepts  sam@**example.com**
//	rejects  Run `make`, then **wait**.
func hasSplitWord(text string) bool {
	for mark := range undisplayed(text) {
		before, after := byteAt(text, mark.start-1), byteAt(text, mark.end)
		opensWord := before <= ' ' || before == '('
		closesWord := after <= ' ' || isOneOf(after, ",;)") || isOneOf(after, ".:") && byteAt(text, mark.end+1) <= ' '
		if !opensWord && !closesWord {
			return true
		}
	}
	return false
}

// nextMark measures the character or escape that s starts with, and reports whether display drops it.
func nextMark(s string) (size int, dropped bool) {
	switch s[0] {
	case '*':
		return 1, true
	case '`':
		return backtickSize(s), true
	case '\n', '\t':
		return 1, false
	case '\x1b':
		return escapeSize(s), true
	}
	if strings.HasPrefix(s, "~~") {
		return 2, true
	}
	r, size := utf8.DecodeRuneInString(s)
	isEastAsian := 0x3000 <= r && r < 0xfe00 // none of which is invisible, and the table is slow
	isInvisible := r > unicode.MaxASCII && !isEastAsian && unicode.Is(unicode.Cf, r)
	return size, isInvisible || unicode.IsControl(r) || r == utf8.RuneError
}

// backtickSize measures a backtick, or the opening of a code block with the name of its language.
func backtickSize(s string) int {
	if language, ok := strings.CutPrefix(s, "```"); ok {
		if size := skip(head(language, 12), 0, isLower); byteAt(language, size) == '\n' {
			return len("```") + size
		}
	}
	return 1
}

// escapeSize measures a terminal escape: a control sequence ("ESC[1;31m"), a command ("ESC]0;title BEL") or ESC alone.
func escapeSize(s string) int {
	switch byteAt(s, 1) {
	case '[':
		if strings.HasPrefix(s[1:], markerPrefix) {
			return 1
		}
		if end := skip(s, 2, func(c byte) bool { return ' ' <= c && c < '@' }); isLetter(byteAt(s, end)) {
			return end + 1
		}
	case ']':
		end := skip(s, 2, func(c byte) bool { return c >= ' ' })
		if byteAt(s, end) == '\a' {
			return end + 1
		}
		if strings.HasPrefix(s[end:], "\x1b\\") {
			return end + 2
		}
	}
	return 1
}
