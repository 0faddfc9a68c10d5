package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"archie/internal/lang"
)

// longestTerm, in bytes, keeps encoded data out of an index, and lets a SHA-256 in.
const longestTerm = 64

// EachSearchTerm gives found the terms by which text is found, in order, in lower case and without
// accents. They are not stemmed yet. The whole of an identifier comes after its parts, with their number.
//
//	Café                        cafe
//	dry-run, dry_run, dryRun    dry run dryrun
//	C, C++, C#                  c c++ c#
//	設定方法                    設定 定方 方法
func EachSearchTerm(text string, found func(term string, parts int)) {
	s := splitter(found)
	for line := range strings.Lines(text) {
		for line = unaccented(line); line != ""; {
			r, size := utf8.DecodeRuneInString(line)
			switch {
			case spelt(r):
				size = s.addName(line)
			case lang.Unspaced(r):
				size = s.addPairs(line)
			}
			line = line[size:]
		}
	}
}

// splitter takes the terms of a text.
type splitter func(term string, parts int)

func (s splitter) add(term string, parts int) {
	term = strings.ToLower(term)
	if len(term) <= longestTerm {
		s(term, parts)
	}
}

// addPairs adds each two neighbours in the unspaced run that text starts with,
// or its only character, and returns its size.
func (s splitter) addPairs(text string) (end int) {
	previous := 0
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if !lang.Unspaced(r) {
			break
		}
		if end > 0 {
			s.add(text[previous:end+size], 0)
		}
		previous, end = end, end+size
	}
	if previous == 0 {
		s.add(text[:end], 0)
	}
	return end
}

// addName adds the word that text starts with, or an identifier's parts and
// their whole, and returns its size.
func (s splitter) addName(text string) (end int) {
	if signs := languageSigns(text); signs > 0 {
		s.add(text[:1+signs], 0)
		return 1 + signs
	}
	start, last, parts, whole := 0, rune(0), 0, ""
	part := func() {
		s.add(text[start:end], 0)
		parts++
		if len(whole) <= longestTerm {
			whole += text[start:end]
		}
	}
	for end < len(text) {
		if c := text[end]; 'a' <= c && c <= 'z' { // as nearly all are
			last, end = 'a', end+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if !spelt(r) {
			if next, _ := utf8.DecodeRuneInString(text[end+size:]); !strings.ContainsRune("-_.", r) || !spelt(next) {
				break
			}
			part()
			start = end + size
		} else if unicode.IsUpper(r) && unicode.IsLower(last) {
			part()
			start = end
		}
		last, end = r, end+size
	}
	part()
	if start > 0 {
		s.add(whole, parts)
	}
	return end
}

// languageSigns returns how many signs after text's first letter make it the name of a language: "C++17", "F#".
func languageSigns(text string) int {
	switch rest := text[1:]; {
	case text[0] < 'A':
		return 0
	case strings.HasPrefix(rest, "++"):
		return len("++")
	case strings.HasPrefix(rest, "#"):
		return len("#")
	}
	return 0
}

// spelt reports whether r belongs to a word that spaces set apart.
func spelt(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.Is(unicode.Variation_Selector, r) && !lang.Unspaced(r)
}

// unaccented also makes wide and narrow forms one. It leaves the marks that tell kana apart.
func unaccented(text string) string {
	if norm.NFKD.QuickSpanString(text) == len(text) && !strings.Contains(text, "\xcc") && !strings.Contains(text, "\xcd") {
		return norm.NFC.String(text) // it has no accents, whose first bytes those are
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// HoldsAll reports whether each of some words is somewhere in text.
func HoldsAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
