package index

// A turn that is to be shown is read, to see where in it the words stand.

import (
	"cmp"
	"slices"

	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
)

// passageOf returns the message of a turn that has the most words near each other, or nil where its rows have gone since it was found.
func (q *query) passageOf(c *candidate) (best *Passage) {
	const nearby = 400 // bytes, or about 60 words
	most := 0.0
	for _, m := range q.said(c) {
		// Of equals, words are better than a tool's action, and then the later: a turn's last messages say what it found.
		near := q.weightNear(q.find(m.Text), nearby)
		if best == nil || cmp.Or(cmp.Compare(most, near), trueFirst(m.Spoken(), best.Spoken())) <= 0 {
			best, most = &Passage{m, c.session, q.find}, near
		}
	}
	return best
}

// said returns the messages by which a turn is found. A title is one, at the place of its session's first.
func (q *query) said(c *candidate) (said []record.Message) {
	session, n := splitKey(c.key)
	if n != titleRow {
		return slices.DeleteFunc(q.messages(c.key, c.size), func(m record.Message) bool { return !searchable(&m) })
	}
	s := &Session{}
	q.read(s.columns(), func() {}, `sessions WHERE key = ?`, session)
	for _, first := range q.messages(rowKey(session, 0), 1) {
		said = append(said, record.Message{Place: first.Place, Role: Title, Text: titleOf(&s.Header)})
	}
	return said
}

// find returns where a text has the query's words.
func (q *query) find(text string) []prose.Hit {
	wanted := make([][]string, len(q.words))
	for i, w := range q.words {
		wanted[i] = w.stems
	}
	return prose.FindWords(text, wanted)
}

// messages returns some of a session's, from a key on.
func (q *query) messages(first int64, count int) (said []record.Message) {
	var m record.Message
	q.read(messageColumns(&m), func() { said = append(said, m) }, `messages`+inRange, first, first+int64(count)-1)
	return said
}

// weightNear returns the greatest weight of different words that stand within some bytes of each other.
func (q *query) weightNear(hits []prose.Hit, reach int) (best float64) {
	inReach, first := make([]int, len(q.words)), 0
	for _, hit := range hits {
		inReach[hit.Which]++
		for ; hit.Start-hits[first].Start > reach; first++ {
			inReach[hits[first].Which]--
		}
		weight := 0.0
		for which, count := range inReach {
			if count > 0 {
				weight += q.words[which].weight
			}
		}
		best = max(best, weight)
	}
	return best
}

// bestAsk returns the one of a turn's asks that has most of the words: in its question, its excerpt, and the rest of its answer.
func (q *query) bestAsk(c *candidate) (best *Ask) {
	session, first := splitKey(c.key)
	var asks []*Ask
	ask := Ask{Session: c.session}
	const ofTurn = `asks WHERE key BETWEEN ? AND ? AND asked_in BETWEEN ? AND ? ORDER BY key DESC`
	q.read(append(askColumns(&ask.Ask), ask.keyColumns()...), func() { asks = append(asks, new(ask)) },
		ofTurn, rowKey(session, 0), rowKey(session, lastRow), first, first+c.size-1)
	weightIn := func(text string) float64 { return q.weightNear(q.find(text), len(text)) }
	answers, most := map[int]float64{}, 0.0
	for _, a := range asks {
		fit := 4*weightIn(a.Context+" "+a.Question) + weightIn(a.Excerpt)/2
		if a.At != a.In {
			if _, known := answers[a.At]; !known {
				for _, m := range q.messages(rowKey(session, a.At), 1) {
					answers[a.At] = weightIn(m.Text)
				}
			}
			fit += answers[a.At]
		}
		if best == nil || cmp.Or(cmp.Compare(most, fit), trueFirst(a.Status == rules.Answered, best.Status == rules.Answered)) < 0 {
			best, most = a, fit
		}
	}
	return best
}
