package rules

import "math"

// This file is all of regex_v2's numbers. A place weighs the sum of its signals, each
// times its strength: 1 or 0 for most, and a measure for the rest.
//
// docs/answers.md says how the weights were set. After changing one, raise Version.

// signal is one thing that speaks for a place, or against it.
type signal struct {
	name     string
	weight   int
	strength func(*place) float64
}

// messageSignals are the same for every passage of a message.
var messageSignals = []signal{
	// Where it stands, and what follows it.

	// "Which port?" → "Port 3000.", and the assistant stops.
	{"closing", 70, func(p *place) float64 { return when(p.m.closing()) }},
	// "Are all exposed?" → "Only two are.", and a form follows.
	{"before_form", 100, func(p *place) float64 { return when(p.m.beforeForm) }},
	// The assistant had stopped, and a notification woke it.
	{"after_stop", -90, func(p *place) float64 { return when(p.m.stops > 0) }},
	// The twentieth message is more likely about the work than the second.
	{"distance", -20, func(p *place) float64 { return math.Log1p(float64(p.m.between)) }},
	// An earlier message already stated a good deal.
	{"already_said", -80, func(p *place) float64 { return when(!p.q.request) * amount(p.m.said) }},
	// The person typed something else, and the work went on.
	{"overtaken", -250, func(p *place) float64 { return when(p.m.overtaken && !p.m.closes) }},
	// "Can you add a test?" → a note on the work, which is then cut short.
	{"unfinished", -70, func(p *place) float64 { return when(p.m.cut && p.q.request) }},
	// "Which port?", Esc, "On staging." → the reply to that.
	{"next_prompt", -470, func(p *place) float64 { return when(p.m.route == amended) }},

	// Whether it is an answer, narration or a report.

	// How much it states, without its manners and announcements.
	{"substance", 130, func(p *place) float64 { return amount(p.m.size) }},
	// "The config comes first.", and a tool call follows: its one sentence may only announce that.
	{"narration", -140, func(p *place) float64 { return when(p.m.size == 0 && !p.m.closes) }},
	// "The port is not in the file. Let me check the environment."
	{"still_looking", -30, func(p *place) float64 { return when(p.m.looksOn && !p.m.closes) }},
	// "The tests are running; I'll report back."
	{"puts_off", -220, func(p *place) float64 { return when(p.m.putsOff) }},
	// "No, it is read once. Let me make it reload."
	{"prompt_verdict", 110, func(p *place) float64 { return when(p.m.verdict && p.m.said == 0) }},
	// "Can you add a test?" → "Added one for refunds."
	{"work_done", 340, func(p *place) float64 { return when(p.m.report && p.q.request) }},
	// "Fix the header. Are refunds exported?" → "I fixed the header."
	{"other_work", -900, func(p *place) float64 { return when(p.aboutOtherWork()) }},
	// "Where are orders stored?" → a message with "orders" and "stored" anywhere in it.
	{"shared_words", 200, func(p *place) float64 { return p.shared }},
}

// passageSignals tell a message's passages apart.
var passageSignals = []signal{
	// Where it stands.

	// The first question gets the first statement, unless it was typed into other work.
	{"opening", 50, func(p *place) float64 { return when(p.index == 0 && p.q.first && !p.q.midTurn) }},
	// More so where the prompt is only that question.
	{"sole_question", 40, func(p *place) float64 { return when(p.index == 0 && !p.q.crowded()) }},
	// The first statement is a sentence, and no title over the whole message.
	{"plain_opening", 130, func(p *place) float64 { return when(p.index == 0 && !p.title && !p.aside) }},
	// The tenth passage is less likely than the second.
	{"further_down", -90, func(p *place) float64 { return math.Log1p(float64(p.index)) }},
	// "Pushed." "---" "The cache is shared."
	{"after_rule", 60, func(p *place) float64 { return when(p.afterRule) }},
	// "Let me list them."   "Want me to add logging?"
	{"aside", -20, func(p *place) float64 { return when(p.aside) }},

	// Whether it has the shape that the question calls for.

	// "Why a map?" → "You're right, a slice would do."
	{"verdict", 170, func(p *place) float64 { return when(p.verdict) }},
	// "Is it cached?" → "No, never."
	{"yes_or_no", 160, func(p *place) float64 { return when(p.verdict && p.q.polar) }},
	// "Why is it slow?" → "Because each request reads the file."
	{"reason", 20, func(p *place) float64 { return when(p.cause && p.q.why) }},
	// "How long does it take?" → "About 40 seconds."
	{"figure", 140, func(p *place) float64 { return when(p.figure && p.q.amount) }},
	// "Which is better?" → "My recommendation: cookies."
	{"advice", 340, func(p *place) float64 { return when(p.advice && !p.q.request) }},
	// "To your question: never."
	{"label", 230, func(p *place) float64 { return when(p.label) }},

	// Whether it takes up the question's number or words.

	// "2. Is that safe?" → "2. Nothing else calls it."
	{"same_number", 300, func(p *place) float64 { return when(p.item != "" && p.item == p.q.item) }},
	// "Where are orders stored?" → "SQLite holds the orders."
	{"echo", 170, func(p *place) float64 { return when(p.index > 0) * p.echo().body }},
	// The same, where the reply has other things to deal with.
	{"echo_in_crowd", 220, func(p *place) float64 { return when(p.q.crowded()) * p.echo().body }},
	// "Orders are stored in SQLite."
	{"echo_in_lead", 130, func(p *place) float64 { return p.echo().lead }},
	// "## Orders"
	{"echo_in_title", 350, func(p *place) float64 { return when(p.title) * p.echo().lead }},
	// "**Where are orders stored?** In SQLite."   "As for orders: SQLite."
	{"restated", 150, func(p *place) float64 { return when(p.echo().lead > 0 && (p.title && p.asks || p.turning)) }},
}

// limits are sizes as prose.Size counts them, unless they say otherwise.
var limits = struct {
	floor, margin                  int
	reach, stops, terms            int
	plenty, briefing, note, remark int
	head, lead, clause             int
	readiness, praise, rhetorical  int
}{
	floor:  300, // the weight below which no place answers, but for a closing message
	margin: 50,  // how far an answer must outweigh the last message, to be told as overlooked

	reach: 6, // how many messages after a question are weighed, and how many notable ones after those
	stops: 3, // how often the assistant can stop and still come back to a question
	terms: 2, // how many a question needs, for their absence from a reply to mean anything

	plenty:   1000, // stating more than this adds nothing
	briefing: 400,  // a message so long is notable, and does not put the answer off
	note:     200,  // a message that may only say that a task was started
	remark:   100,  // a promise to answer later, or a prompt that adds to the one before

	head:   120, // how much of a passage tells its kind
	lead:   50,  // and how much tells its subject
	clause: 25,  // the least that states something before "let me"; the most that only says "continue"

	readiness:  70, // a sentence that is only "Now I have the full picture."
	praise:     45, // one that is only "That is a really good question."
	rhetorical: 12, // one that is only "Honestly?"
}

func when(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// amount grows ever more slowly with a size: 0.7 for a short sentence, 3 for plenty.
func amount(size int) float64 { return math.Log1p(float64(size) / float64(limits.lead)) }
