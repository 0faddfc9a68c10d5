package lang

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// List is a set of phrases, to be looked for in text that has been through Fold.
// A phrase in an alphabet matches whole words only, and its apostrophes match curly ones too.
type List struct {
	once    sync.Once
	source  func() []string
	phrases []string // sorted

	// pairs has a bit for the first two bytes of each phrase. At most places
	// in a text that bit is not set, and no phrase is compared.
	pairs *[256]uint64
	first *[256]uint16 // by byte: the first phrase that begins with it
}

// listOf joins one field of every language. A field is phrases in lower case, each of
// two bytes or more, with "|" between them. They are not read until the list is used.
func listOf(languages []*language, field func(*language) string) *List {
	return &List{source: func() (phrases []string) {
		for _, l := range languages {
			phrases = slices.AppendSeq(phrases, strings.FieldsFuncSeq(field(l), func(r rune) bool { return r == '|' }))
		}
		return phrases
	}}
}

func (l *List) load() {
	l.phrases, l.pairs, l.first = l.source(), new([256]uint64), new([256]uint16)
	for _, phrase := range l.phrases {
		if strings.Contains(phrase, "'") {
			l.phrases = append(l.phrases, strings.ReplaceAll(phrase, "'", "’"))
		}
	}
	slices.Sort(l.phrases)
	for i, phrase := range slices.Backward(l.phrases) {
		l.pairs[phrase[0]] |= 1 << (phrase[1] % 64)
		l.first[phrase[0]] = uint16(i)
	}
}

// Phrases returns the phrases, sorted.
func (l *List) Phrases() []string {
	l.once.Do(l.load)
	return l.phrases
}

// Index returns where the earliest phrase in text begins, or -1.
func (l *List) Index(text string) int {
	l.once.Do(l.load)
	for at := 0; at+1 < len(text); at++ {
		if l.mayOpen(text[at], text[at+1]) && l.Opening(text[at:]) > 0 && wordBreak(text, at) {
			return at
		}
		for at+1 < len(text) && isSmallLetter(text[at]) && isSmallLetter(text[at+1]) {
			at++ // no phrase begins inside a word
		}
	}
	return -1
}

// In reports whether text has one of the phrases.
func (l *List) In(text string) bool { return l.Index(text) >= 0 }

// Is reports whether text, which need not be folded, is one of the phrases.
func (l *List) Is(text string) bool {
	return slices.ContainsFunc(l.Phrases(), func(phrase string) bool { return len(phrase) == len(text) && strings.EqualFold(phrase, text) })
}

// Opens reports whether text begins with one of the phrases.
func (l *List) Opens(text string) bool { return l.Opening(text) > 0 }

// Opening returns the length of the longest phrase that text begins with, or 0.
func (l *List) Opening(text string) (length int) {
	l.once.Do(l.load)
	if len(text) < 2 || !l.mayOpen(text[0], text[1]) {
		return 0
	}
	for _, phrase := range l.phrases[l.first[text[0]]:] {
		if phrase > text {
			break
		}
		if strings.HasPrefix(text, phrase) && wordBreak(text, len(phrase)) {
			length = len(phrase)
		}
	}
	return length
}

func (l *List) mayOpen(first, second byte) bool { return l.pairs[first]&(1<<(second%64)) != 0 }

func wordBreak(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return before >= firstWide || after >= firstWide || !unicode.IsLetter(before) || !unicode.IsLetter(after)
}

func isSmallLetter(c byte) bool { return 'a' <= c && c <= 'z' }

// Fold returns text in lower case, with every byte in its place: the few
// capitals whose small letter has another length, such as "İ", stay as they are.
func Fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		} else if c >= utf8.RuneSelf && utf8.RuneStart(c) {
			r, size := utf8.DecodeRuneInString(text[i:])
			if small := unicode.ToLower(r); small != r && utf8.RuneLen(small) == size {
				utf8.EncodeRune(folded[i:], small)
			}
		}
	}
	return unsafe.String(unsafe.SliceData(folded), len(folded)) // nothing else has these bytes, so a second copy is waste
}
