package lang

// German asks by putting the verb first, or straight after the question word.
// In an embedded question the verb comes last: "prüfe, warum es langsam ist".
const deVerb = "ist|sind|war|waren|wird|werden|wurde|wurden|hat|haben|hast|kann|können|kannst|muss|müssen|soll|sollen|sollte|sollten|" +
	"gibt|geht|macht|mache|läuft|funktioniert|passiert|bedeutet|heißt|liegt|steht|kommt|brauche|brauchen|braucht|finde|meinst|denkst|hältst|fehlt|wäre"

var german = language{
	stopWords:     "aber auch auf aus bei das dass dem den der des diese dieser dieses ein eine einem einen einer es für ich ist nicht noch oder sich sie sind und vom von warum welche wenn werden wie wir wird wo zu zum zur",
	vagueWords:    "bitte dann die gibt haben hier ja jetzt kann kannst mal mir nein nur schon soll",
	lookalikes:    "du er hat im in mit was",
	abbreviations: "z.b bzw",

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
	embedding:     `^wie besprochen|gesagt|vereinbart|immer|oben|gewünscht, ^wo möglich|nötig|immer, ^wann immer, ^was ich|wir, ^was|wie|wo|wann auch, ^ist|sind|hat das|es erledigt|fertig$`,
	guesses:       `^der|die|das|es|wir|du *, ~können wir, oder nicht$, ~richtig$`,
	confirmations: "ja|nein|genau|richtig|doch$, noch nicht",

	waitsOnPerson: `
		sag|sage|gib|sagen|geben ... bescheid, sag|sagen mir|sie, bitte bestätige|bestätigen|wähle|wählen, deine|ihre entscheidung|freigabe|bestätigung, ~soll ich`,
	blocked:       `blockiert ... bis du|sie, kann ... nicht ... bis|solange du|sie, kann erst ... wenn du|sie, warte auf deine|ihre|dich`,
	offers:        `~wenn|falls du|sie willst|möchtest|magst|möchten|wollen|wünschen ... ich, ich kann ... wenn|falls du|sie, auf wunsch, soll ich auch|noch`,
	goAheads:      `weitermachen|fortfahren, ~oder *`,
	rhetorical:    `wer hätte das gedacht`,
	questionLists: `offene|paar|zwei|drei fragen|entscheidungen, ^fragen|entscheidungen, bevor ich`,
	addresses:     "ich|du|dir|wir|ihnen|möchtest|möchten|willst|welche|welchen|welches",
	choosing:      "welche|welchen|welches|option|variante|wähle",
	explaining:    "^warum|wieso",
	otherwise:     "oder",
	signOffs:      "noch etwas|fragen, sonst noch, weitere fragen, du|sie fragen, kann ich ... helfen",

	requests:      "kannst du",
	telling:       "erklären|erkläre|sagen",
	questionWords: "warum|wie|welche|wo",
	bare:          "meinst du|denkst du|warum|wieso",

	announcements: "lass mich|ich werde|ich prüfe|ich schaue",
	lookups:       "prüfe|prüfen|schaue|schauen|lesen",
	waits:         "einen moment",
	progress:      "jetzt|zuerst",
	promises:      "ich melde mich",
	underway:      "im hintergrund",
	reports:       "erledigt|fertig|behoben",
	courtesies:    "gute frage|verstanden|alles klar",
	verdicts:      "ja|nein",
	agreements:    "du hast recht|sie haben recht",
	answerLabels:  "deine frage|deiner frage|kurze antwort|kurz gesagt",
	advice:        "meine empfehlung|ich empfehle",
	causes:        "weil|die ursache|das problem|der grund",
	addressing:    "du|soll ich",
	clarifying:    "was meinst du|kannst du präzisieren",

	whys:        "warum|wieso|weshalb",
	auxiliaries: "ist|sind|gibt es|kann",
	itemNames:   "frage|punkt",
	optionNames: "variante",
	itemLeads:   "zu",
	theRest:     "der rest|den rest",
	resumptions: "weiter|mach weiter",

	pronouns: "das|dies|diese",
	moments:  "jetzt|noch",

	introductions:   `\b(?:schrieb|schreibt) ?:$`,
	questionsFollow: `\bfragen?\b`,
	roles:           `du bist eine? `,

	standing:  "ab jetzt|ab sofort|von nun an|niemals|auf keinen fall|nicht anfassen|nicht ändern",
	bans:      "nie|immer|vermeide|keine neuen|verwende immer|benutze immer",
	leads:     "und|aber|bitte",
	refusals:  "nein",
	decisions: "wir nehmen|nehmen wir|entschieden|stattdessen",
}
