package lang

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Stem returns a lower-case word without its ending, in the language that its letters suggest:
// English for a to z, and Russian for Cyrillic. Any other word is left as it is.
//
//	caches, cached, caching   cach
//	миграция, миграции        миграц
func Stem(word string) string {
	switch {
	case inflects(word, isSmall):
		return english.stem(word)
	case inflects(word, isCyrillic):
		return russian.stem(word)
	}
	return word
}

// StemmerOf returns the function that gives the stems under which a text's words are indexed. That is
// Stem, unless the text is in another language that has the Latin alphabet and a stemmer.
func StemmerOf(text string) func(word string) string {
	if l := languageOf(text); l.stemMark != "" {
		return l.markedStem
	}
	return Stem
}

// Stems returns each stem that StemmerOf could give a lower-case word, Stem's first. There are
// always as many, in the same order, so that the nth of each word of a phrase go together.
func Stems(word string) []string {
	stems := []string{Stem(word)}
	for _, l := range languages {
		if l.stemMark != "" {
			stems = append(stems, l.markedStem(word))
		}
	}
	return stems
}

// HasStem reports whether a stem is one of a word's [Stems], and works out only that language's.
func HasStem(word, stem string) bool {
	for _, l := range languages {
		if l.stemMark != "" && strings.HasSuffix(stem, l.stemMark) && l.markedStem(word) == stem {
			return true
		}
	}
	return Stem(word) == stem
}

// markedStem keeps a language's stems apart from those of English, where Spanish would make "server" find "serve".
func (l *language) markedStem(word string) string {
	if !inflects(word, isLatin) {
		return Stem(word)
	}
	return l.stem(word) + l.stemMark
}

// inflects reports whether a word is all of one alphabet, and could have an ending to lose.
func inflects(word string, inAlphabet func(rune) bool) bool {
	const shortest, longest = 3, 32 // letters; longer words are data
	letters := 0
	for _, r := range word {
		letters++
		if !inAlphabet(r) || letters > longest {
			return false
		}
	}
	return letters >= shortest
}

func isSmall(r rune) bool    { return 'a' <= r && r <= 'z' }
func isLatin(r rune) bool    { return isSmall(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r) }
func isCyrillic(r rune) bool { return 'а' <= r && r <= 'я' || r == 'ё' }

// stem gives the same with a word's accents and without. The stemmers know
// their endings only as they are properly spelt, so those get their accents back.
func (l *language) stem(word string) string {
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if recent := slot.Load(); recent != nil && recent.word == word && recent.language == l {
		return recent.stem
	}
	word = strings.Clone(word) // or it would keep its whole text in memory
	spelt := unaccented(word)
	for _, ending := range accentedEndings()[l] {
		if start, ok := strings.CutSuffix(spelt, ending.plain); ok {
			spelt = start + ending.accented
			break
		}
	}
	stem := l.stemmer(spelt, true)
	if l.stemMark != "" { // once leaves "databas" of "databaserna", but "datab" of "databas"
		stem = l.stemmer(stem, true)
	}
	fresh := &stemmed{l, word, unaccented(stem)}
	slot.Store(fresh)
	return fresh.stem
}

type stemmed struct {
	language   *language
	word, stem string
}

// recentStems remembers one word for each hash, since a stemmer takes microseconds and words recur.
var (
	recentStems [1 << 15]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)

type ending struct{ plain, accented string }

var accentedEndings = sync.OnceValue(func() map[*language][]ending {
	endings := map[*language][]ending{}
	for _, l := range languages {
		for accented := range strings.FieldsSeq(l.accentedEndings) {
			endings[l] = append(endings[l], ending{unaccented(accented), accented})
		}
	}
	return endings
})

// unaccented drops the accents of an alphabet's letters, which makes "й" an "и" too.
func unaccented(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

// languageOf returns the language that has most of a text's small words. A tie goes to the earlier one.
func languageOf(text string) *language {
	const mostRead = 4000 // bytes
	counts := make([]int, len(languages))
	for word := range strings.FieldsFuncSeq(Fold(text[:min(len(text), mostRead)]), func(r rune) bool { return !isLatin(r) }) {
		for _, n := range speakers()[word] {
			counts[n]++
		}
	}
	best := 0
	for n, count := range counts {
		if count > counts[best] {
			best = n
		}
	}
	return languages[best]
}

// speakers gives, for each small word, the places in languages of those that have it.
var speakers = sync.OnceValue(func() map[string][]int {
	places := map[string][]int{}
	for n, l := range languages {
		for word := range spellings(l.stopWords + " " + l.vagueWords + " " + l.lookalikes) {
			places[word] = append(places[word], n)
		}
	}
	return places
})
