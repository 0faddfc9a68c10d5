package index

import (
	"math"

	"archie/internal/parallel"
)

// A turn's score is the sum of four things. For "tax rate":
//
//	BM25 of the words     over the whole turn; "tax" in its question counts as nine of them elsewhere
//	its pairs' gain       "the tax rate" gains, and "the rate of tax" does not
//	its questions' gain   most where they are short, and have every word
//	its prompt's gain     the same, since people remember what they typed

const (
	questionWeight = 8.0 // of a word in a question, which is counted in its message too
	pairGain       = 0.4
	columnGain     = 0.6

	usualQuestion, usualPrompt, usualTurn = 25, 50, 300 // terms
)

// scoreColumns gives candidates the gains of their questions and prompts, and the cover of their questions and answers.
func (q *query) scoreColumns(among candidateSet) {
	for i, turns := range q.turnsWith(`{question answer}`) {
		for c := range among.in(turns) {
			c.asked += q.words[i].weight
		}
	}
	q.gain(`question`, among, func(c *candidate) float64 { return float64(c.questionTerms) / usualQuestion })
	q.gain(`prompt`, among, func(c *candidate) float64 { return float64(c.promptTerms) / usualPrompt })
}

// turnsWith returns, for each of the words, the turns that have it in some of their columns.
func (q *query) turnsWith(columns string) [][]int64 {
	expressions := make([]string, len(q.words))
	for i, w := range q.words {
		expressions[i] = columns + ` : ` + anyOf(w.stems)
	}
	return q.turns(expressions)
}

// scoreWhole adds to candidates' scores the BM25 of the words, and the gain of their pairs.
func (q *query) scoreWhole(candidates []*candidate) {
	const matching = `search WHERE search MATCH ? AND +rowid` + inList // the sign has FTS5 make one pass, and not one for each row
	among := setOf(candidates)
	var withPair [][]int64
	parallel.Do(func() {
		key, bm25 := int64(0), 0.0
		add := func() { among[key].score += bm25 * q.scale(among[key]) }
		q.read(columns{{"rowid", &key}, {"-bm25(search, ?)", &bm25}}, add, matching, questionWeight, anyOf(q.stems()), keysIn(among))
	}, func() { withPair = q.turns(eachOf(q.pairs)) })
	for _, turns := range withPair {
		for c := range among.in(turns) {
			c.score += pairGain * q.weightOf(len(turns)) * byLength(float64(c.allTerms)/usualTurn)
		}
	}
}

// byLength is what BM25 makes of one mention in a text whose length is some multiple of the usual.
func byLength(length float64) float64 {
	const k1, b = 1.2, 0.75 // BM25's own
	return (k1 + 1) / (1 + k1*(1-b+b*length))
}

// gain scores one column as a text of its own, which FTS5 cannot: by how rare the words are in that column, by what
// share of the query they are, and by its length.
func (q *query) gain(column string, among candidateSet, length func(*candidate) float64) {
	weights, words := map[*candidate]float64{}, map[*candidate]float64{}
	for _, turns := range q.turnsWith(column) {
		weight := q.weightOf(len(turns))
		for c := range among.in(turns) {
			weights[c] += weight
			words[c]++
		}
	}
	for c, weight := range weights {
		c.score += columnGain * weight * words[c] / float64(len(q.words)) * byLength(length(c))
	}
}

// scale turns FTS5's weights for a turn's words into ours. FTS5 weighs stems, so it overrates a common word
// in a turn of a rare language; and it gives next to nothing for one that half of a new index's few turns have.
func (q *query) scale(c *candidate) float64 {
	const least = 1e-6 // as in FTS5
	theirs := 0.0
	for _, w := range q.words {
		most := 0 // turns that have one of the word's stems in this one
		for _, turns := range w.byStem {
			if has(turns, c.key) {
				most = max(most, len(turns))
			}
		}
		if most > 0 {
			theirs += max(least, math.Log((q.lacking(most)+0.5)/(float64(most)+0.5)))
		}
	}
	return c.cover / theirs
}
