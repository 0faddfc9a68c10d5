package words

var french = language{
	requests:      "peux-tu|pouvez-vous",
	telling:       "expliquer|explique|dire",
	questionWords: "pourquoi|quel|quelle|où",
	opinions:      "penses|pensez|recommandes|mieux|meilleur",
	bare:          "qu'en penses-tu|qu'en pensez-vous|pourquoi",

	announcements: "je vais|je regarde|je vérifie|je cherche|laisse-moi",
	lookups:       "vérifier|regarder|lire|chercher",
	waits:         "un instant",
	progress:      "maintenant|d'abord",
	promises:      "je te tiens au courant|je vous tiens au courant",
	underway:      "en arrière-plan",
	reports:       "c'est fait|terminé|corrigé|j'ai ajouté|j'ai corrigé",
	courtesies:    "bonne question|d'accord|parfait",
	verdicts:      "oui|non",
	agreements:    "tu as raison|vous avez raison",
	topicChanges:  "concernant|quant à",
	answerLabels:  "ta question|votre question|réponse courte|en bref",
	advice:        "ma recommandation|je recommande",
	causes:        "parce que|la cause|le problème",
	addressing:    "tu|vous",
	clarifying:    "peux-tu préciser|pouvez-vous préciser",

	whys:        "pourquoi",
	amounts:     "combien",
	tags:        "non ?|n'est-ce pas",
	auxiliaries: "est-ce",
	resumptions: "poursuis|reprends",

	moments: "maintenant",
}
