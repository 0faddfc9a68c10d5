package words

// language is the phrases of one language. Each field feeds the List of its name.
type language struct {
	announcements, waits, progress, promises, courtesies, praise, praised        string
	readiness, verdicts, agreements, assents, topicChanges, answerLabels, advice string

	reminders, auxiliaries, proposals, wondering, connectives, pronouns, moments string
	states, probes, checks                                                       string
}

var languages = []*language{&english, &chinese, &japanese, &korean, &spanish, &portuguese, &french, &german}

// In a reply.
var (
	// Announcements say what the assistant is about to do: "let me".
	Announcements = listOf(languages, func(l *language) string { return l.announcements })
	// Waits open a sentence that only asks for patience: "one moment".
	Waits = listOf(languages, func(l *language) string { return l.waits })
	// Progress opens a note on work under way: "now", "checking".
	Progress = listOf(languages, func(l *language) string { return l.progress })
	// Promises put the answer off: "report back".
	Promises = listOf(languages, func(l *language) string { return l.promises })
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
	// Assents are manners, and also a yes to a proposal: "good call".
	Assents = listOf(languages, func(l *language) string { return l.assents })
	// TopicChanges turn to a subject that they name: "as for".
	TopicChanges = listOf(languages, func(l *language) string { return l.topicChanges })
	// AnswerLabels say that an answer follows: "your question".
	AnswerLabels = listOf(languages, func(l *language) string { return l.answerLabels })
	// Advice introduces a recommendation: "my pick".
	Advice = listOf(languages, func(l *language) string { return l.advice })
)

// In a prompt that may be a repeat.
var (
	// Reminders are added to a question when it is asked again: "remind me".
	Reminders = listOf(languages, func(l *language) string { return l.reminders })
	// Auxiliaries open a yes-or-no question: "is", "should".
	Auxiliaries = listOf(languages, func(l *language) string { return l.auxiliaries })
	// Proposals can ask for work or weigh a design: "can we".
	Proposals = listOf(languages, func(l *language) string { return l.proposals })
	// Wondering makes a question of what looks like a request: "understand".
	Wondering = listOf(languages, func(l *language) string { return l.wondering })
	// Connectives open a sentence and add nothing: "so".
	Connectives = listOf(languages, func(l *language) string { return l.connectives })
	// Pronouns point back at what was just said: "that".
	Pronouns = listOf(languages, func(l *language) string { return l.pronouns })
	// Moments tie a question to the present: "still".
	Moments = listOf(languages, func(l *language) string { return l.moments })
	// States change as the work goes on: "passing".
	States = listOf(languages, func(l *language) string { return l.states })
	// Probes open a question that one of Checks makes momentary: "does".
	Probes = listOf(languages, func(l *language) string { return l.probes })
	// Checks ask after the state of things: "work".
	Checks = listOf(languages, func(l *language) string { return l.checks })
)
