// Package lang holds all that archie knows of human languages, in one file for
// each: its stop words, how it asks, how it narrates, and its stemmer. A prompt
// often mixes two languages, so each question put to this package is put to them all.
//
// A new language is a file that fills in a language, and its name in languages.
// Any field may be left empty. Every run pays for start-up, so no table is built before its first use.
//
// # Searching
//
// Words are given in lower case and without accents. [Stem] is enough for English and Russian, which
// their alphabets tell apart. A lone word cannot be told to be Spanish, French, Swedish, Norwegian or
// Hungarian, but a text can, by its stop words. So an index stores a text's words under its own
// language's stems, and a query looks for a word under every language's:
//
//	stem := lang.StemmerOf(text)  // once for a text, such as a whole turn
//	stem("configuraciones")       // to store: "configur0es" in a Spanish text; in an English one, what Stem gives
//	lang.Stems("configurar")      // to find, any of: "configurar" "configur0es" "configurar0fr" …
//
// A stem is only letters and digits. Its mark keeps it from matching in an English text, and comes last, so
// that a prefix still finds it. Where a text's language is mistaken, each word as it stands is still found.
// [IsStopWord] covers every language. All of this is safe for concurrent use.
package lang

var languages = []*language{&english, &spanish, &portuguese, &french, &german, &chinese, &japanese, &korean, &russian, &swedish, &norwegian, &hungarian}

type language struct {
	// Stemming (stem.go).
	stemmer         func(word string, evenStopWords bool) string
	stemMark        string // ends each stem, where the alphabet alone does not tell the language
	accentedEndings string // those that the stemmer knows only with their accents: "ación"

	// Words, with spaces between them (words.go).
	stopWords     string // grammar: "the", "isn" and "t". In a script without spaces, pairs of characters
	vagueWords    string // name no subject, though somebody may search for one: "maybe", "get"
	lookalikes    string // grammar here, but a subject in English or in code, so they only tell the language: "mit", "os"
	padding       string // come and go when a question is asked again: "please"
	abbreviations string // end no sentence with their full stop: "e.g"

	// Patterns (pattern.go) of what a person types.
	fillers     string // open a clause and say nothing: "ok so", "btw"
	joiners     string // fillers that open a clause wherever they stand: "but"
	questions   string // "why is it slow"
	topics      string // can be a question or a heading: "how to test it"
	tellMe      string // orders that ask to be told something: "explain the cache"
	embedding   string // make the rest of the clause no question: "check how it works"
	describing  string // make the topics after them things to do: "cover the setup, how to test it"
	orders      string // make the whole clause no question, where the verb comes last: "…して"
	guesses     string // are a question only if the reply says yes or no: "so it is cached"
	suggestions string // are one also if the assistant only talks: "could we cache it"

	// Patterns of what an assistant writes.
	confirmations string // how the reply to a guess opens: "yes"
	waitsOnPerson string // "tell me which"
	blocked       string // wait, and say that work has stopped: "I'm blocked until you"
	offers        string // wait, but only to do something more: "want me to"
	goAheads      string // make an offer a decision after all: "proceed"
	addresses     string // show that a question is put to the person: "shall I"
	choosing      string // refer to options: "which"
	explaining    string // open a question that the next sentence answers: "why"
	rhetorical    string // questions that want no answer: "who knew"
	otherwise     string // add a choice, which may be a courtesy though the sentence is none: "or"
	signOffs      string // could end any message: "anything else"
	questionLists string // introduce a list of things for the person to answer: "open questions"

	// Phrases, with "|" between them. Each field feeds the List of its name (phrases.go).
	requests, telling, questionWords, bare string

	announcements, lookups, waits, progress, promises, underway, reports, courtesies, praise       string
	praised, readiness, verdicts, agreements, answerLabels, advice, causes, addressing, clarifying string

	whys, auxiliaries, connectives, resumptions string

	itemNames, optionNames, itemLeads, theRest string

	reminders, proposals, wondering, pronouns, moments, states, probes, checks, pasts, whats string

	standing, bans, notBans, leads, universals, duties, joins, ruleHeads, picks, decisions, refusals string

	// Regular expressions that tell a paste from what was typed. Each feeds the one of its name (pastes.go).
	introductions, othersQuestions, questionsFollow, roles, speakers, programAsks, personAsks, selves, assistantOffers string
}
