package lang

import (
	"iter"
	"strings"
	"sync"
	"unicode"
)

// IsStopWord reports whether a lower-case word is grammar in any language, and so
// says nothing of a subject. An apostrophe ends a word, so "isn't" is "isn" and "t".
func IsStopWord(word string) bool { return stopWords()[word] }

// IsVague reports whether a lower-case word is a stop word, or names no subject either: "maybe", "thing".
func IsVague(word string) bool { return vagueWords()[word] }

// IsPadding reports whether a lower-case word comes and goes when a question is asked again: "please".
func IsPadding(word string) bool { return padding()[word] }

// IsAbbreviation reports whether a full stop after a word belongs to it: "e.g", "Dr".
func IsAbbreviation(word string) bool { return abbreviations()[strings.ToLower(word)] }

var (
	stopWords     = setOf(func(l *language) string { return l.stopWords })
	vagueWords    = setOf(func(l *language) string { return l.stopWords + " " + l.vagueWords })
	padding       = setOf(func(l *language) string { return l.padding })
	abbreviations = setOf(func(l *language) string { return l.abbreviations })
)

// setOf joins the words in one field of every language.
func setOf(field func(*language) string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, l := range languages {
			for word := range spellings(field(l)) {
				set[word] = true
			}
		}
		return set
	})
}

// spellings yields each word of a list, and again without its accents where it has some.
func spellings(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsSeq(list) {
			if plain := unaccented(word); !yield(word) || plain != word && !yield(plain) {
				return
			}
		}
	}
}

// firstWide is where the scripts of China, Japan and Korea begin.
const firstWide = 0x1100

// IsCJK reports whether r is Chinese, Japanese or Korean.
func IsCJK(r rune) bool {
	return r >= firstWide && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// Unspaced reports whether r is of a script in which spaces do not tell where a word ends.
func Unspaced(r rune) bool { return IsCJK(r) || r >= 'ก' && unicode.Is(unicode.Thai, r) }
