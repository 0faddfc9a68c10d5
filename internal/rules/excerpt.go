package rules

import (
	"math"
	"sort"
)

// excerpt quotes a message from where it starts to answer a question: its first
// statement, past "Good question.", unless a later passage is the question's own.
func (m *message) excerpt(q *question) Quote {
	start, o := m.says().start, m.outlined()
	if len(o.passages) < 2 {
		return from(m.Event, start)
	}
	opening := max(0, sort.Search(len(o.passages), func(i int) bool { return o.passages[i].start > start })-1)
	return from(m.Event, max(start, o.passages[o.answering(q, opening)].start))
}

// answering returns the passage that answers a question, by the first test that holds:
//
//	its number      "2. Is it cached?"      "1. Done.  [2. No, never.]"
//	a verdict       "Is it cached?"         "I traced it.  [No, never.]"
//	its name        "Is it cached?"         "Pushed.  [To your question: no.]"
//	advice          "Which is better?"      "A is… B is…  [My recommendation: A.]"
//	its own words   "And the orders?"       "Tax is 20%.  [Orders are in SQLite.]"
func (o *outline) answering(q *question, opening int) int {
	const near = 2 // passages after the opening
	if at, ok := o.numbered[q.item]; ok && o.numbered["1"] <= opening+near {
		return at
	}
	if at := o.verdict; at >= 0 && (q.only && at <= opening+near || q.first && at == opening) {
		return at
	}
	if o.named >= 0 && q.only {
		return o.named
	}
	if o.advice >= 0 && q.opinion {
		return o.advice
	}
	return o.echoing(q, opening)
}

// echoing returns the passage that uses most of a question's words, where it is
// clearly ahead of the opening. A word counts for more the fewer passages use it.
func (o *outline) echoing(q *question, opening int) int {
	const widespread = 16 // passages; beyond them a word tells nothing
	echo := map[int]float64{}
	for _, term := range q.terms {
		holding, leading := o.holding[term], o.leading[term]
		for _, at := range holding[:min(len(holding), widespread)] {
			if o.passages[at].weight > 0 {
				echo[at] += inBody / float64(len(holding))
			}
		}
		for _, at := range leading[:min(len(leading), widespread)] {
			echo[at] += o.passages[at].weight / float64(len(leading))
		}
	}
	// The more words a question has, the more of them any passage uses by chance.
	const usualTerms = 5
	best, most := opening, q.headStart(echo[opening])*math.Sqrt(float64(len(q.terms)+1)/usualTerms)
	for at, score := range echo {
		if at > opening && (score > most || score == most && at < best) {
			best, most = at, score
		}
	}
	return best
}

// headStart is what a later passage has to beat. A reply opens with its answer
// to a prompt that is only a question, and seldom with that to a second one.
func (q *question) headStart(opening float64) float64 {
	switch {
	case !q.first:
		return opening/2 + 1
	case q.only && q.alone:
		return opening + 4
	}
	return opening + 3
}
