package asking

// German asks by putting the verb first, or straight after the question word.
// In an embedded question the verb comes last: "prüfe, warum es langsam ist".
const deVerb = "ist|sind|war|waren|wird|werden|wurde|wurden|hat|haben|hast|kann|können|kannst|muss|müssen|soll|sollen|sollte|sollten|" +
	"gibt|geht|macht|mache|läuft|funktioniert|passiert|bedeutet|heißt|liegt|steht|kommt|brauche|brauchen|braucht|finde|meinst|denkst|hältst|fehlt|wäre"

var german = language{
	fillers: "und danke hallo ja nein gut jetzt nun noch bitte kurze frage",
	joiners: "aber",
	questions: `
		^warum|wieso|weshalb|wozu|woher|wohin|wofür|womit|woran|worin|wer|wieviel|wieviele|welche|welcher|welches|welchen|welchem
		^was|wie ` + deVerb + `, ~warum|wieso|was|wie|wo|wann|wer ` + deVerb + ` *
		^was * der|die|das|den|dieser|diese|dieses|es, ^wie * der|die|das|es, ^wie|wo|wann|was * ich|man|wir|du, ^wo|wann *, ^wie viel|viele|lange|oft|groß|schnell
		^auf|in|mit|an|für|von welche|welcher|welchem|welchen|welches
		^ist|sind|wird|werden|wurde|hat|läuft|funktioniert|muss|müssen|sollte|kann|braucht|wäre|stimmt der|die|das|es|dies|diese|dieser|dieses|mein|meine|unser|man
		~gibt es, ~gibts, ~soll|sollte|sollen|sollten|muss|müssen|brauche|brauchen|kann|darf|haben ich|wir, ~hast|bist|weißt|meinst|denkst du, ~oder$`,
	tellMe: `
		~erkläre|erklär|erklären|erklaere|erläutere, kannst|könntest du ... erklären|sagen, sag|sage mir$
		sag|sage mir warum|wie|was|wo|ob|welche, frage mich, möchte|will|würde ... wissen|verstehen, ich verstehe nicht$`,
	embedding: `^wie besprochen|gesagt|vereinbart|immer|oben|gewünscht, ^wo möglich|nötig|immer, ^wann immer, ^was ich|wir, ^was|wie|wo|wann auch, ^ist|sind|hat das|es erledigt|fertig$`,
	guesses:   `^der|die|das|es|wir|du *, ~können wir, oder nicht$, ~richtig$`,
	verdicts:  "ja|nein|genau|richtig|doch$, noch nicht",

	waits: `
		~wenn|falls du|sie willst|möchtest|magst|möchten|wollen|wünschen ... ich, ich kann ... wenn|falls du|sie, auf wunsch
		sag|sage|gib|sagen|geben ... bescheid, sag|sagen mir|sie, bitte bestätige|bestätigen|wähle|wählen, deine|ihre entscheidung|freigabe|bestätigung, ~soll ich`,
	addresses:  "ich|du|dir|wir|ihnen|möchtest|möchten|willst|welche|welchen|welches",
	choosing:   "welche|welchen|welches|option|variante|wähle",
	explaining: "^warum|wieso",
	otherwise:  "oder",
	courtesies: "noch etwas|fragen, sonst noch, weitere fragen, du|sie fragen, kann ich ... helfen",
}
