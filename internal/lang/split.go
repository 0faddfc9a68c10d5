package lang

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// word is a word of a sentence in lower case, without apostrophes.
type word struct {
	text       string
	opens      opening
	endsClause bool
	isLast     bool // of the sentence
}

// opening is the largest thing that a word opens.
type opening uint8

const (
	opensNothing opening = iota
	opensClause
	opensSentence
)

// clauseMarks end a clause where they are not inside a word.
const clauseMarks = ",;:.!?()<>—–-…，；：。！？（）、"

// withoutApostrophes makes "what's" and "whats" one word, and keeps "we're" from becoming "were".
var withoutApostrophes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("we're", "we", "we’re", "we", "'", "", "’", "")
})

// split cuts a sentence into words and clauses. A filler hands its place on to the next word.
//
//	"Ok so why's main.go slow, is it I/O"   ^ok ^so ^whys main.go slow$ ~is it i/o$
func split(sentence string) []word {
	text := strings.ToLower(sentence)
	if strings.Contains(text, "'") || strings.Contains(text, "’") {
		text = withoutApostrophes().Replace(text)
	}
	words := make([]word, 0, strings.Count(text, " ")+1)
	next := opensSentence
	for text != "" {
		size := wordSize(text)
		if size == 0 {
			mark, size := utf8.DecodeRuneInString(text)
			text = text[size:]
			if len(words) > 0 && partsClauses(words[len(words)-1].text, mark, text) {
				words[len(words)-1].endsClause, next = true, max(next, opensClause)
			}
			continue
		}
		w := word{text: text[:size], opens: next}
		if atLeast, filler := fillers()[w.text]; filler {
			next = max(next, atLeast)
		} else {
			next = opensNothing
		}
		words, text = append(words, w), text[size:]
	}
	if len(words) > 0 {
		last := &words[len(words)-1]
		last.endsClause, last.isLast = true, true
	}
	return words
}

// wordSize returns the size of the word that text starts with, or 0. A path, a
// name such as "what-if" and a quotation that was blotted out with "_" are one word each.
func wordSize(text string) int {
	for at, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
		case r == ' ':
			return at
		case Unspaced(r):
			if at == 0 {
				return utf8.RuneLen(r)
			}
			return at
		case inWord(r):
		default:
			_, size := utf8.DecodeRuneInString(text[at:])
			following, _ := utf8.DecodeRuneInString(text[at+size:])
			if at == 0 || !strings.ContainsRune("-./:", r) || !inWord(following) {
				return at
			}
		}
	}
	return len(text)
}

func inWord(r rune) bool {
	return r == '_' || (unicode.IsLetter(r) || unicode.IsDigit(r)) && !Unspaced(r)
}

// partsClauses reports whether a mark ends the clause before it. In Chinese, a space does.
func partsClauses(before string, mark rune, after string) bool {
	if mark != ' ' {
		return strings.ContainsRune(clauseMarks, mark)
	}
	left, _ := utf8.DecodeRuneInString(before)
	right, _ := utf8.DecodeRuneInString(after)
	return left >= utf8.RuneSelf && unicode.Is(unicode.Han, left) && unicode.Is(unicode.Han, right)
}

// fillers gives, for each filler, the least that the word after it opens.
var fillers = sync.OnceValue(func() map[string]opening {
	set := map[string]opening{}
	for _, l := range languages {
		for filler := range strings.FieldsSeq(l.fillers) {
			set[filler] = opensNothing
		}
		for joiner := range strings.FieldsSeq(l.joiners) {
			set[joiner] = opensClause
		}
	}
	return set
})
