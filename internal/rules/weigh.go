package rules

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"archie/internal/lang"
)

// An option weighs the sum of its signals, each times its strength. Among rivals, its chance is
// in proportion to e to the power of that weight, which is in hundredths: an option that is
// 110 heavier than another is three times as likely. Three choices are made so, in order:
// which message, whether that passes the question over, and which of its passages.

// Model is every number that cmd/fit sets.
type Model struct {
	Weights map[string]int // by signal
	Sure    float64        // the chance of being right, below which an answer is unsure
	LeftOut float64        // the chance of a skip, above which there is no answer
}

// ranker is a Model with its weights in the order of their signals.
type ranker struct {
	*Model
	message, skip, passage []float64
}

var fittedRanker = fitted.ranker()

func (model *Model) ranker() *ranker {
	weightsOf := func(signals []signal) (weights []float64) {
		for _, s := range signals {
			weights = append(weights, float64(model.Weights[s.name]))
		}
		return weights
	}
	return &ranker{model, weightsOf(messageSignals), weightsOf(skipSignals), weightsOf(passageSignals)}
}

// place is a passage of a message, as a possible answer to a question.
type place struct {
	q *query
	m *candidate
	*passage
	index  int    // of the passage
	echoes []echo // by passage
}

// echo is how much a passage takes up a question's terms.
type echo struct {
	some  bool    // it has one at all
	own   float64 // its share of those that the rest of the prompt lacks
	first float64 // its share, by rarity, of those that no passage before it has
	lead  float64 // those in its first words; each counts for less the more passages open with it
}

// placesIn returns the first passage of each candidate.
func placesIn(candidates []candidate, q *query) []place {
	places := make([]place, len(candidates))
	for i := range candidates {
		m := &candidates[i]
		places[i] = place{q: q, m: m, passage: &m.passages[0], echoes: m.echoesOf(q)}
	}
	return places
}

func (o *outline) echoesOf(q *query) []echo {
	echoes := make([]echo, len(o.passages))
	allOwn, allRare, scale := q.whole(ifOwn), q.whole(byRarity), math.Sqrt(float64(len(q.keys)+1))
	for _, k := range q.keys {
		holding, leading := o.holding[k.term], o.leading[k.term]
		if holding != 0 {
			echoes[bits.TrailingZeros64(holding)].first += byRarity(k) / allRare
		}
		for rest := holding; rest != 0; rest &= rest - 1 {
			e := &echoes[bits.TrailingZeros64(rest)]
			e.some, e.own = true, e.own+ifOwn(k)/allOwn
		}
		for rest := leading; rest != 0; rest &= rest - 1 {
			echoes[bits.TrailingZeros64(rest)].lead += 1 / scale / float64(bits.OnesCount64(leading))
		}
	}
	return echoes
}

func (p *place) echo() *echo { return &p.echoes[p.index] }

func (p *place) moveTo(index int) { p.index, p.passage = index, &p.m.passages[index] }

// weigh sums signals. Each term is rounded to a whole number, so that every processor gives the same sum.
func (p *place) weigh(signals []signal, weights []float64) (sum int) {
	for i, s := range signals {
		if strength := s.strength(p); strength != 0 {
			sum += int(math.RoundToEven(weights[i] * strength))
		}
	}
	return sum
}

// chances turns the weights of rivals into chances that add up to 1.
func chances(weights ...int) []float64 {
	each, most, total := make([]float64, len(weights)), slices.Max(weights), 0.0
	for i, weight := range weights {
		each[i] = math.Exp(float64(weight-most) / 100)
		total += each[i]
	}
	for i := range each {
		each[i] /= total
	}
	return each
}

// Odds say how close a call was.
type Odds struct {
	Best     float64 // the chance of the likeliest message, among the messages
	NoAnswer float64 // the chance that the reply passed the question over
}

// Right returns the chance that the likeliest message answers the question.
func (o Odds) Right() float64 { return o.Best * (1 - o.NoAnswer) }

// judgement is what the weights make of a question's candidates.
type judgement struct {
	Odds
	best     *place // nil where there is no candidate
	runnerUp *place // the second message, where that is likelier than no answer
}

// judge chooses among places. The earlier wins a tie.
func (r *ranker) judge(places []place) (j judgement) {
	if len(places) == 0 {
		return j
	}
	weights := make([]int, len(places))
	for i := range places {
		places[i].moveTo(0)
		weights[i] = places[i].weigh(messageSignals, r.message)
	}
	each := chances(weights...)
	first := slices.Index(each, slices.Max(each))
	j.best = &places[first]
	if j.best.maySkip() {
		j.NoAnswer = chances(j.best.weigh(skipSignals, r.skip), 0)[0]
	}
	j.Best, each[first] = each[first], 0
	if second := slices.Max(each); second*(1-j.NoAnswer) > j.NoAnswer {
		j.runnerUp = &places[slices.Index(each, second)]
	}
	return j
}

// maySkip reports whether a reply could have passed the question over: it was finished, had
// something else to be about, and has no "Yes" or "To your question" that can only be for this one.
func (p *place) maySkip() bool {
	outright := func(p passage) bool {
		return p.labelled || p.verdict && lang.Verdicts.Opens(strings.TrimLeft(p.lead, "*_"))
	}
	if p.m.cut || p.m.route != sameTurn || p.q.others() == 0 {
		return false
	}
	return !p.q.only || !slices.ContainsFunc(p.m.passages, outright)
}

// settle moves a place to the heaviest passage of its message. The earlier wins a tie.
// A reply that goes by the person's own numbers needs no weighing: "2. Is that safe?" → "1. …" "2. Nothing else calls it."
func (r *ranker) settle(p *place) {
	if same, first := p.m.numbered(p.q.item), p.m.numbered("1"); same >= 0 && (first == 0 || first == 1) {
		p.moveTo(same)
		return
	}
	best, most := 0, math.MinInt
	for index := range p.m.passages {
		p.moveTo(index)
		if weight := p.weigh(passageSignals, r.passage); weight > most {
			best, most = index, weight
		}
	}
	p.moveTo(best)
}
