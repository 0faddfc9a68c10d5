package prose

import (
	"bytes"
	"unicode/utf8"

	"archie/internal/transcript"
)

// OwnWords returns a prompt with all that the person did not write themselves
// blotted out, byte for byte, so that a position in one is a position in the other.
// What was pasted becomes spaces. Code, links and quotations become underscores,
// since the sentence around them goes on:
//
//	Why does `a?.b` fail on "Are you sure?" here?
//	Why does ______ fail on _______________ here?
//
// pasted are the parts that the person's client has marked as such.
func OwnWords(text string, pasted []transcript.Span) string {
	own := []byte(text)
	pairs(own, "```", "```", blotBlock)
	for _, span := range pasted {
		blotBlock(own[span.Start:span.End])
	}
	blotPastedLines(own)
	for line := range bytes.Lines(own) {
		blotPairs(line, "`", "`")
		blotCodeWords(line)
		blotSingleQuoted(line)
		for _, quotes := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {"『", "』"}, {"«", "»"}} {
			blotPairs(line, quotes[0], quotes[1])
		}
	}
	return string(own)
}

func blot(b []byte, with byte) {
	for i, c := range b {
		if c != '\n' {
			b[i] = with
		}
	}
}

// pairs calls found with each run from an opening mark to the next closing one, both included.
func pairs(b []byte, opens, closes string, found func([]byte)) {
	for {
		start := bytes.Index(b, []byte(opens))
		if start < 0 {
			return
		}
		n := bytes.Index(b[start+len(opens):], []byte(closes))
		if n < 0 {
			return
		}
		end := start + len(opens) + n + len(closes)
		found(b[start:end])
		b = b[end:]
	}
}

// blotBlock blots something that stands inside a sentence, or else on lines of its own.
func blotBlock(block []byte) {
	if bytes.IndexByte(block, '\n') < 0 {
		blot(block, '_')
	} else {
		blot(block, ' ')
	}
}

func blotPairs(line []byte, opens, closes string) {
	pairs(line, opens, closes, func(inside []byte) { blot(inside, '_') })
}

// blotCodeWords blots each "?" that more of its word follows, as in a query
// string or a regular expression. One at a word's end may close a sentence.
//
//	yes  /plan?id=3   (?i)   a?.b   name?: string   x ? y : z   id = ?   (?, ?)   .*?
//	no   really?!   (or not?)   works?__________   これ?それ   example.com/a?
func blotCodeWords(line []byte) {
	lastElse := bytes.LastIndex(line, []byte(" : "))
	for i, c := range line {
		if c != '?' {
			continue
		}
		ternary := i > 0 && line[i-1] == ' ' && i < lastElse
		if ternary || followsSyntax(line[:i]) || !closesWord(line[i+1:]) {
			line[i] = '_'
		}
	}
}

// followsSyntax reports whether a "?" after this text is a placeholder or a quantifier.
func followsSyntax(before []byte) bool {
	for _, ending := range [...]string{"(", `\`, "[", "=", "{", "$", "= ", "_, ", ".*", ".+", "]+", "]*"} {
		if bytes.HasSuffix(before, []byte(ending)) {
			return true
		}
	}
	return false
}

// blotSingleQuoted blots the "?" that ends 'a quotation?'. Other apostrophes are too common to be paired.
func blotSingleQuoted(line []byte) {
	open := false
	for i, c := range line {
		if c != '\'' {
			continue
		}
		if open && line[i-1] == '?' {
			line[i-1] = '_'
		}
		open = open || i == 0 || line[i-1] == ' '
	}
}

// closesWord reports whether only closing punctuation stands between here and the next word.
func closesWord(rest []byte) bool {
	const longest = 12 // "?!?!?!" goes on for a while, but each "?" cannot look for ever
	rest = bytes.TrimLeft(rest[:min(len(rest), longest)], `?!.,)*'"`)
	r, _ := utf8.DecodeRune(rest)
	return len(rest) == 0 || r <= ' ' || r >= utf8.RuneSelf || bytes.HasPrefix(rest, []byte("_______"))
}
