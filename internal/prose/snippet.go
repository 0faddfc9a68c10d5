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

// Hit is a word of a text that is one of those looked for.
type Hit struct {
	Span
	Which int
}

// FindWords returns, in order, the words of a text that have one of the stems wanted.
// Each wanted word can have several stems, and one that ends in "*" is the start of a stem.
func FindWords(text string, wanted [][]string) (hits []Hit) {
	all := slices.Concat(wanted...)
	for word := range pieces(text) {
		piece := word.In(text)
		if !slices.ContainsFunc(all, func(stem string) bool { return mayHold(piece, stem) }) {
			continue
		}
		EachSearchTerm(piece, func(term string, _ int) {
			fits := func(stem string) bool {
				start, open := strings.CutSuffix(stem, "*")
				if len(start) > 2 && !strings.HasPrefix(term, start[:2]) { // which saves stemming it
					return false
				}
				return open && strings.HasPrefix(term, start) || lang.HasStem(term, stem)
			}
			for which, stems := range wanted {
				if slices.ContainsFunc(stems, fits) {
					hits = append(hits, Hit{word, which})
				}
			}
		})
	}
	return hits
}

// Snippet returns, on one line, the part of a text that shows some hits, and where its fullest
// stretch begins. Words that stand too far from that get a few words of their own.
//
//	…so the cache is warmed at start-up, which takes two seconds … until the TTL runs out…
func Snippet(text string, hits []Hit) (snippet string, start int) {
	const mostStretches, reach = 3, 110 // and how many bytes a stretch's words may span
	var stretches []Span
	for hits = slices.Clone(hits); len(hits) > 0 && len(stretches) < mostStretches; {
		stretch, held := fullest(hits, reach)
		if stretches == nil {
			start = stretch.Start
		}
		stretches = append(stretches, stretch)
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return held[h.Which] })
	}
	if len(stretches) == 0 || len(Head(text, snippetLength)) == len(text) {
		return Clip(OneLine(text), snippetLength), start
	}
	return OneLine(surround(strings.ReplaceAll(text, "\n", " "), stretches)), start
}

// mayHold reports whether a word has the first two letters of a stem, or letters that are not plain.
// That rules most words out, far more quickly than finding their terms.
func mayHold(word, stem string) bool {
	const lowerCase = 0x20
	for i := range len(word) {
		hasSecond := len(stem) == 1 || i+1 < len(word) && word[i+1]|lowerCase == stem[1]|lowerCase
		if word[i] >= utf8.RuneSelf || word[i]|lowerCase == stem[0] && hasSecond {
			return true
		}
	}
	return false
}

// pieces yields the words of a text. A long run with no spaces comes in pieces that overlap.
func pieces(text string) iter.Seq[Span] {
	const longest, overlap = 40, 8 // characters
	return func(yield func(Span) bool) {
		start := 0
		for word := range strings.SplitSeq(strings.ReplaceAll(text, "\n", " "), " ") {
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

// fullest returns the first stretch of at most reach bytes, or one word, that has the most different words, and those words.
func fullest(found []Hit, reach int) (best Span, held map[int]bool) {
	for i, first := range found {
		stretch, words := first.Span, map[int]bool{}
		for _, next := range found[i:] {
			if next.End > max(first.End, first.Start+reach) {
				break
			}
			if !words[next.Which] {
				stretch.End, words[next.Which] = next.End, true
			}
		}
		if len(words) > len(held) {
			best, held = stretch, words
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
