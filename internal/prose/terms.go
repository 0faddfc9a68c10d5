package prose

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Terms yields the words that say what a text is about, in a form in which
// "caches", "cached" and "Caching" are one. Scripts written without spaces
// give each pair of neighbouring characters. A term can come more than once.
func Terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range Words(strings.ToLower(text)) {
			first, size := utf8.DecodeRuneInString(word)
			if !isCJK(first) {
				telling := len(word) > 1 && !commonWords()[word]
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
func Term(word string) string { return Head(Stem(word), termLength) }

const termLength = 5

// Words yields each run of letters and digits, cut where CJK meets another script.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, wide := -1, false
		for i, r := range text {
			inWord := 'a' <= r && r <= 'z' || r > ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r))
			if start >= 0 && (!inWord || isCJK(r) != wide) {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if start < 0 && inWord {
				start, wide = i, isCJK(r)
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

var commonWords = sync.OnceValue(func() map[string]bool {
	common := map[string]bool{}
	for word := range strings.FieldsSeq(`
		about actually after again all also am an and any are aren as at be because been before being but by can cannot could couldn
		did didn do does doesn doing don else even for from get got had has have he her here his hmm how if in instead into is isn it its
		just know let like ll make maybe me mean might more much must my need no not now of ok okay on one only or other our out over
		please pls re really right said same say see shall she should shouldn so some something still such sure than that the their them
		then there these they thing things think this those though to too up us ve very want was wasn way we well were what when where
		whether which while who why will with won would wouldn yeah yes yet you your
		al como cómo con cual cuál de del el en es esa ese eso esta está este esto hay la las le lo los más para pero por porque
		puede puedes que qué se si sí son su te un una ya`) {
		common[word] = true
	}
	return common
})

// Size is how much a text says, in letters of an alphabet: a CJK character says as much as about three.
func Size(text string) (size int) {
	for _, r := range text {
		if size++; r >= utf8.RuneSelf && isCJK(r) {
			size += 2
		}
	}
	return size
}
