package digest

import (
	"strings"
	"unicode/utf8"

	"archie/internal/prose"
)

// Pair is all that a model is given of a session: one question and its answer, redacted and cut short.
type Pair struct{ Question, Answer string }

// A pair's size in tokens, and the most of that which its question takes.
const pairTokens, questionTokens = 500, 150

// PairOf returns the pair of an answered ask from a source that is redacted.
// Of an answer that is too long, it takes what starts at the excerpt.
func PairOf(source Source, ask *Ask) Pair {
	p := Pair{clipTokens(strings.TrimSpace(ask.Context+" "+ask.Question), questionTokens), ask.Excerpt}
	room := pairTokens - Tokens(p.Question)
	for _, m := range source.Messages(ask.Pointer.Seq) {
		switch {
		case !ask.PointsTo(m):
		case Tokens(m.Text) > room:
			p.Answer = clipTokens(m.Text[ask.Start(m.Text):], room)
		default:
			p.Answer = m.Text
		}
	}
	return p
}

// Tokens estimates how many of a model's tokens a text is: one for four ASCII
// characters, for two of another alphabet, or for one of any other script.
func Tokens(text string) int {
	n := 0
	for _, r := range text {
		n += quarters(r)
	}
	return (n + 3) / 4
}

// clipTokens keeps the start of text, in about limit tokens.
func clipTokens(text string, limit int) string {
	left := 4 * limit
	for i, r := range text {
		left -= quarters(r)
		if left < 0 {
			return text[:i] + prose.Ellipsis
		}
	}
	return text
}

// quarters is a character's size in quarters of a token.
func quarters(r rune) int { return [...]int{1: 1, 2: 2, 3: 4, 4: 4}[utf8.RuneLen(r)] }
