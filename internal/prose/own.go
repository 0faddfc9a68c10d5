package prose

import (
	"bytes"
	"unicode"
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
	blotFenced(own)
	for _, span := range pasted {
		blotBlock(own[span.Start:span.End])
	}
	blotLongQuotations(own)
	blotPastedLines(own)
	blotPromptsInLines(own)
	blotInline(own)
	return string(own)
}

// Unquoted blots out code and quotations as OwnWords does, in a text where nothing is pasted.
func Unquoted(text string) string {
	own := []byte(text)
	blotFenced(own)
	blotInline(own)
	return string(own)
}

func blotFenced(own []byte) {
	pairs(own, "```", "```", blotBlock)
	pairs(own, `"""`, `"""`, blotBlock)
}

// blotPromptsInLines blots the rest of a line, where a prompt for a model follows a colon.
//
//	Shorten this: You are a support agent. Ask what is wrong.
func blotPromptsInLines(own []byte) {
	const window = 200 // bytes
	for line := range bytes.Lines(own) {
		if _, rest, found := bytes.Cut(line, []byte(": ")); found && CastsRole(string(rest[:min(len(rest), window)])) {
			blot(rest, '_')
		}
	}
}

// blotLongQuotations blots what stands between double quotes on different lines.
// Such a paste has quotations of its own, so a mark opens or closes by the side that its space is on.
//
//	yes  he wrote: "Why a "map"?⏎Why not a list?"
//	no   a 27" screen⏎Is a 32" one better?
func blotLongQuotations(own []byte) {
	start, depth := 0, 0
	for at := 0; ; at++ {
		n := bytes.IndexByte(own[at:], '"')
		if n < 0 {
			return
		}
		at += n
		switch {
		case opensQuotation(own[:at], own[at+1:]):
			if depth == 0 {
				start = at
			}
			depth++
		case depth > 0:
			depth--
			if quotation := own[start : at+1]; depth == 0 && bytes.IndexByte(quotation, '\n') >= 0 {
				blot(quotation, ' ')
			}
		}
	}
}

// opensQuotation judges a double quote by what stands before and after it.
func opensQuotation(before, after []byte) bool {
	if len(after) == 0 {
		return false
	}
	if after[0] <= ' ' {
		return bytes.HasSuffix(before, []byte(": "))
	}
	return len(before) == 0 || bytes.IndexByte([]byte(" \t\n([{=*"), before[len(before)-1]) >= 0
}

func blotInline(own []byte) {
	for line := range bytes.Lines(own) {
		blotPairs(line, "`", "`")
		for _, quotes := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {"『", "』"}, {"«", "»"}} {
			blotPairs(line, quotes[0], quotes[1])
		}
		if bytes.IndexByte(line, '?') >= 0 {
			blotCodeWords(line)
			blotSingleQuoted(line)
		}
	}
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
//	yes  /plan?id=3   (?i)   a?.b   name?: string   x ? y : z   id = ?   (?, ?)   .*?   cart.empty?
//	no   really?!   (or not?)   works?__________   これ?それ   example.com/a?   normal?:⏎   unused?@cart.go
func blotCodeWords(line []byte) {
	for i, c := range line {
		before, after := line[:i], line[i+1:]
		if c == '?' && (ternary(before, after) || followsSyntax(before) || namesPredicate(before) || !closesWord(after)) {
			line[i] = '_'
		}
	}
}

// ternary reports whether a "?" chooses between two values. French sets both marks off with spaces too.
//
//	yes  ready ? start : wait
//	no   C'est lent ? Contexte : mille clés
func ternary(before, after []byte) bool {
	const longestValue, mostWords = 80, 3
	if !bytes.HasSuffix(before, []byte(" ")) {
		return false
	}
	value, _, found := bytes.Cut(after[:min(len(after), longestValue)], []byte(" : "))
	first, _ := utf8.DecodeRune(bytes.TrimSpace(value))
	sentence := unicode.IsUpper(first) || bytes.Count(value, []byte(" ")) > mostWords
	return found && (!sentence || bytes.ContainsAny(value, "_.(=+"))
}

// namesPredicate reports whether a "?" after this text ends the name of one of Ruby's common methods.
func namesPredicate(before []byte) bool {
	const longest = 12
	tail := before[max(0, len(before)-longest):]
	at := bytes.LastIndexAny(tail, ".:")
	switch string(tail[at+1:]) {
	case "empty", "nil", "blank", "present", "any", "none", "zero", "valid", "exist", "exists", "include", "persisted", "is_a":
		return at >= 0
	}
	return false
}

// followsSyntax reports whether a "?" after this text is a placeholder, a quantifier or an operator.
func followsSyntax(before []byte) bool {
	for _, ending := range [...]string{"(", `\`, "[", "=", "{", "$", "= ", "_, ", ".*", ".+", "]+", "]*", ".await", ": String", ": Int"} {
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
	if introduced, ok := bytes.CutPrefix(rest, []byte(":")); ok {
		introduced = bytes.TrimSpace(introduced)
		return len(introduced) == 0 || introduced[0] == '_'
	}
	r, _ := utf8.DecodeRune(rest)
	return len(rest) == 0 || r <= ' ' || r >= utf8.RuneSelf || bytes.HasPrefix(rest, []byte("_______")) || opensAttachment(string(rest))
}
