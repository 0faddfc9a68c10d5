package prose

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Ellipsis stands where text was cut.
const Ellipsis = "…"

// longWord is how many bytes are given up, at most, so as not to cut a word.
const longWord = 24

// OneLine turns each run of white space into one space.
func OneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

// Clip keeps the start of text, in at most limit characters with the ellipsis.
func Clip(text string, limit int) string {
	if len(Head(text, limit)) == len(text) {
		return text
	}
	return strings.TrimRight(Head(text, limit-1), " ") + Ellipsis
}

// ClipStart keeps the end of text, from the start of a word where one is near.
func ClipStart(text string, limit int) string {
	if len(Tail(text, limit)) == len(text) {
		return text
	}
	kept := Tail(text, limit-1)
	if space := strings.IndexByte(kept, ' '); space >= 0 && space < longWord {
		kept = kept[space+1:]
	}
	return Ellipsis + kept
}

// Head returns the first n characters of text.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for i := range text {
		if n <= 0 {
			return text[:i]
		}
		n--
	}
	return text
}

// Tail returns the last n characters of text.
func Tail(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}

// Count gives a number with its noun: "1 question", "2 questions".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
