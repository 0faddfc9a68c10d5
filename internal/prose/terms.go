package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
)

// Terms yields the words that say what a text is about, in a form in which
// "caches", "cached" and "Caching" are one. Scripts written without spaces
// give each pair of neighbouring characters. A term can come more than once.
func Terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range Words(strings.ToLower(text)) {
			first, size := utf8.DecodeRuneInString(word)
			if !lang.IsCJK(first) {
				telling := len(word) > 1 && !lang.IsVague(word)
				if telling && !yield(Term(word)) {
					return
				}
				continue
			}
			for ; size < len(word); first, size = utf8.DecodeRuneInString(word) {
				second, next := utf8.DecodeRuneInString(word[size:])
				// Hiragana spells a sentence's grammar, not its subject.
				if !unicode.Is(unicode.Hiragana, first) && !unicode.Is(unicode.Hiragana, second) && !yield(word[:size+next]) {
					return
				}
				word = word[size:]
			}
		}
	}
}

// Term returns the form in which Terms yields a word: the first five letters of its stem.
// Cutting it so short does for the endings of most languages other than English.
func Term(word string) string { return Head(lang.Stem(word), termLength) }

const termLength = 5

// Words yields each run of letters and digits, cut where CJK meets another script.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, wide := -1, false
		for i, r := range text {
			inWord := 'a' <= r && r <= 'z' || r > ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r))
			if start >= 0 && (!inWord || lang.IsCJK(r) != wide) {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if start < 0 && inWord {
				start, wide = i, lang.IsCJK(r)
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

// Size is how much a text says, in letters of an alphabet: a CJK character says as much as about three.
func Size(text string) (size int) {
	for _, r := range text {
		size++
		if r >= utf8.RuneSelf && lang.IsCJK(r) {
			size += 2
		}
	}
	return size
}
