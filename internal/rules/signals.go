package rules

import (
	"math"
	"strings"

	"archie/internal/lang"
)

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
	{"closing", 40, func(p *place) float64 { return when(p.m.closing()) }},
	// "Are all exposed?" → "Only two are.", and a form follows.
	{"before_form", 40, func(p *place) float64 { return when(p.m.beforeForm) }},
	// "Which port?" → "3000.", a notification, and "Yes, the tests pass.", with none of the question's words.
	{"new_subject", -420, func(p *place) float64 { return when(p.m.stops > 0 && p.m.woken && p.shared == 0) }},
	// The twentieth message is more likely about the work than the second.
	{"distance", -20, func(p *place) float64 { return math.Log1p(float64(p.m.between)) }},
	// An earlier message already stated a good deal.
	{"already_said", -80, func(p *place) float64 { return when(!p.q.request) * amount(p.m.said) }},
	// The person typed something else, and the work went on.
	{"overtaken", -490, func(p *place) float64 { return when(p.m.overtaken && !p.m.closes) }},
	// "Can you add a test?" → a note on the work, which is then cut short.
	{"unfinished", -270, func(p *place) float64 { return when(p.m.cut && p.q.request) }},
	// "Which port?", Esc, "On staging." → the reply to that.
	{"next_prompt", -540, func(p *place) float64 { return when(p.m.route == amended) }},

	// Whether it is an answer, narration or a report.

	// How much it states, without its manners and announcements.
	{"substance", 160, func(p *place) float64 { return amount(p.m.size) }},
	// "The config comes first.", and a tool call follows: its one sentence may only announce that.
	{"narration", -240, func(p *place) float64 { return when(p.m.size == 0 && !p.m.closes) }},
	// "The port is not in the file. Let me check the environment."
	{"still_looking", -180, func(p *place) float64 { return when(p.m.looksOn && !p.m.closes) }},
	// "The tests are running; I'll report back."
	{"puts_off", -430, func(p *place) float64 { return when(p.m.putsOff) }},
	// "No, it is read once. Let me make it reload."
	{"prompt_verdict", 110, func(p *place) float64 { return when(p.m.verdict && p.m.said == 0) }},
	// "Can you add a test?" → "Added one for refunds.", and the assistant stops.
	{"work_done", 390, func(p *place) float64 { return when(p.m.report && p.m.closes && p.q.request) }},
	// "Fix the header. Are refunds exported?" → "I fixed the header."
	{"other_work", -630, func(p *place) float64 { return when(p.aboutOtherWork()) }},
	// "Where are orders stored?" → a message with "orders" and "stored" anywhere in it.
	{"shared_words", 200, func(p *place) float64 { return p.shared }},
}

// passageSignals tell a message's passages apart.
var passageSignals = []signal{
	// Where it stands.

	// The first question gets the first statement, unless it was typed into other work.
	{"opening", 50, func(p *place) float64 { return when(p.index == 0 && p.q.first && !p.q.midTurn) }},
	// The first statement is a sentence, and no title over the whole message.
	{"plain_opening", 170, func(p *place) float64 { return when(p.index == 0 && !p.title && !p.aside) }},
	// The tenth passage is less likely than the second.
	{"further_down", -100, func(p *place) float64 { return math.Log1p(float64(p.index)) }},
	// "Pushed." "---" "The cache is shared."
	{"after_rule", 200, func(p *place) float64 { return when(p.afterRule) }},
	// "## The fix"
	{"heading", 120, func(p *place) float64 { return when(p.heading) }},
	// "The limit is **ten a minute**."
	{"stressed", 210, func(p *place) float64 { return when(p.stressed) }},
	// "Let me list them."   "Want me to add logging?"
	{"aside", -110, func(p *place) float64 { return when(p.aside) }},

	// Whether it has the shape that the question calls for.

	// "Why a map?" → "You're right, a slice would do." Far down a reply to several questions, it may be another's.
	{"verdict", 250, func(p *place) float64 { return when(p.verdict && (p.q.only || p.index <= 1 || p.echo().lead > 0)) }},
	// "Is it cached?" → "No, never."
	{"yes_or_no", 230, func(p *place) float64 { return when(p.verdict && p.q.polar) }},
	// "Why is it slow?" → "Because each request reads the file."
	{"reason", 50, func(p *place) float64 { return when(p.q.why && lang.Causes.In(p.head)) }},
	// "How long does it take?" → "About 40 seconds."
	{"figure", 130, func(p *place) float64 { return when(p.q.amount && strings.ContainsAny(p.head, "0123456789")) }},
	// "Which is better?" → "My recommendation: cookies."
	{"advice", 350, func(p *place) float64 { return when(p.advice && (p.q.opinion || !p.q.request)) }},
	// "To your question: never."
	{"label", 260, func(p *place) float64 { return when(p.label) }},

	// Whether it takes up the question's number or words.

	// "2. Is that safe?" → "2. Nothing else calls it."
	{"same_number", 310, func(p *place) float64 { return when(p.item != "" && p.item == p.q.item) }},
	// "Where are orders stored?" → "SQLite holds the orders."
	{"echo", 160, func(p *place) float64 { return when(p.index > 0) * p.echo().body }},
	// The same, where the reply has other things to deal with.
	{"echo_in_crowd", 370, func(p *place) float64 { return when(p.q.crowded()) * p.echo().body }},
	// "Orders are stored in SQLite."
	{"echo_in_lead", 80, func(p *place) float64 { return p.echo().lead }},
	// "## Orders"
	{"echo_in_title", 500, func(p *place) float64 { return when(p.title) * p.echo().lead }},
	// "**Where are orders stored?** In SQLite."   "As for orders: SQLite."
	{"restated", 190, func(p *place) float64 { return when(p.echo().lead > 0 && (p.title && p.asks || p.turning)) }},
}

// limits are sizes as prose.Size counts them, unless they say otherwise.
var limits = struct {
	floor, margin                  int
	reach, stops, terms            int
	plenty, briefing, note, remark int
	sentence, head, lead, clause   int
	readiness, praise, rhetorical  int
	echoes, repeats                float64
}{
	floor:  150, // the weight below which no place answers, but for a closing message
	margin: 50,  // how far an answer must outweigh the last message, to be told as overlooked

	reach: 6, // how many messages after a question are weighed, and how many notable ones after those
	stops: 3, // how often the assistant can stop and still come back to a question
	terms: 2, // how many a question needs, for their absence from a reply to mean anything

	plenty:   1000, // stating more than this adds nothing
	briefing: 400,  // a message so long is notable, and does not put the answer off
	note:     200,  // a message that may only say that a task was started
	remark:   100,  // a promise to answer later, or a prompt that adds to the one before

	sentence: 50,  // a short statement: the unit of amount
	head:     120, // how much of a passage tells its kind
	lead:     50,  // and how much tells its subject
	clause:   25,  // the least that states something before "let me"; the most that only says "continue"

	readiness:  70, // a sentence that is only "Now I have the full picture."
	praise:     45, // one that is only "That is a really good question."
	rhetorical: 12, // one that is only "Honestly?"

	echoes:  0.5,  // the share of a question's terms with which a sentence takes it up
	repeats: 0.66, // and with which a text says the same again
}

func when(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// amount grows ever more slowly with a size: 0.7 for a short sentence, 3 for plenty.
func amount(size int) float64 { return math.Log1p(float64(size) / float64(limits.sentence)) }
