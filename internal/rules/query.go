package rules

import (
	"cmp"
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
	at       int // the position of its event in its turn
	midTurn  bool
	summedUp bool           // a later "What do you think?" is about it too, so the reply can be in other words
	keys     []key          // for each of its terms
	typed    *prose.TermSet // of all that the reply has to deal with, the question included
	reached  []*message     // all that were read for it, candidates or not
}

// key is a term of a question, and how much it means that a reply has it.
type key struct {
	term   string
	words  float64 // 1, or less for a pair of CJK characters: those overlap, and many are no word
	rarity float64 // from 1, down to 1/4 where each of the last three replies had it anyway
	own    bool    // the rest of the prompt does not have it
}

// queriesOf prepares the questions that were typed at a position in the last of some turns.
func queriesOf(questions []question, turns []transcript.Turn, at int) (queries []*query) {
	if len(questions) == 0 {
		return nil
	}
	turn, recent := &turns[len(turns)-1], recentReplies(turns[:len(turns)-1])
	midTurn, typed := turn.Events[at].Kind != transcript.Prompt, termsAround(questions)
	if midTurn {
		addTerms(typed, prose.Head(turn.Events[0].Text, limits.briefing))
	}
	endsBare := !questions[len(questions)-1].context.Empty()
	for i := range questions {
		q := &query{question: &questions[i], at: at, midTurn: midTurn, typed: typed, keys: make([]key, len(questions[i].terms))}
		q.summedUp = endsBare && i < len(questions)-1
		q.first = i == 0 && (at == 0 || midTurn)
		q.only = len(questions) == 1 && (len(turn.Prompts) == 1 || midTurn)
		for n, term := range q.terms {
			q.keys[n] = key{term, wordsIn(term), rarityOf(term, recent), typed.Count(term) == 1}
		}
		queries = append(queries, q)
	}
	return queries
}

// termsAround counts the terms of a prompt's questions, once for each, and of the text near them.
func termsAround(questions []question) *prose.TermSet {
	typed, text, read := new(prose.TermSet), questions[0].Event.Text, 0
	for i, q := range questions {
		start, next := q.Start, len(text)
		if !q.context.Empty() {
			start = q.context.Start
		}
		if i+1 < len(questions) {
			next = max(q.End, cmp.Or(questions[i+1].context.Start, questions[i+1].Start))
		}
		after := prose.Head(text[q.End:next], limits.briefing)
		addTerms(typed, prose.Tail(text[read:max(read, start)], limits.briefing))
		addTerms(typed, after)
		read = q.End + len(after)
		typed.Add(q.terms...)
	}
	return typed
}

func addTerms(set *prose.TermSet, text string) {
	for term := range prose.Terms(text) {
		set.Add(term)
	}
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
	const few, longest = 3, 2000 // bytes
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

// whole is what a share of the question's terms is taken of. It is more than
// all of them, so that the one term of "Which port?" counts for less than all of five.
func (q *query) whole(measure func(key) float64) float64 { return q.sum(measure) + 1 }

// share returns how much of the question's terms, by a measure, are found.
func (q *query) share(measure func(key) float64, found func(term string) bool) float64 {
	return q.sum(func(k key) float64 { return measure(k) * when(found(k.term)) }) / q.whole(measure)
}

// The measures of a term.
func byRarity(k key) float64 { return k.words * k.rarity }
func ifOwn(k key) float64    { return k.words * when(k.own) }

// others counts the terms of whatever else the reply has to deal with.
func (q *query) others() int { return q.typed.Len() - len(q.terms) }

// othersAmong counts those of them among some of the typed terms.
func (q *query) othersAmong(typed []string) (count int) {
	for _, term := range typed {
		if !has(q.terms, term) {
			count++
		}
	}
	return count
}

// othersOpening counts those of them that a message opens with.
func (q *query) othersOpening(m *message) int { return q.othersAmong(m.opening(q.typed)) }

// shareIn returns how much of the question's terms a folded text has, from 0 to 1.
func (q *question) shareIn(folded string) float64 {
	var wanted prose.TermSet
	wanted.Add(q.terms...)
	return wanted.Share(folded)
}
