package index

import (
	"math"
	"slices"
)

// A turn's score is the sum of four things. For "tax rate":
//
//	BM25 of the words     over the whole turn; "tax" in its question counts as nine of them elsewhere
//	BM25 of the pairs     "the tax rate" gains, and "the rate of tax" does not
//	its questions' gain   most where they are short, and have every word
//	its prompt's gain     the same, since people remember what they typed

const (
	questionWeight = 8.0 // of a word in a question, which is counted in its message too
	pairGain       = 0.35
	columnGain     = 0.6

	usualQuestion, usualPrompt = 25, 50 // terms
)

// scoreColumns gives candidates the gains of their questions and prompts, and the cover of their questions and answers.
func (q *query) scoreColumns(among candidateSet) {
	q.having(`{question answer}`, among, func(c *candidate, w *word, _ int) { c.asked += w.weight })
	q.gain(`question`, among, func(c *candidate) float64 { return float64(c.questionTerms) / usualQuestion })
	q.gain(`prompt`, among, func(c *candidate) float64 { return float64(c.promptTerms) / usualPrompt })
}

// scoreWhole adds to candidates' scores the BM25 of the words, and of their pairs.
func (q *query) scoreWhole(among candidateSet) {
	q.bm25(q.stems(), questionWeight, among, func(c *candidate, bm25 float64) { c.score += bm25 * q.scale(c) })
	q.bm25(q.pairs, 1, among, func(c *candidate, bm25 float64) { c.score += pairGain * bm25 * min(1, q.scale(c)) })
}

// bm25 calls found with the BM25 of each candidate that has any of some stems or phrases.
func (q *query) bm25(phrases []string, inQuestion float64, among candidateSet, found func(*candidate, float64)) {
	const matching = `search WHERE search MATCH ? AND +rowid` + inList // the sign has FTS5 make one pass, and not one for each row
	if len(phrases) == 0 {
		return
	}
	key, bm25 := int64(0), 0.0
	q.fail(columns{{"rowid", &key}, {"-bm25(search, ?)", &bm25}}.each(q.tx, func() { found(among[key], bm25) }, matching, inQuestion, anyOf(phrases), among.keys()))
}

// having calls found for each word that a candidate has in some columns, with how many of all turns have it there.
func (q *query) having(columns string, among candidateSet, found func(c *candidate, w *word, turns int)) {
	var expressions []string
	known := slices.DeleteFunc(slices.Clone(q.words), func(w word) bool { return w.stems == nil })
	for _, w := range known {
		expressions = append(expressions, columns+` : `+anyOf(w.stems))
	}
	for i, keys := range q.turns(expressions) {
		for _, key := range keys {
			if c := among[key]; c != nil {
				found(c, &known[i], len(keys))
			}
		}
	}
}

// gain scores one column as a text of its own, which FTS5 cannot: by how rare the words are in that column, by what
// share of the query they are, and as BM25 does by its length, which is given as a multiple of the usual.
func (q *query) gain(column string, among candidateSet, length func(*candidate) float64) {
	const k1, b = 1.2, 0.75 // BM25's own
	weights, words := map[*candidate]float64{}, map[*candidate]float64{}
	q.having(column, among, func(c *candidate, _ *word, turns int) {
		weights[c] += q.weightOf(turns)
		words[c]++
	})
	for c, weight := range weights {
		c.score += columnGain * weight * words[c] / float64(len(q.words)) * (k1 + 1) / (1 + k1*(1-b+b*length(c)))
	}
}

// scale turns FTS5's weights for a turn's words into ours. FTS5 weighs stems, so it overrates a common word
// in a turn of a rare language; and it gives next to nothing for one that half of a new index's few turns have.
func (q *query) scale(c *candidate) float64 {
	const least = 1e-6 // as in FTS5
	theirs := 0.0
	for _, w := range q.words {
		most := 0.0 // turns that have one of the word's stems in this one
		for _, turns := range w.byStem {
			if has(turns, c.key) {
				most = max(most, float64(len(turns)))
			}
		}
		if most > 0 {
			theirs += max(least, math.Log((q.all-most+0.5)/(most+0.5)))
		}
	}
	return c.cover / theirs
}
