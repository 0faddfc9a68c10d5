// Package prose finds the parts of a text: lines, sentences, terms,
// and what in it was pasted and not typed. It returns positions and leaves the
// text alone. Everything here takes time in proportion to the text.
package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
)

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// In returns the span's part of text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Empty reports whether the span holds nothing.
func (s Span) Empty() bool { return s.End <= s.Start }

// trimmed returns text[start:end] without white space at its ends.
func trimmed(text string, start, end int) Span {
	kept := strings.TrimSpace(text[start:end])
	start += strings.Index(text[start:end], kept[:min(len(kept), utf8.UTFMax)])
	return Span{start, start + len(kept)}
}

// Lines yields the lines that are not blank, trimmed.
func Lines(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for line := range strings.Lines(text) {
			if span := trimmed(text, start, start+len(line)); !span.Empty() && !yield(span) {
				return
			}
			start += len(line)
		}
	}
}

// A Style says where sentences end.
type Style uint8

const (
	// Plain cuts at line breaks, and at white space after ".", "!" or "?".
	Plain Style = iota
	// Careful also cuts after "。", "！", "？" and "؟", after a "?" that stands between
	// CJK characters, and after a bold "?**". It does not cut after "e.g." or "vs.", nor after a list's "1.".
	Careful
)

// Sentences yields the sentences of text, trimmed.
func Sentences(text string, style Style) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for i := 0; i <= len(text); {
			for i < len(text) && !mayEnd[text[i]] {
				i++
			}
			r, size := '\n', 1
			if i < len(text) {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
			end := min(i+size, len(text))
			if r == '\n' || r == '\r' || style.ends(r, text[start:i], text[end:]) {
				if span := trimmed(text, start, end); !span.Empty() && !yield(span) {
					return
				}
				start = end
			}
			i += size
		}
	}
}

// mayEnd holds the first byte of each character that can end a sentence.
var mayEnd = func() (set [256]bool) {
	for _, mark := range "\n\r.!?*。！？؟" {
		set[string(mark)[0]] = true
	}
	return set
}()

// FirstSentence returns the sentence that text begins with.
func FirstSentence(text string, style Style) string {
	for sentence := range Sentences(text, style) {
		return sentence.In(text)
	}
	return ""
}

// ends reports whether mark ends the sentence that stands before it.
func (s Style) ends(mark rune, before, after string) bool {
	switch mark {
	case '.':
		return startsWithSpace(after) && (s == Plain || !abbreviated(before))
	case '!', '?':
		next, _ := utf8.DecodeRuneInString(after)
		return unicode.IsSpace(next) || s == Careful && (lang.IsCJK(next) || mark == '?' && opensAttachment(after))
	case '*':
		return s == Careful && strings.HasSuffix(before, "?*") && startsWithSpace(after)
	case '。', '！', '？', '؟':
		next, _ := utf8.DecodeRuneInString(after)
		return s == Careful && !strings.ContainsRune("。！？؟!?」』）)”\"*`", next)
	}
	return false
}

// opensAttachment reports whether text begins with a file or an image, which a client puts in with no space before it.
func opensAttachment(text string) bool {
	namesFile := len(text) > 1 && text[0] == '@' && text[1] > ' '
	return namesFile || strings.HasPrefix(text, "[@") || strings.HasPrefix(text, "[Image") || strings.HasPrefix(text, "[Pasted")
}

func startsWithSpace(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(r)
}

// abbreviated reports whether a full stop after text belongs to its last word.
func abbreviated(text string) bool {
	const longest = 8
	tail := text[max(0, len(text)-longest):]
	word := tail[strings.LastIndexAny(tail, " \t(")+1:]
	if lang.IsAbbreviation(word) {
		return true
	}
	number := strings.TrimSpace(tail)
	return len(text) < longest && number != "" && len(number) <= 2 && strings.Trim(number, "0123456789") == ""
}
