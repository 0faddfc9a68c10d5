package index

// A turn that is ranked high is read, to see where in it the words stand, and what of it to show.

import (
	"cmp"
	"slices"

	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
)

// turnText is a turn's messages, with the words of a query found in them.
type turnText struct {
	said     []record.Message
	hits     [][]prose.Hit // in each
	find     func(text string) []prose.Hit
	fullest  int     // the message with the most words near each other
	together float64 // and their weight
}

func (q *query) read(c *candidate) *turnText {
	if c.text != nil {
		return c.text
	}
	t := &turnText{}
	if session, n := splitKey(c.key); n == titleRow {
		s := &Session{}
		q.fail(s.columns().each(q.tx, func() {}, `sessions WHERE key = ?`, session))
		for _, first := range q.messages(rowKey(session, 0), 1) {
			t.said = []record.Message{{Place: first.Place, Role: Title, Text: titleOf(&s.Header)}}
		}
	} else {
		t.said = slices.DeleteFunc(q.messages(c.key, c.size), func(m record.Message) bool { return !searchable(&m) })
	}
	wanted := make([][]string, len(q.words))
	for i, w := range q.words {
		wanted[i] = w.stems
	}
	t.find = func(text string) []prose.Hit { return prose.FindWords(text, wanted) }
	for i, m := range t.said {
		t.hits = append(t.hits, t.find(m.Text))
		// Of equals the later is better: a turn's first messages say what it will do, and its last what it found.
		if near := q.weightNear(t.hits[i], int(Nearby)); near > t.together || near == t.together && (m.Spoken() || !t.said[t.fullest].Spoken()) {
			t.fullest, t.together = i, near
		}
	}
	c.text = t
	return t
}

// messages returns some of a session's, from a key on.
func (q *query) messages(first int64, count int) (said []record.Message) {
	var m record.Message
	q.fail(messageColumns(&m).each(q.tx, func() { said = append(said, m) }, `messages`+inRange, first, first+int64(count)-1))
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

// resultOf returns a turn as the ask or the passage that fits best, or nothing where its rows have gone since it was found.
func (q *query) resultOf(c *candidate, asMatch bool) Result {
	t := q.read(c)
	if asMatch {
		return Result{Match: q.bestAsk(c, t)}
	}
	if len(t.said) == 0 {
		return Result{}
	}
	return Result{Passage: &Passage{t.said[t.fullest], c.session, t.hits[t.fullest], t.find}}
}

// bestAsk returns the one of a turn's asks that has most of the words: in its question, its excerpt, and the rest of its answer.
func (q *query) bestAsk(c *candidate, t *turnText) (best *Ask) {
	session, first := splitKey(c.key)
	var asks []*Ask
	ask := Ask{Session: c.session}
	const ofTurn = `asks WHERE key BETWEEN ? AND ? AND asked_in BETWEEN ? AND ? ORDER BY key DESC`
	q.fail(append(askColumns(&ask.Ask), columns{{"key", &ask.key}, {"origin", &ask.origin}}...).each(q.tx, func() { asks = append(asks, new(ask)) },
		ofTurn, rowKey(session, 0), rowKey(session, lastRow), first, first+c.size-1))
	weightIn := func(text string) float64 { return q.weightNear(t.find(text), len(text)) }
	answers, most := map[int]float64{}, 0.0
	for _, a := range asks {
		if _, known := answers[a.At]; !known && a.At != a.In {
			for _, m := range q.messages(rowKey(session, a.At), 1) {
				answers[a.At] = weightIn(m.Text)
			}
		}
		fit := 2*weightIn(a.Context+" "+a.Question) + weightIn(a.Excerpt)/2
		if a.At != a.In {
			fit += answers[a.At]
		}
		answered := map[bool]int{true: 1}
		if best == nil || cmp.Or(cmp.Compare(fit, most), answered[a.Status == rules.Answered]-answered[best.Status == rules.Answered]) > 0 {
			best, most = a, fit
		}
	}
	return best
}
