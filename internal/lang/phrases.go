package lang

// In a question.
var (
	// Requests ask for work: "can you", "please".
	Requests = listOf(languages, func(l *language) string { return l.requests })
	// Telling turn a request into a question: "can you explain".
	Telling = listOf(languages, func(l *language) string { return l.telling })
	// QuestionWords ask for a fact: "how", "which".
	QuestionWords = listOf(languages, func(l *language) string { return l.questionWords })
	// Bare ask about what was just said, and name no subject: "thoughts", "makes sense".
	Bare = listOf(languages, func(l *language) string { return l.bare })
)

// In a reply.
var (
	// Announcements say what the assistant is about to do: "let me".
	Announcements = listOf(languages, func(l *language) string { return l.announcements })
	// Lookups name the work of finding something out: "check".
	Lookups = listOf(languages, func(l *language) string { return l.lookups })
	// Waits only ask for patience: "one moment".
	Waits = listOf(languages, func(l *language) string { return l.waits })
	// Progress opens a note on work under way: "now", "checking".
	Progress = listOf(languages, func(l *language) string { return l.progress })
	// Promises put the answer off: "report back".
	Promises = listOf(languages, func(l *language) string { return l.promises })
	// Underway says that a task has not finished: "still running".
	Underway = listOf(languages, func(l *language) string { return l.underway })
	// Reports open an account of work done: "fixed".
	Reports = listOf(languages, func(l *language) string { return l.reports })
	// Courtesies open a reply and say nothing: "sure".
	Courtesies = listOf(languages, func(l *language) string { return l.courtesies })
	// Praise says nothing either, where one of Praised follows it: "good".
	Praise = listOf(languages, func(l *language) string { return l.praise })
	// Praised is what Praise is for: "question".
	Praised = listOf(languages, func(l *language) string { return l.praised })
	// Readiness says that the lookup is over, and no more: "the full picture".
	Readiness = listOf(languages, func(l *language) string { return l.readiness })
	// Verdicts answer a yes-or-no question, where they stand by themselves: "no".
	Verdicts = listOf(languages, func(l *language) string { return l.verdicts })
	// Agreements are verdicts whatever follows them: "you're right".
	Agreements = listOf(languages, func(l *language) string { return l.agreements })
	// AnswerLabels say that an answer follows: "your question".
	AnswerLabels = listOf(languages, func(l *language) string { return l.answerLabels })
	// Advice introduces a recommendation: "my pick".
	Advice = listOf(languages, func(l *language) string { return l.advice })
	// Causes introduce a reason: "because".
	Causes = listOf(languages, func(l *language) string { return l.causes })
	// Clarifying asks for what is needed before an answer: "can you clarify".
	Clarifying = listOf(languages, func(l *language) string { return l.clarifying })
	// Addressing speaks to the person: "you".
	Addressing = listOf(languages, func(l *language) string { return l.addressing })
)

// In a prompt, for the answer that it calls for.
var (
	// Whys ask for a reason: "why".
	Whys = listOf(languages, func(l *language) string { return l.whys })
	// Auxiliaries open a yes-or-no question: "is", "should".
	Auxiliaries = listOf(languages, func(l *language) string { return l.auxiliaries })
	// Connectives open a sentence and add nothing: "so".
	Connectives = listOf(languages, func(l *language) string { return l.connectives })
	// Resumptions tell the assistant to go on: "continue".
	Resumptions = listOf(languages, func(l *language) string { return l.resumptions })
)

// In a list, whoever wrote it.
var (
	// ItemNames make the number after them an item's: "question".
	ItemNames = listOf(languages, func(l *language) string { return l.itemNames })
	// OptionNames open one of several things to choose from: "option".
	OptionNames = listOf(languages, func(l *language) string { return l.optionNames })
)

// In a prompt that answers numbered questions.
var (
	// ItemLeads stand before an item's number: "yes to".
	ItemLeads = listOf(languages, func(l *language) string { return l.itemLeads })
	// TheRest answers the items that are not named: "the others".
	TheRest = listOf(languages, func(l *language) string { return l.theRest })
)

// In a prompt that may be a repeat.
var (
	// Reminders are added to a question when it is asked again: "remind me".
	Reminders = listOf(languages, func(l *language) string { return l.reminders })
	// Proposals can ask for work or weigh a design: "can we".
	Proposals = listOf(languages, func(l *language) string { return l.proposals })
	// Wondering makes a question of what looks like a request: "understand".
	Wondering = listOf(languages, func(l *language) string { return l.wondering })
	// Pronouns point back at what was just said: "that".
	Pronouns = listOf(languages, func(l *language) string { return l.pronouns })
	// Moments tie a question to the present: "still".
	Moments = listOf(languages, func(l *language) string { return l.moments })
	// States change as the work goes on: "passing".
	States = listOf(languages, func(l *language) string { return l.states })
	// Probes open a question that one of Checks makes momentary: "does".
	Probes = listOf(languages, func(l *language) string { return l.probes })
	// Pasts open a question about what has just been done: "did".
	Pasts = listOf(languages, func(l *language) string { return l.pasts })
	// Whats take each other's place when a question is asked again: "what", "which".
	Whats = listOf(languages, func(l *language) string { return l.whats })
	// Checks ask after the state of things: "work".
	Checks = listOf(languages, func(l *language) string { return l.checks })
)

// In what a person lays down.
var (
	// Standing make a sentence a rule, wherever they stand: "from now on".
	Standing = listOf(languages, func(l *language) string { return l.standing })
	// Bans make one where they open a clause: "never", "do not".
	Bans = listOf(languages, func(l *language) string { return l.bans })
	// NotBans only look like one: "never mind".
	NotBans = listOf(languages, func(l *language) string { return l.notBans })
	// Leads can come before a ban: "and", "please".
	Leads = listOf(languages, func(l *language) string { return l.leads })
	// Universals open a rule where one of Duties follows: "every".
	Universals = listOf(languages, func(l *language) string { return l.universals })
	// Duties say what is to be: "should".
	Duties = listOf(languages, func(l *language) string { return l.duties })
	// Joins start a clause with no comma: "and".
	Joins = listOf(languages, func(l *language) string { return l.joins })
	// RuleHeads stand, with a colon, before what is to last: "constraints".
	RuleHeads = listOf(languages, func(l *language) string { return l.ruleHeads })
	// Picks settle a choice where they open a clause: "use".
	Picks = listOf(languages, func(l *language) string { return l.picks })
	// Refusals turn an offer down: "not now".
	Refusals = listOf(languages, func(l *language) string { return l.refusals })
	// Decisions settle a choice: "let's go with".
	Decisions = listOf(languages, func(l *language) string { return l.decisions })
)
