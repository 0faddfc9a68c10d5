package rules

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
)

// query is a question, with the shape of answer that it calls for.
type query struct {
	*question
	at      int // the position of its event in its turn
	midTurn bool
	polar   bool // a yes or a no
	why     bool // a reason
	amount  bool // a number

	// business returns the terms of all that the reply has to deal with, this question among it.
	business func() *prose.TermSet
}

func queryOf(q *question) *query {
	folded := lang.Fold(q.Text())
	opening := prose.Unprefixed(folded)
	for lang.Connectives.Opens(opening) {
		opening = strings.TrimLeft(opening[lang.Connectives.Opening(opening):], clauseMarks)
	}
	return &query{
		question: q,
		polar:    lang.Auxiliaries.Opens(opening) || lang.Tags.In(folded),
		why:      lang.Whys.In(folded),
		amount:   lang.Amounts.In(folded),
	}
}

// crowded reports whether the reply has more to deal with than this question.
func (q *query) crowded() bool { return !q.alone || !q.only || q.midTurn }

// shareIn returns how much of the question's terms a folded text has, from 0 to 1.
func (q *question) shareIn(folded string) float64 {
	var wanted prose.TermSet
	wanted.Add(q.terms...)
	return wanted.Share(folded)
}

// place is a passage of a message, as a possible answer to a question.
type place struct {
	q *query
	m *candidate
	*passage
	index  int     // of the passage
	shared float64 // how much of the question's terms the whole message has, below 1
	echoes []echo  // by passage
	weight int
}

// echo is how much a passage takes up a question's terms: anywhere, and in its first words.
// A term counts for less the more passages use it, and the more terms the question has.
type echo struct{ body, lead float64 }

func (p *place) echo() echo { return p.echoes[p.index] }

// enter moves the place to a message's first passage.
func (p *place) enter(m *candidate) {
	*p = place{q: p.q, m: m, passage: &m.passages[0], echoes: make([]echo, len(m.passages))}
	terms := len(p.q.terms) + 1
	worth := func(users passageSet) float64 {
		return 1 / math.Sqrt(float64(terms)) / float64(bits.OnesCount64(users))
	}
	for _, term := range p.q.terms {
		holding, leading := m.holding[term], m.leading[term]
		if holding != 0 {
			p.shared += 1 / float64(terms)
		}
		for rest := holding; rest != 0; rest &= rest - 1 {
			p.echoes[bits.TrailingZeros64(rest)].body += worth(holding)
		}
		for rest := leading; rest != 0; rest &= rest - 1 {
			p.echoes[bits.TrailingZeros64(rest)].lead += worth(leading)
		}
	}
}

func (p *place) moveTo(index int) { p.index, p.passage = index, &p.m.passages[index] }

// plainItem reports whether the passage is an item of a list with nothing to say for it. Most passages are.
func (p *place) plainItem() bool {
	return !p.paragraph && !p.title && !p.verdict && p.item == "" && p.echo() == echo{}
}

// weigh sums signals. Each term is rounded to a whole number, so that every processor gives the same sum.
func (p *place) weigh(signals []signal) (sum int) {
	for i := range signals {
		if strength := signals[i].strength(p); strength != 0 {
			sum += int(math.Round(float64(signals[i].weight) * strength))
		}
	}
	return sum
}

// best returns the place that weighs most, or nil where none reaches the floor. The earlier wins a tie.
func (q *query) best(candidates []candidate) *place {
	mentioned := slices.ContainsFunc(candidates, func(c candidate) bool { return c.mentions(q.terms) })
	p, top := place{q: q}, place{weight: math.MinInt}
	for i := range candidates {
		p.enter(&candidates[i])
		ofMessage := p.weigh(messageSignals)
		// What the assistant stops on is its answer, however slight, unless the question was plainly left out.
		floorless := p.m.closing() && p.m.route != amended && (mentioned || !p.aboutOtherWork())
		for index := range p.m.passages {
			p.moveTo(index)
			if p.plainItem() {
				continue
			}
			p.weight = ofMessage + p.weigh(passageSignals)
			if p.weight > top.weight && (p.weight >= limits.floor || floorless) {
				top = p
			}
		}
	}
	if top.m == nil {
		return nil
	}
	return &top
}

// aboutOtherWork reports whether a closing message plainly passes the question by: it has none of its
// terms, gives no verdict, and is about something else that was typed. An answer can use other words
// altogether, so a short message must be all about that, and a long one must open on it.
//
//	"Fix the header spacing. Where are orders stored?"
//	yes  "I fixed the header. Its margin was doubled."   "The header lines up now."
//	no   "The header lines up now. In SQLite."
func (p *place) aboutOtherWork() bool {
	q, m, text := p.q, p.m, p.m.stated.In(p.m.folded)
	if p.shared > 0 || q.request || len(q.terms) < limits.terms || !m.closes {
		return false
	}
	if slices.ContainsFunc(m.passages, func(p passage) bool { return p.verdict || p.label }) {
		return false
	}
	opening := q.businessIn(prose.FirstSentence(text, prose.Careful))
	if opening > 0 && m.report || opening >= limits.terms && q.only {
		return true
	}
	if len(text) > limits.briefing {
		return false
	}
	for sentence := range prose.Sentences(text, prose.Careful) {
		if q.businessIn(sentence.In(text)) == 0 {
			return false
		}
	}
	return true
}

// businessIn counts the terms that a sentence shares with all that the reply has to deal with.
func (q *query) businessIn(sentence string) int {
	return len(slices.Compact(slices.Sorted(q.business().In(sentence))))
}

// quote returns the answer at a place: from where it starts, to where the message turns to something else.
func (p *place) quote() Quote {
	q := Quote{p.m.Event, prose.Span{Start: p.firstSentence(), End: p.m.stated.End}}
	for _, next := range p.m.passages[p.index+1:] {
		nextItem := next.item != "" && p.item != "" && p.item == p.q.item
		nextSubject := (next.heading || next.turning && next.paragraph) && next.start-q.Start >= limits.note
		if nextItem || nextSubject {
			q.End = next.start
			break
		}
	}
	q.End = q.Start + len(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(q.Text()), "\n---")))
	return q
}

// firstSentence returns where in its passage an answer starts. One line can answer several questions.
//
//	"What is the tax? Where are orders kept?"   "Tax is 20%. [Orders are in SQLite.]"
func (p *place) firstSentence() int {
	line, _, _ := strings.Cut(p.m.folded[p.start:p.m.stated.End], "\n")
	if p.q.first || p.title || p.verdict || p.label || p.item != "" {
		return p.start
	}
	for sentence := range prose.Sentences(prose.Head(line, limits.plenty), prose.Careful) {
		if p.q.shareIn(sentence.In(line)) >= limits.echoes {
			return p.start + sentence.Start
		}
	}
	return p.start
}
