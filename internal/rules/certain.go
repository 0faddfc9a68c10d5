package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
)

// Weights are for what is a matter of degree. These cases are not, and real sessions have
// too few of them to fit a weight to. Each takes a message out before the rest are weighed.

// sift returns the candidates that could be an answer.
func sift(candidates []candidate, q *query) []candidate {
	// Where a turn ends on a bare "Done.", one sentence on the way is all the answer that there is.
	bareEnd := slices.ContainsFunc(candidates, func(c candidate) bool { return c.onlySaysDone(q) && c.size < limits.sentence })
	terseEnd := slices.ContainsFunc(candidates, func(c candidate) bool { return c.mayOnlySayDone(q) })
	kept := candidates[:0]
	stated, takenUp := false, false // one that was kept states something; and in the question's words
	for i, c := range candidates {
		needed := bareEnd || terseEnd && c.shareOf(q) > 0
		lone := needed && c.size == 0 && !c.looksOn && q.othersOpening(c.message) == 0
		c.guessed = lone && !bareEnd && !c.verdict
		answeredNext := func() bool { return i+1 < len(candidates) && candidates[i+1].followsOn(q) }
		switch {
		case len(c.passages) == 0, c.putsOff, c.narrates(q) && !lone, c.changesSubject(q):
		case c.beforeForm && c.handsBack(q.question):
		case stated && c.onlySaysDone(q):
		case c.onOtherWork(q) && (takenUp || answeredNext()):
		default:
			kept = append(kept, c)
			if c.verdict || lone || c.size > 0 && !c.looksOn {
				stated, takenUp = true, takenUp || c.shareOf(q) > 0
			}
		}
	}
	return kept
}

// narrates reports whether a message only accompanies the tool call that follows it. With one sentence and
// nothing but the question to deal with, it does. So does a short one in a turn that was then cut short,
// if it is still looking, or gives no reason where one was asked for.
//
//	"Why is the build slow?"
//	yes  "Timing the build."   "It has five loaders. I'll time each.", and Esc
//	no   "No cache is set, so the build is slow. Let me add one.", and Esc
func (c *candidate) narrates(q *query) bool {
	switch {
	case c.closes, c.verdict:
		return false
	case c.beforeForm:
		return c.cut && c.size < limits.clause
	case c.size == 0:
		return c.cut || !q.crowded()
	case !c.cut:
		return false
	case c.looksOn, q.request:
		return c.size < limits.finding
	case lang.Whys.In(q.folded) && !lang.Causes.In(c.folded):
		return c.size < limits.remark
	}
	return c.size < limits.aside && c.shareOf(q) < limits.echoes
}

// changesSubject reports whether a message replies to something else, in none of the question's words.
//
//	"Which port?" → "3000.", a notification, and "The tests pass."
//	"Which port?", Esc, "Migrate the orders." → "They are migrated."
func (c *candidate) changesSubject(q *query) bool {
	return (c.route == amended || c.stops > 0 && c.woken) && c.shareOf(q) == 0
}

// onlySaysDone reports whether a message is a short report of work, where none was asked for in the question.
//
//	"Is the flag needed?" → "Nothing reads it. Removing it.", and then "Done."
func (c *candidate) onlySaysDone(q *query) bool {
	return c.report && c.closes && c.size < limits.note && !q.request && c.shareOf(q) <= limits.echoes
}

// mayOnlySayDone reports whether a closing message could be "Done." in words that no list has. It is
// a word or two, with no figure, no code and nothing of the question, where the prompt asked for more.
//
//	"Welke poort is het? Zet hem op 9000."
//	yes  "Klaar."   "👍"
//	no   "8080."   "Ja, de poort."
func (c *candidate) mayOnlySayDone(q *query) bool {
	terse := c.closes && len(c.Text) <= limits.clause && !c.verdict && !strings.ContainsAny(c.Text, "0123456789`")
	return terse && !q.request && q.only && q.others() > 0 && c.shareOf(q) == 0
}

// onOtherWork reports whether a closing message has none of a question's words, and opens on the rest of the prompt.
//
//	"Migrate it. How many rows are there?" → "About 40,000 rows. Back to it.", and then "The migration is…"
func (c *candidate) onOtherWork(q *query) bool {
	return c.closes && !q.request && c.shareOf(q) == 0 && !c.hasVerdict() && q.othersOpening(c.message) > 0
}

// followsOn reports whether a closing message comes straight after another, and is not on the rest of the prompt.
//
//	"What is the fee? Where are backups kept?" → "The fee is 2 euros.", and then "On the NAS."
func (c *candidate) followsOn(q *query) bool {
	return c.closes && !c.woken && !c.putsOff && c.size > 0 && q.othersOpening(c.message) == 0
}

// shareOf returns how much of a question's terms the message has, from 0 to 1.
func (c *candidate) shareOf(q *query) float64 {
	return q.sum(func(k key) float64 { return when(c.has(k.term)) }) / float64(max(1, len(q.keys)))
}

// plainlySkips reports whether a reply is on other things, and has not one of a question's several terms.
func (p *place) plainlySkips() bool {
	return len(p.q.terms) >= limits.terms && !slices.ContainsFunc(p.q.terms, p.mentioned) && p.onOtherThings()
}

// onOtherThings reports whether a finished reply gives no verdict, has none of the terms that only the
// question has, and is about something else that was typed. An answer can use other words altogether,
// so a short message must be all about that, and a long one must open on it.
//
//	"Fix the header spacing. Where are orders stored?"
//	yes  "I fixed the header. Its margin was doubled."   "The header lines up now."
//	no   "The header lines up now. In SQLite."
//	"The header is off. What causes that?"
//	no   "The header has two margins."
func (p *place) onOtherThings() bool {
	q, m, text := p.q, p.m, p.m.stated.In(p.m.folded)
	anotherStop := func(other *message) bool { return other.closes && other != m.message }
	switch {
	case !p.maySkip(), !m.closes, q.request, m.hasVerdict(), slices.ContainsFunc(q.reached, anotherStop):
		return false
	case q.sum(ifOwn) == 0, p.takenUp() > 0:
		return false // the question has no words of its own, or they were used
	case !m.report && lang.Pronouns.In(q.folded):
		return false // it is about the rest of the prompt itself
	}
	opening := q.othersAmong(q.typed.Found(prose.FirstSentence(text, prose.Careful)))
	if opening > 0 && m.report || opening >= limits.terms && q.only {
		return !slices.ContainsFunc(m.passages, func(p passage) bool { return p.labelled })
	}
	if len(text) > limits.briefing {
		return false
	}
	for sentence := range prose.Sentences(text, prose.Careful) {
		if q.othersAmong(q.typed.Found(sentence.In(text))) == 0 {
			return false
		}
	}
	return true
}
