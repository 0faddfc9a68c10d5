package prose

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"archie/internal/lang"
)

// snippetLength is the most characters in a snippet, near enough: it does not cut a word.
const snippetLength = 200

// Snippet is the part of a text that shows some words.
type Snippet struct {
	Text     string // on one line
	Start    int    // where in the text its fullest stretch begins
	Together int    // how many of the words that stretch has
}

// SnippetOf returns the snippet for the words with some stems. Words that stand
// too far from the fullest stretch get a few words of their own.
//
//	…so the cache is warmed at start-up, which takes two seconds … until the TTL runs out…
func SnippetOf(text string, stems []string) (snippet Snippet) {
	const mostStretches, reach = 3, 110 // and how many bytes a stretch's words may span
	text = strings.ReplaceAll(text, "\n", " ")
	var stretches []Span
	for found := findStems(text, stems); len(found) > 0 && len(stretches) < mostStretches; {
		stretch, held := fullest(found, reach)
		if stretches == nil {
			snippet.Start, snippet.Together = stretch.Start, len(held)
		}
		stretches = append(stretches, stretch)
		found = slices.DeleteFunc(found, func(f foundStem) bool { return held[f.stem] })
	}
	if len(stretches) == 0 || len(Head(text, snippetLength)) == len(text) {
		snippet.Text = Clip(OneLine(text), snippetLength)
	} else {
		snippet.Text = OneLine(surround(text, stretches))
	}
	return snippet
}

// foundStem is a word of a text that has one of the stems.
type foundStem struct {
	Span
	stem int
}

func findStems(text string, stems []string) (found []foundStem) {
	for word := range pieces(text) {
		piece := word.In(text)
		if !slices.ContainsFunc(stems, func(stem string) bool { return mayHold(piece, stem) }) {
			continue
		}
		EachSearchTerm(piece, func(term string) {
			for i, stem := range stems {
				if term[0] == stem[0] && strings.HasPrefix(lang.Stem(term), stem) {
					found = append(found, foundStem{word, i})
				}
			}
		})
	}
	return found
}

// mayHold reports whether a word has the first two letters of a stem, or letters that are not plain.
// That rules most words out, far more quickly than finding their terms.
func mayHold(word, stem string) bool {
	const lowerCase = 0x20
	for i := range len(word) {
		hasSecond := len(stem) == 1 || i+1 < len(word) && word[i+1]|lowerCase == stem[1]
		if word[i] >= utf8.RuneSelf || word[i]|lowerCase == stem[0] && hasSecond {
			return true
		}
	}
	return false
}

// pieces yields the words of a line. A long run with no spaces comes in pieces that overlap.
func pieces(line string) iter.Seq[Span] {
	const longest, overlap = 40, 8 // characters
	return func(yield func(Span) bool) {
		start := 0
		for word := range strings.SplitSeq(line, " ") {
			for at := 0; ; at += len(Head(word[at:], longest-overlap)) {
				end := at + len(Head(word[at:], longest))
				if !yield(Span{start + at, start + end}) {
					return
				}
				if end == len(word) {
					break
				}
			}
			start += len(word) + 1
		}
	}
}

// fullest returns the first stretch of at most reach bytes, or one word, that has the most stems, and those stems.
func fullest(found []foundStem, reach int) (best Span, held map[int]bool) {
	for i, first := range found {
		stretch, stems := first.Span, map[int]bool{}
		for _, next := range found[i:] {
			if next.End > max(first.End, first.Start+reach) {
				break
			}
			if !stems[next.stem] {
				stretch.End, stems[next.stem] = next.End, true
			}
		}
		if len(stems) > len(held) {
			best, held = stretch, stems
		}
	}
	return best, held
}

// surround shares the room that some stretches leave among the words around them, and joins them.
func surround(text string, stretches []Span) string {
	slices.SortFunc(stretches, func(a, b Span) int { return a.Start - b.Start })
	room := snippetLength
	for _, stretch := range stretches {
		room -= utf8.RuneCountInString(stretch.In(text))
	}
	room = max(0, room) / len(stretches)
	var b strings.Builder
	end := 0
	for _, stretch := range stretches {
		before := Tail(text[:stretch.Start], room/3)
		after := Head(text[stretch.End:], room-utf8.RuneCountInString(before))
		start, stop := stretch.Start-len(before), stretch.End+len(after)
		if space := strings.IndexByte(before, ' '); start > 0 && space >= 0 {
			start += space + 1
		}
		if space := strings.LastIndexByte(after, ' '); stop < len(text) && space >= 0 {
			stop = stretch.End + space
		}
		switch {
		case start > end && end > 0:
			b.WriteString(" " + Ellipsis + " ")
		case start > end:
			b.WriteString(Ellipsis)
		}
		b.WriteString(text[max(start, end):max(stop, end)])
		end = max(stop, end)
	}
	if end < len(text) {
		b.WriteString(Ellipsis)
	}
	return b.String()
}
