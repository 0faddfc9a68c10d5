package store

import (
	"math"
	"slices"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/rules"
)

// How an ask is ranked. Each term of a query has a weight, which is greater the
// fewer asks have it. An ask earns a part of that weight, by the fields that
// hold the term: the question earns two and a half times what the answer does.
// This is BM25F without counts or lengths, which FTS5 would have to store. An
// ask's share is what it earned, of what it would if the query were its own
// question:
//
//	query   which port does the shop use
//	ask     Which port does the shop listen on? — Port 3000.   two terms of three: a match
//	ask     Is the cart slow? — The shop sends it uncached.    one, in the answer: none
//
// docs/recall.md has the measurements.

// worth is how much it says of an ask that a field has a term.
var worth = [fields]float64{inQuestion: 1, inPrompt: 0.3, inExcerpt: 0.4, inAnswer: 0.4}

const (
	saturation = 2.5 // the higher, the more a second field adds to the first
	// unseenAsks are added to the count, so that in a new index a term that every ask has still weighs something.
	unseenAsks = 20
	// strayPair is what is left of the weight of a pair of characters that no ask has. Most such lie across two words.
	strayPair = 0.3

	leastShare     = 0.25
	leastLoneShare = 0.3 // of an ask that has only one of the terms
	leastOfBest    = 0.5 // of the best match's score
	fewTerms       = 5   // a query of key words, and not a sentence
	mostStrays     = 2   // among those

	focus      = 0.4 // added where the question says nothing but the query's terms
	together   = 0.5 // added where the question has two of them or more
	unanswered = 0.8
	rewound    = 0.6
)

// ranking adds up the evidence for each ask, term by term.
type ranking struct {
	asks     float64
	possible float64 // the points of an ask whose question is the query
	terms    int
	unknown  int                  // the terms that are nowhere in the index as they were typed
	found    []map[int64]evidence // by database, and then by ask
}

// evidence is what one ask has of a query.
type evidence struct {
	points            float64
	terms, inQuestion int

	// Small words order the matches, and make none.
	smallPoints float64
	smallTerms  int
}

func newRanking(size, databases int) *ranking {
	r := &ranking{asks: float64(size) + unseenAsks}
	for range databases {
		r.found = append(r.found, map[int64]evidence{})
	}
	return r
}

// add counts a term, given its occurrences database by database. Small words come last.
func (r *ranking) add(t term, found [][]occurrence) {
	asks := 0
	for _, inOne := range found {
		asks += len(inOne)
	}
	weight := math.Log(1 + r.asks/float64(max(1, asks)))
	switch first, _ := utf8.DecodeRuneInString(t.stem); {
	case lang.Unspaced(first) && asks == 0:
		weight *= strayPair
	case !t.known || t.mended:
		r.unknown++
	}
	inOwnQuestion := weight * earned(1<<inQuestion|1<<inPrompt)
	if !t.small {
		r.terms++
		r.possible += inOwnQuestion
	}
	for i, inOne := range found {
		for _, o := range inOne {
			e, met := r.found[i][o.key]
			switch {
			case t.small && !met:
				continue
			case t.small:
				e.smallPoints += inOwnQuestion
				e.smallTerms++
			default:
				e.points += weight * earned(o.fields)
				e.terms++
				e.inQuestion += int(o.fields >> inQuestion & 1)
			}
			r.found[i][o.key] = e
		}
	}
}

// earned is the part of a term's weight that some fields, a bit for each, earn.
func earned(held uint8) float64 {
	strength := 0.0
	for field := range fields {
		if held&(1<<field) != 0 {
			strength += worth[field]
		}
	}
	return strength / (strength + saturation)
}

// good reports whether an ask has enough of the query to be a match. Among a few
// key words, one in the question is enough, since the others may be misremembered.
// But a word that is nowhere in the index says that the subject itself never came up.
//
//	Which action does the checkout use?
//	yes  pin release checkout        where pin and release were said elsewhere
//	no   supermarket checkout queue
func (r *ranking) good(e evidence) bool {
	share := e.points / r.possible
	switch {
	case r.unknown > 0 && r.terms > 2 && e.terms == 1,
		r.unknown > 0 && r.terms <= fewTerms && e.terms < r.terms && e.inQuestion == 0:
		return false
	case r.terms <= fewTerms && e.inQuestion > r.unknown && r.terms-e.terms <= mostStrays:
		return true
	case e.terms == 1:
		return share >= leastLoneShare
	}
	return share >= leastShare
}

func (e evidence) score(h *Hit) float64 {
	score := (e.points + e.smallPoints) * (1 + focus*min(1, float64(e.inQuestion)/float64(max(1, h.terms))))
	if e.inQuestion+e.smallTerms > 1 {
		score *= 1 + together
	}
	if h.Status != rules.Answered {
		score *= unanswered
	}
	if h.Rewound {
		score *= rewound
	}
	return score
}

// nearBest drops the hits that are far behind the best, and have less of the query.
func nearBest(hits []*Hit) []*Hit {
	best := &Hit{}
	for _, h := range hits {
		better := h.score > best.score || h.score == best.score && h.matched > best.matched
		if better && !h.Session.Scripted {
			best = h
		}
	}
	return slices.DeleteFunc(hits, func(h *Hit) bool { return h.score < leastOfBest*best.score && h.matched < best.matched })
}
