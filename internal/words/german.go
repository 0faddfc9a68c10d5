package words

var german = language{
	requests:      "kannst du",
	telling:       "erklären|erkläre|sagen",
	questionWords: "warum|wie|welche|wo",
	opinions:      "meinst|denkst|empfiehlst|besser",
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
	topicChanges:  "zu deiner|zur frage",
	answerLabels:  "deine frage|deiner frage|kurze antwort|kurz gesagt",
	advice:        "meine empfehlung|ich empfehle",
	causes:        "weil|die ursache|das problem|der grund",
	addressing:    "du|soll ich",
	clarifying:    "was meinst du|kannst du präzisieren",

	whys:        "warum|wieso|weshalb",
	amounts:     "wie viel|wie viele|wie lange",
	tags:        "oder?",
	auxiliaries: "ist|sind|gibt es|kann",
	resumptions: "weiter|mach weiter",

	moments: "jetzt|noch",
}
