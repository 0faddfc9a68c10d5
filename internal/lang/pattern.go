package lang

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A list of patterns has a comma or a line break between each two. A pattern is
// words in lower case, without their apostrophes:
//
//	how do|does|did    one word, and then any of three
//	would -ing         a word with that ending, though not as the first
//	can !we|you be     any word but those, likewise
//	is * slow          any one word
//	if you ... i can   any words between, or none
//	^why               at the start of the sentence, fillers aside
//	~is it             at the start of any clause, fillers aside
//	or not$            at the end of a clause
//	huh$$              at the end of the sentence
//
// In Chinese, Japanese and Korean each character counts as a word, and a
// pattern's characters are written without spaces.
type pattern struct {
	slots    []string // for each word, its alternatives
	start    opening  // what its first word must open
	atEnd    bool     // of a clause
	last     bool     // and of the sentence
	role     role
	language *language
}

const (
	anyWord = "*"
	anyGap  = "..."
	// longestGap, in words, keeps matching linear in the sentence.
	longestGap = 40
)

func parse(text string) (p pattern) {
	p.last, p.atEnd = strings.HasSuffix(text, "$$"), strings.HasSuffix(text, "$")
	text = strings.TrimRight(text, "$")
	switch text[0] {
	case '^':
		text, p.start = text[1:], opensSentence
	case '~':
		text, p.start = text[1:], opensClause
	}
	for field := range strings.FieldsSeq(text) {
		if first, _ := utf8.DecodeRuneInString(field); Unspaced(first) {
			p.slots = slices.AppendSeq(p.slots, strings.SplitSeq(field, ""))
		} else {
			p.slots = append(p.slots, field)
		}
	}
	return p
}

// length returns how many words the slots match at the start of words, or -1.
func (p *pattern) length(slots []string, words []word) int {
	for n, slot := range slots {
		if slot == anyGap {
			for end := n; end < min(len(words), n+longestGap); end++ {
				if rest := p.length(slots[n+1:], words[end:]); rest >= 0 {
					return end + rest
				}
			}
			return -1
		}
		if n == len(words) || !fills(slot, words[n].text) {
			return -1
		}
	}
	if final := &words[len(slots)-1]; p.atEnd && !final.endsClause || p.last && !final.isLast {
		return -1
	}
	return len(slots)
}

func fills(slot, text string) bool {
	if excluded, ok := strings.CutPrefix(slot, "!"); ok {
		return !among(excluded, text)
	}
	return slot == anyWord || among(slot, text)
}

func among(alternatives, text string) bool {
	for alternative := range strings.SplitSeq(alternatives, "|") {
		ending, isEnding := strings.CutPrefix(alternative, "-")
		if alternative == text || isEnding && len(text) > len(alternative) && strings.HasSuffix(text, ending) {
			return true
		}
	}
	return false
}

// index holds patterns by each word that they can begin with.
type index map[string][]*pattern

func newIndex(lists func(*language) map[role]string) index {
	const expected = 1024
	x := make(index, expected)
	for _, l := range languages {
		for role, list := range lists(l) {
			for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
				text = strings.TrimSpace(text)
				if text == "" {
					continue
				}
				p := parse(text)
				p.role, p.language = role, l
				x.add(&p)
			}
		}
	}
	return x
}

func (x index) add(p *pattern) {
	for first := range strings.SplitSeq(p.slots[0], "|") {
		x[first] = append(x[first], p)
	}
}

// match is a pattern that was found at a word.
type match struct {
	*pattern
	at, words int
}

// matches finds every pattern in some words, from the left. Of those at one word
// the longest comes first, so that an exception overrules what it is an exception to.
func (x index) matches(words []word) (found []match) {
	forAnyWord := x[anyWord]
	for at, w := range words {
		for _, patterns := range [...][]*pattern{x[w.text], forAnyWord} {
			for _, p := range patterns {
				if w.opens < p.start {
					continue
				}
				if n := p.length(p.slots, words[at:]); n >= 0 {
					found = append(found, match{p, at, n})
				}
			}
		}
	}
	// An exception that is as long as its rule wins too.
	slices.SortFunc(found, func(a, b match) int {
		return cmp.Or(a.at-b.at, b.words-a.words, rank(a.role)-rank(b.role))
	})
	return found
}

func rank(r role) int {
	if r == embedding {
		return 0
	}
	return 1
}
