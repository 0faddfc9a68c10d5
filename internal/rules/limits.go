package rules

// limits are the numbers that are not fitted. They are sizes as prose.Size counts them, unless they say otherwise.
var limits = struct {
	reach, stops, terms                            int
	plenty, briefing, note, finding, remark, aside int
	sentence, head, lead, leadIn, clause           int
	readiness, praise, rhetorical                  int
	echoes, repeats                                float64
}{
	reach: 6, // how many messages after a question are weighed, and how many notable ones after those
	stops: 3, // how often the assistant can stop and still come back to a question
	terms: 2, // how many a question needs, for their absence from a reply to mean anything

	plenty:   1000, // stating more than this adds nothing
	briefing: 400,  // a message so long is notable, and does not put the answer off
	note:     200,  // a message that may only say that a task was started
	remark:   100,  // a promise to answer later, or a prompt that adds to the one before

	finding: 130, // the least that a cut turn must state, where it was still looking or at work
	aside:   75,  // and where it was neither, and takes up few of the question's words

	sentence: 50,  // a short statement: the unit of amount
	head:     120, // how much of a passage tells its kind
	lead:     50,  // and how much tells its subject
	leadIn:   80,  // bytes: a passage that leaves most of an excerpt to the next
	clause:   25,  // the least that states something before "let me"; the most that only says "continue"

	readiness:  70, // a sentence that is only "Now I have the full picture."
	praise:     45, // one that is only "That is a really good question."
	rhetorical: 12, // one that is only "Honestly?"

	echoes:  0.5,  // the share of a question's terms with which a sentence takes it up
	repeats: 0.66, // and with which a text says the same again
}
