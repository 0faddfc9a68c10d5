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
		for at := skipPlain(text, 0); at < len(text); at = skipPlain(text, at) {
			start := at
			size, dropped := nextMark(text[at:])
			for dropped {
				at += size
				size, dropped = nextMark(text[at:])
			}
			if start < at && !yield(span{start, at, formatting}) {
				return
			}
			at += size
		}
	}
}

// plainBytes are the ASCII characters that are always displayed.
var plainBytes = tableOf(func(c byte) bool { return ' ' <= c && c < '~' && c != '*' && c != '`' || c == '\n' || c == '\t' })

// skipPlain returns the end of the run of plain bytes that starts at text[at].
func skipPlain(text string, at int) int {
	s := text[at:]
	for len(s) >= 4 && plainBytes[s[0]]&plainBytes[s[1]]&plainBytes[s[2]]&plainBytes[s[3]] == 1 {
		s = s[4:]
	}
	return skip(text, len(text)-len(s), func(c byte) bool { return plainBytes[c] == 1 })
}

// hasSplitWord reports whether something undisplayed stands inside a word, so that dropping it could make a secret.
//
//	accepts  sam@**example.com**
//	rejects  Run `make`, then **wait**; `read`/`write`
func hasSplitWord(text string) bool {
	for mark := range undisplayed(text) {
		before, after := byteAt(text, mark.start-1), byteAt(text, mark.end)
		opensWord := before <= ' ' || before == '('
		closesWord := after <= ' ' || isOneOf(after, ",;)") || isOneOf(after, ".:") && byteAt(text, mark.end+1) <= ' '
		if opensWord || closesWord {
			continue
		}
		word := trailing(tail(text[:mark.start], maxName), isPrintable) + leading(head(text[mark.end:], maxName), isPrintable)
		isMarkdown := strings.Trim(text[mark.start:mark.end], "*`~") == ""
		if !isMarkdown || strings.ContainsAny(word, "@=0123456789") {
			return true
		}
	}
	return false
}

// nextMark measures the character or escape that s starts with, and reports whether display drops it.
func nextMark(s string) (size int, dropped bool) {
	switch byteAt(s, 0) {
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
	isCommon := 0xae <= r && r < 0x600 || 0x2010 <= r && r < 0x202a || 0x2070 <= r && r < 0xfe00 // and visible; the table is slow
	isInvisible := r > unicode.MaxASCII && !isCommon && unicode.Is(unicode.Cf, r)
	return size, isInvisible || unicode.IsControl(r) || r == utf8.RuneError && s != ""
}

// backtickSize measures a backtick, or the opening of a code block with the name of its language.
func backtickSize(s string) int {
	if end := skip(head(s, 15), len("```"), isLower); strings.HasPrefix(s, "```") && byteAt(s, end) == '\n' {
		return end
	}
	return 1
}

// escape is a terminal's control sequence ("ESC[1;31m"), its command ("ESC]0;title BEL"), or ESC alone.
var escape = lazily(`^\x1b(?:\[[ -?]*[a-zA-Z]|\][^\x00-\x1f]*(?:\a|\x1b\\))?`)

func escapeSize(s string) int {
	s, _, _ = strings.Cut(head(s, maxCommand), markerPrefix)
	return len(escape().FindString(s))
}
