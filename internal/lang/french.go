package lang

import snowball "github.com/kljensen/snowball/french"

const frInverted = "est-ce|est-il|est-elle|sont-ils|sont-elles|faut-il|peut-on|doit-on|dois-je|puis-je|devrais-je|devrait-on|" +
	"a-t-il|a-t-elle|a-t-on|va-t-il|existe-t-il|serait-il|vaut-il|as-tu|avez-vous|es-tu|sais-tu|savez-vous|penses-tu|pensez-vous|nest-ce"

var french = language{
	stemmer:         snowball.Stem,
	stemMark:        "0fr",
	accentedEndings: "ée ées ité ités ière ières èrent",
	stopWords:       "à au avec ce ces cette dans de des elle en est et être il ils je la le les leur mais ne nous où pas pour pourquoi qu quand que quel quelle qui se sont sur tu un une vous y",
	vagueWords:      "aussi été faire fait faut non oui peut peux quoi très",
	lookalikes:      "aux c comment d du j l on par ça",

	fillers: "et alors bon donc daccord merci salut bonjour oui non maintenant sinon",
	joiners: "mais",
	questions: `
		~pourquoi|combien *, ^pourquoi, ~quel|quelle|quels|quelles|lequel|laquelle *, quest-ce, quest|est ce que|qui|quil|quon, ` + frInverted + `
		~comment ça|ca|je|fait-on|fonctionne|fonctionnent|marche|se|est|sont|tu|vous|le|la|les|il, ~comment on fait|peut|lance|teste|configure|utilise|gère
		~comment faire|lancer|configurer|tester|utiliser|installer|savoir|corriger|déployer|ajouter|créer|supprimer|changer|voir|éviter|résoudre|gérer|mettre
		^où|ou est|sont|se|trouver, ^que fait|font|signifie|veut|faire|se, ^qui a|est|appelle|utilise, ^quand est|faut, ^quand * le|la|les *$, ~à|a|de|en quoi, ~sur|dans|à|de|avec quel|quelle|quels|quelles
		cest quoi|où|combien, cest quand$, sert à|a quoi, veut dire quoi, fait quoi, ^une idée|idee`,
	tellMe: `
		~explique-moi|expliquez-moi|expliquez|explique, peux-tu|pouvez-vous|peux|pourrais-tu mexpliquer|expliquer, peux-tu|pouvez-vous|peux me dire
		dis-moi|dites-moi pourquoi|comment|si|ce|quel|quelle|quels|où|combien, je me demande, veux|voudrais|jaimerais savoir|comprendre, comprends pas pourquoi|comment`,
	embedding:     `~quel|quelle|quels|quelles que, ~quel|quelle dommage|bazar|horreur, est-ce que tu|vous peux|pouvez|pourrais ajouter|corriger|faire|lancer|mettre|créer|supprimer, ~pourquoi pas$`,
	guesses:       `^le|la|les|ça|ca|cest|ce|il|elle|on|tu *, ou pas$, ~non$`,
	confirmations: "oui|non|exact|exactement$, pas encore",

	waitsOnPerson: `
		dis-moi|dites-moi|dis-le|dites-le|dis-le-moi|confirme-moi|confirmez|choisis|choisissez
		à toi|vous de, préviens-moi|prévenez-moi quand, fais-moi|faites-moi signe|savoir`,
	blocked:       `bloqué ... tant|jusquà, peux pas ... tant que, jattends ton|ta|votre, besoin de ton|ta|votre`,
	offers:        `~si tu|vous veux|voulez|préfères|préférez|le ... je, je peux ... si tu|vous, veux-tu|voulez-vous que`,
	goAheads:      `continue|poursuive, ~ou *`,
	rhetorical:    `qui laurait|leût cru`,
	questionLists: `quelques|deux|trois questions|décisions, avant de continuer|commencer`,
	addresses:     "veux-tu|voulez-vous|souhaitez-vous|souhaites-tu|préfères-tu|préférez-vous|dois-je|je|tu|vous|te|lequel|laquelle",
	choosing:      "lequel|laquelle|quel|quelle|option|choisis|choisissez",
	explaining:    "^pourquoi",
	otherwise:     "ou",
	signOffs:      "autre|dautre chose, dautres|des questions, nhésite|nhésitez, puis-je taider, puis-je vous aider",

	requests:      "peux-tu|pouvez-vous",
	telling:       "expliquer|explique|dire",
	questionWords: "pourquoi|quel|quelle|où",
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
	answerLabels:  "ta question|votre question|réponse courte|en bref",
	advice:        "ma recommandation|je recommande",
	causes:        "parce que|la cause|le problème",
	addressing:    "tu|vous",
	clarifying:    "peux-tu préciser|pouvez-vous préciser",

	whys:        "pourquoi",
	auxiliaries: "est-ce",
	itemLeads:   "pour",
	theRest:     "le reste",
	resumptions: "poursuis|reprends",

	pronouns: "ça|cela|ceci",
	moments:  "maintenant",

	introductions: `\b(?:a écrit|a répondu) ?:$`,
	roles:         `(?:tu es|vous êtes) une? `,

	standing:  "désormais|à partir de maintenant|dorénavant|je préfère|je ne veux pas",
	bans:      "ne touche|ne modifie|ne change|ne fais|ne supprime|n'utilise|n'ajoute|ne jamais|ne pas|toujours|utilise toujours|évite",
	refusals:  "non",
	decisions: "partons sur|on part sur|j'ai décidé|au lieu de",
}
