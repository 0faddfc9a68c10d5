package prose

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Excerpt returns the start of some Markdown as plain sentences on one line, in at
// most limit characters. The words are the text's own, in order; only punctuation is
// added. goesOn says that the text is itself only the start of something longer.
//
//	## Ports                      Ports: Two are open: web; admin.
//	**Two** are open:
//	- web
//	- [admin](admin.md).
func Excerpt(markdown string, limit int, goesOn bool) string {
	text, beforeCode := plainLines(markdown, limit+lookAhead)
	return excerptOf(text, beforeCode, limit, goesOn)
}

// lookAhead is more characters than it takes to tell whether a sentence has ended.
const lookAhead = 16

func excerptOf(text string, beforeCode, limit int, goesOn bool) string {
	head := Head(text, limit)
	if len(head) == len(text) && !goesOn {
		return withoutLeadIn(text)
	}
	// A short first sentence, such as "Yes.", is worth less than the start of the next.
	least := limit / 2
	if beforeCode < limit {
		least = limit / 3 // half a block of code on one line says little
	}
	if whole := wholeSentences(text, len(head)); utf8.RuneCountInString(whole) >= least {
		return whole
	}
	return clipAtWord(text, limit)
}

// colons promise that something follows, so an excerpt never stops at one.
const colons = ":："

// withoutLeadIn ends a text whose last sentence leads into nothing, as one before a tool call does.
//
//	"Five files changed. A look at them:"   Five files changed.
//	"Yes. It should be dim:"                Yes. It should be dim.
func withoutLeadIn(text string) string {
	kept := strings.TrimRight(text, colons+" ")
	if len(kept) == len(text) || kept == "" {
		return text
	}
	if whole := wholeSentences(text, len(kept)); len(whole) >= len(kept)/2 && whole != "" {
		return whole
	}
	return kept + "."
}

// wholeSentences returns the sentences that end within the first bytes of text.
func wholeSentences(text string, bytes int) (whole string) {
	for sentence := range Sentences(text, Careful) {
		if sentence.End > bytes {
			break
		}
		unnumbered := strings.TrimRight(sentence.In(text), ".0123456789 ")
		opensItem := strings.HasSuffix(unnumbered, ":") || strings.HasSuffix(unnumbered, ";") // "Two ways: 1."
		if endsSentence(sentence.In(text)) && !opensItem {
			whole = text[:sentence.End]
		}
	}
	return whole
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".!?。！？", last)
}

// clipAtWord ends text with an ellipsis, after a whole word where one ends near the limit.
func clipAtWord(text string, limit int) string {
	kept := Head(text, limit-1)
	if space := strings.LastIndexByte(kept, ' '); len(kept) < len(text) && text[len(kept)] != ' ' && space > max(0, len(kept)-longWord) {
		kept = kept[:space]
	}
	return strings.TrimRight(kept, " ,;"+colons+Ellipsis) + Ellipsis
}

// plainLines joins the lines of some Markdown, without their markup. It stops once they have enough characters.
// beforeCode is how many of those come before the first block of code, if there is one.
func plainLines(markdown string, enough int) (text string, beforeCode int) {
	const leadIn = 80 // bytes: so little before a table only introduces it
	var (
		out    strings.Builder
		joint  string // what goes after the last line, unless that ends in punctuation
		inCode bool
		rows   int  // of the table so far
		needed bool // what stands before the table says nothing without it
		end    int
		size   int // of out, in visible characters
	)
	beforeCode = math.MaxInt
	for span := range Lines(markdown) {
		line, after := strings.TrimLeft(span.In(markdown), "> "), ""
		if strings.Count(markdown[end:span.Start], "\n") > 1 && joint != ":" {
			joint = "."
		}
		end = span.End
		if !strings.HasPrefix(line, "|") {
			rows = 0
		}
		switch item, isItem := afterBullet(line); {
		case strings.HasPrefix(line, "```") && !strings.Contains(line[3:], "`"):
			inCode, line = !inCode, ""
			beforeCode = min(beforeCode, size)
		case inCode && isHeading(line):
			line = "" // a comment, which on one line would seem to hold the code after it
		case inCode:
		case strings.HasPrefix(line, "|"):
			rows++
			if rows == 1 {
				brokeOff := !endsSentence(out.String()) && beforeCode > size // code ends no sentence
				needed = joint == ":" || brokeOff || out.Len() < leadIn
			}
			line, after = plainRow(line, rows, needed), ";"
		case !strings.ContainsFunc(line, IsWordy), strings.Contains(line, "────"):
			line = "" // a rule, or a box's edge
		case isHeading(line), strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**"):
			line, after = plainInline(strings.TrimLeft(line, "# ")), ":"
		case isItem:
			line, after = plainInline(item), ";"
		default:
			line = plainInline(line)
		}
		if line == "" {
			continue
		}
		join(&out, joint, line)
		joint = after
		size += visible(line)
		if size > enough {
			break
		}
	}
	if out.Len() == 0 {
		return OneLine(markdown), beforeCode
	}
	return OneLine(out.String()), beforeCode
}

// visible counts the characters that are not white space.
func visible(text string) (n int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			n++
		}
	}
	return n
}

func join(out *strings.Builder, joint, line string) {
	last, _ := utf8.DecodeLastRuneInString(out.String())
	if out.Len() > 0 && (IsWordy(last) || last == '`' || last == ')') {
		out.WriteString(joint)
	}
	out.WriteString(" " + line)
}

func isHeading(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, "#"), " ") }

// IsWordy reports whether r is a letter or a digit, in any script.
func IsWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// afterBullet returns the text of a list's item. A number stays, since the text may refer to it.
func afterBullet(line string) (text string, isItem bool) {
	for _, bullet := range [...]string{"- [ ] ", "- [x] ", "- ", "* ", "+ ", "• "} {
		if rest, ok := strings.CutPrefix(line, bullet); ok {
			return rest, true
		}
	}
	return line, afterListMarker(line) != line && unicode.IsDigit(rune(line[0]))
}

// plainRow reads the nth line of a table. Two columns read as "web: 3000", and more as "Use, Port, Open;
// web, 80, yes". That is hard to read, so an ellipsis stands for a wide table that is not needed.
func plainRow(line string, nth int, needed bool) string {
	cells := strings.Split(plainInline(strings.TrimSuffix(line[1:], "|")), "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	switch {
	case !strings.ContainsFunc(line, IsWordy), len(cells) == 2 && nth == 1:
		return ""
	case len(cells) == 2:
		return cells[0] + ": " + cells[1]
	case needed:
		return strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), ", ")
	case nth == 1:
		return Ellipsis
	}
	return ""
}

// plainInline drops emphasis, and the targets of links. Code stays as it is, in its backticks.
func plainInline(line string) string {
	parts := strings.Split(line, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = withoutEmphasis(parts[i])
	}
	return withoutLinks(strings.Join(parts, "`"))
}

// withoutEmphasis drops the asterisks that hug a word.
//
//	yes  **bold**   *slanted*
//	no   2 * 3   a*b   src/**/*.go
func withoutEmphasis(text string) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '*')
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		rest := strings.TrimLeft(text[at:], "*")
		stars := text[at : len(text)-len(rest)]
		before, _ := utf8.DecodeLastRuneInString(out.String())
		after, _ := utf8.DecodeRuneInString(rest)
		spaced := before == ' ' && after == ' '
		inPath := before == '/' || after == '/' || len(stars) == 1 && after == '.' && before == ' '
		product := len(stars) == 1 && before < utf8.RuneSelf && IsWordy(before) && IsWordy(after)
		if spaced || inPath || product {
			out.WriteString(stars)
		}
		text = rest
	}
}

// withoutLinks turns each [text](target) into its text.
func withoutLinks(line string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(line, "](")
		open, end := strings.LastIndexByte(before, '['), strings.IndexByte(rest, ')')
		if !found || open < 0 || end < 0 {
			return out.String() + line
		}
		if last, _ := utf8.DecodeLastRuneInString(before[:open]); last < utf8.RuneSelf && IsWordy(last) {
			out.WriteString(before + "](") // handlers[0](event)
			line = rest
			continue
		}
		out.WriteString(before[:open] + before[open+1:])
		line = rest[end+1:]
	}
}
