package record

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"

	"archie/internal/prose"
)

// Pair is all that a model is given of a session: one question and its answer, redacted and cut short.
type Pair struct{ Question, Answer string }

// A pair's size in tokens, and the most of that which its question takes.
const pairTokens, questionTokens = 500, 150

// PairOf returns the pair of an answered ask of a record that is masked.
// Of an answer that is too long, it takes what starts at the excerpt.
func (r *Record) PairOf(ask *Ask) Pair {
	p := Pair{clipTokens(strings.TrimSpace(ask.Context+" "+ask.Question), questionTokens), r.Said[ask.At].Text}
	if room := pairTokens - Tokens(p.Question); Tokens(p.Answer) > room {
		p.Answer = clipTokens(p.Answer[ask.Start(p.Answer):], room)
	}
	return p
}

// Key is what the pair's summaries are stored by.
func (p Pair) Key() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(p.Question+"\x00"+p.Answer)))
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
