package prose

import (
	"iter"
	"slices"
	"unicode/utf8"

	"archie/internal/lang"
)

// TermSet finds a few terms in much text. It gives what Terms would, but passes
// over most words by their first letters, and so stems few of them.
type TermSet struct {
	terms  map[string]int // how often each was added
	pairs  [32]uint32     // a bit for the first two bytes of each
	starts [64]uint64     // and for as many as its words must share with it
	wide   bool           // one is not all ASCII
}

// Add puts terms in the set.
func (s *TermSet) Add(terms ...string) {
	if s.terms == nil {
		s.terms = map[string]int{}
	}
	for _, term := range terms {
		s.terms[term]++
		s.wide = s.wide || utf8.RuneCountInString(term) < len(term)
		s.pairs[term[0]%32] |= 1 << (term[min(1, len(term)-1)] % 32)
		// A stem's last letter need not be its word's: "try" gives "tri".
		start := startOf(term, min(max(len(term)-1, shortStart), longStart))
		s.starts[start/64] |= 1 << (start % 64)
	}
}

// Len returns how many different terms the set has.
func (s *TermSet) Len() int { return len(s.terms) }

// Count returns how often a term was added.
func (s *TermSet) Count(term string) int { return s.terms[term] }

// How many bytes of a word are looked at first.
const shortStart, longStart = 2, 4

// startOf hashes the first bytes of a word.
func startOf(word string, bytes int) uint32 {
	var hash uint32
	for _, c := range []byte(word[:min(len(word), bytes)]) {
		hash = hash<<8 | uint32(c)
	}
	return hash * 2654435761 >> 20
}

func (s *TermSet) mayHave(word string) bool {
	if len(word) < shortStart || s.pairs[word[0]%32]&(1<<(word[1]%32)) == 0 {
		return false
	}
	for bytes := shortStart; bytes <= min(len(word), longStart); bytes++ {
		if start := startOf(word, bytes); s.starts[start/64]&(1<<(start%64)) != 0 {
			return true
		}
	}
	return false
}

// Share returns how much of the set a lower-case text has, from 0 to 1.
func (s *TermSet) Share(lower string) float64 {
	return float64(len(s.Found(lower))) / float64(max(1, s.Len()))
}

// Found returns those of the set's terms that a lower-case text has, sorted.
func (s *TermSet) Found(lower string) []string { return slices.Compact(slices.Sorted(s.In(lower))) }

// In yields those terms of a lower-case text that are in the set.
func (s *TermSet) In(lower string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(lower); start++ {
			end, ascii := start, true
			for ; end < len(lower) && s.inRun(lower[end]); end++ {
				ascii = ascii && lower[end] < utf8.RuneSelf
			}
			run := lower[start:end]
			start = end
			switch {
			case !ascii:
				for term := range Terms(run) {
					if s.terms[term] > 0 && !yield(term) {
						return
					}
				}
			case s.mayHave(run) && !lang.IsVague(run):
				term := run[:min(len(run), termLength)]
				if s.terms[term] == 0 { // a word that begins with a whole term need not be stemmed
					term = Term(run)
				}
				if s.terms[term] > 0 && !yield(term) {
					return
				}
			}
		}
	}
}

// inRun reports whether a byte of lower-case text can be part of a word that the set has.
func (s *TermSet) inRun(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c >= utf8.RuneSelf && s.wide
}
