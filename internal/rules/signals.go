package rules

import (
	"math"
	"slices"
	"strings"
)

// signal is one thing that speaks for a place, or against it. Its strength is 1 or 0 for most, and a
// measure for the rest. Its weight is in weights.go; docs/answers.md says how to add one.
type signal struct {
	name     string
	strength func(*place) float64
}

// messageSignals choose the message.
var messageSignals = []signal{
	// How much it states, without its manners and announcements.
	{"substance", func(p *place) float64 { return amount(p.m.substance(p.q)) }},
	// An earlier message already stated a good deal.
	{"already_said", func(p *place) float64 { return when(!p.q.request) * amount(p.m.said) }},
	// "Where are orders stored?" → a message with "orders" and "stored" anywhere in it.
	{"shared_words", func(p *place) float64 { return p.q.share(byRarity, p.m.has) }},
	// The same → a message with a paragraph that opens "Orders are stored…".
	{"takes_it_up", (*place).bestLead},
	// "Is it cached?" → "No, never.", before anything else was stated.
	{"verdict_first", func(p *place) float64 { return when(p.m.verdict && p.m.said == 0) }},
	// The same → "I traced one request." "No, never."
	{"has_verdict", func(p *place) float64 { return when(p.m.hasVerdict()) }},
	// "Can you add a test?" → "Added one for refunds.", and the assistant stops.
	{"work_done", func(p *place) float64 { return when(p.m.report && p.m.closes && p.q.request) }},
	// "The port is not in the file. Let me check the environment."
	{"still_looking", func(p *place) float64 { return when(p.m.looksOn) }},
	// The person typed something else, and the work went on.
	{"overtaken", func(p *place) float64 { return when(p.m.overtaken && !p.m.closes) }},
	// "Which port?", Esc, "On staging." → the reply to that.
	{"later_turn", func(p *place) float64 { return when(p.m.route != sameTurn) }},
}

// skipSignals weigh "no answer" against the message that was chosen.
var skipSignals = []signal{
	// Most questions are answered.
	{"skipped", func(*place) float64 { return 1 }},
	// The more words a question has that the rest of the prompt lacks, the more a reply would take up.
	{"words_asked", func(p *place) float64 { return math.Log1p(p.q.sum(ifOwn)) }},
	// "Is that safe?" can be answered in none of its words.
	{"few_words", func(p *place) float64 { return when(p.q.sum(ifOwn) < 2.5) }},
	// "Are refunds exported?" → a turn with "refunds" in any of its messages.
	{"words_taken_up", func(p *place) float64 { return math.Log1p(p.takenUp()) }},
	// The same → "Refunds are…"
	{"opens_on_it", func(p *place) float64 {
		return p.q.share(ifOwn, func(term string) bool { return has(p.m.opening(p.q.typed), term) })
	}},
	// "Fix the header. Are refunds exported?" → "The header lines up now…"
	{"opens_on_other_work", func(p *place) float64 { return float64(p.q.othersOpening(p.m.message)) / float64(p.q.others()+1) }},
	// The more work comes between a question and the reply, the likelier it is forgotten. A request is that work.
	{"work_between", func(p *place) float64 { return when(!p.q.request) * math.Log(float64(p.m.at-p.q.at)) }},
}

// passageSignals choose the passage, within that message.
var passageSignals = []signal{
	// Where it stands.

	// The first question gets the first statement, unless it was typed into other work.
	{"opening", func(p *place) float64 { return when(p.index == 0 && p.q.first && !p.q.midTurn) }},
	// The tenth passage is less likely than the second.
	{"further_down", func(p *place) float64 { return depths[p.index] }},
	// That matters less for "## The fix".
	{"title_further_down", func(p *place) float64 { return when(p.title) * depths[p.index] }},
	// "Pushed." "---" "The cache is shared."
	{"after_rule", func(p *place) float64 { return when(p.afterRule) }},

	// What kind it is.

	// "The limit is **ten a minute**."
	{"stressed", func(p *place) float64 { return when(p.stressed) }},
	// "Let me list them."   "Want me to add logging?"
	{"aside", func(p *place) float64 { return when(p.aside) }},
	// "Run this:", and then code or a table.
	{"leads_into_block", func(p *place) float64 { return when(p.block) }},
	// An item of a list with none of the question's words.
	{"plain_item", func(p *place) float64 {
		return when(!p.paragraph && !p.title && !p.echo().some)
	}},
	// "Is it cached?" → "No, never."
	{"verdict", func(p *place) float64 { return when(p.verdict) }},
	// The same, where there is no other question that it could be for.
	{"sole_verdict", func(p *place) float64 { return when(p.verdict && p.q.only) }},
	// "Which is better?" → "My recommendation: cookies."
	{"advice", func(p *place) float64 { return when(p.advises) }},
	// "Pushed." "To your question: never."
	{"label", func(p *place) float64 { return when(p.index > 0 && p.labelled) }},

	// Whether it takes up the question's words.

	// "Push it. Where are orders stored?" → "SQLite holds the orders.", in words that the rest of the prompt lacks.
	{"own_words", func(p *place) float64 { return when(p.q.others() > 0) * p.echo().own }},
	// The same, and no passage before it has them.
	{"words_first_used", func(p *place) float64 { return p.echo().first }},
	// The same → "In two places." "SQLite has the new orders.", where the first is so short that an excerpt shows both.
	{"leads_into_words", (*place).wordsAhead},
	// The same → "## Orders"
	{"words_in_title", func(p *place) float64 { return when(p.title) * p.echo().lead }},
}

// bestLead is the most that any passage of the message takes up the question in its first words.
func (p *place) bestLead() (most float64) {
	for _, e := range p.echoes {
		most = max(most, e.lead)
	}
	return most
}

// wordsAhead is the next passage's share of the terms that only the question has, where this one is short.
func (p *place) wordsAhead() float64 {
	next := p.index + 1
	if next == len(p.echoes) || p.m.passages[next].start-p.start > limits.leadIn {
		return 0
	}
	return p.echoes[next].own
}

// mentioned reports whether any message that was read for the question has it anywhere: narration,
// code and a name such as "retryLimit" all show that the assistant did not overlook it.
func (p *place) mentioned(term string) bool {
	const shortest, longest = 4, 16_000 // bytes: of a term that is sought within words, and of a text
	return slices.ContainsFunc(p.q.reached, func(m *message) bool {
		return m.has(term) || len(term) >= shortest && strings.Contains(m.folded[:min(len(m.folded), longest)], term)
	})
}

// takenUp sums the terms that only the question has, and that were mentioned.
func (p *place) takenUp() float64 {
	return p.q.sum(func(k key) float64 { return byRarity(k) * when(k.own && p.mentioned(k.term)) })
}

func when(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// amount grows ever more slowly with a size: 0.7 for a short sentence, 3 for plenty.
func amount(size int) float64 { return math.Log1p(float64(size) / float64(limits.sentence)) }

// depths grow ever more slowly with a passage's index. A logarithm for each question and passage would be slow.
var depths = func() (each [mostPassages]float64) {
	for i := range each {
		each[i] = math.Log1p(float64(i))
	}
	return each
}()
