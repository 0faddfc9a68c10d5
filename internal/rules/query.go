package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// query is a question, with what its answer is looked for by.
type query struct {
	*question
	at      int // the position of its event in its turn
	midTurn bool
	keys    []key      // for each of its terms
	others  []string   // the terms of whatever else the reply has to deal with, sorted, and without its own
	reached []*message // all that were read for it, candidates or not
}

// key is a term of a question, and how much it means that a reply has it.
type key struct {
	term   string
	words  float64 // 1, or less for a pair of CJK characters: those overlap, and many are no word
	rarity float64 // from 1, down to 1/4 where each of the last three replies had it anyway
	own    bool    // the rest of the prompt does not have it
}

// queryOf prepares a question that was typed at a position in the last of some turns.
func queryOf(asked *question, turns []transcript.Turn, at int) *query {
	turn, text := &turns[len(turns)-1], asked.Event.Text
	q := &query{question: asked, at: at, midTurn: asked.Event.Kind != transcript.Prompt}

	start := q.Start
	if !q.context.Empty() {
		start = q.context.Start
	}
	rest := prose.Tail(text[:start], limits.briefing) + " " + prose.Head(text[q.End:], limits.briefing)
	if q.midTurn {
		rest += " " + prose.Head(turn.Events[0].Text, limits.briefing)
	}
	q.others = termsOf(rest)

	recent := recentReplies(turns[:len(turns)-1])
	q.keys = make([]key, len(q.terms))
	for i, term := range q.terms {
		q.keys[i] = key{term, wordsIn(term), rarityOf(term, recent), !has(q.others, term)}
	}
	q.others = slices.DeleteFunc(q.others, func(term string) bool { return has(q.terms, term) })
	return q
}

// termsOf returns a text's terms, sorted, and each once.
func termsOf(text string) []string { return slices.Compact(slices.Sorted(prose.Terms(text))) }

func has(sorted []string, term string) bool {
	_, found := slices.BinarySearch(sorted, term)
	return found
}

func wordsIn(term string) float64 {
	if first, _ := utf8.DecodeRuneInString(term); lang.IsCJK(first) {
		return 0.35
	}
	return 1
}

// recentReplies returns the start of the last message in each of the last few turns. Rarity is measured
// in those alone: the whole session tells little more, and an old answer would then change as it grew.
func recentReplies(turns []transcript.Turn) (texts []string) {
	const few, longest = 3, 4000 // bytes
	for i := max(0, len(turns)-few); i < len(turns); i++ {
		if at := lastOf(turns[i].Messages); at >= 0 {
			text := turns[i].Events[at].Text
			texts = append(texts, text[:min(len(text), longest)])
		}
	}
	return texts
}

func rarityOf(term string, texts []string) float64 {
	using := 0
	for _, text := range texts {
		if strings.Contains(text, term) {
			using++
		}
	}
	return 1 - float64(using)/float64(len(texts)+1)
}

// crowded reports whether the reply has more to deal with than this question.
func (q *query) crowded() bool { return !q.alone || !q.only || q.midTurn }

// sum adds up a measure over the question's terms.
func (q *query) sum(measure func(key) float64) (total float64) {
	for _, k := range q.keys {
		total += measure(k)
	}
	return total
}

// share returns how much of the question's terms, by a measure, are found. It stays
// below 1, so that the one term of "Which port?" counts for less than all of five.
func (q *query) share(measure func(key) float64, found func(term string) bool) float64 {
	return q.sum(func(k key) float64 { return measure(k) * when(found(k.term)) }) / (q.sum(measure) + 1)
}

// The measures of a term.
func byRarity(k key) float64 { return k.words * k.rarity }
func ifOwn(k key) float64    { return k.words * when(k.own) }

// othersIn counts the terms that a text shares with whatever else the reply has to deal with.
func (q *query) othersIn(terms []string) int {
	count := 0
	for _, term := range terms {
		if has(q.others, term) {
			count++
		}
	}
	return count
}

// shareIn returns how much of the question's terms a folded text has, from 0 to 1.
func (q *question) shareIn(folded string) float64 {
	var wanted prose.TermSet
	wanted.Add(q.terms...)
	return wanted.Share(folded)
}
