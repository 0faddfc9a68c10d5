package lang

import snowball "github.com/kljensen/snowball/spanish"

// Spanish writes its question words with an accent, which many leave out. Without
// it they also open statements, so the next word has to show that they ask.
var spanish = language{
	stemmer:         snowball.Stem,
	stemMark:        "0es",
	accentedEndings: "ación ución logía logías ía ías ían íamos ábamos ará arán erá erán irá irán ió",
	stopWords:       "al cómo con cuál cuándo de del dónde el en es esa ese eso está están este esto hay la las lo los más para pero por porque qué se un una y",
	vagueWords:      "le puede puedes sí son su te ya",
	lookalikes:      "a me mi no sin",
	abbreviations:   "ej",

	fillers: "y vale bueno oye hola gracias ahora pues entonces sí perfecto",
	joiners: "pero",
	questions: `
		~qué|cómo|cuál|cuáles|dónde|adónde|cuándo|cuánto|cuánta|cuántos|cuántas|quién|quiénes
		~por|para|en|de|a|con|desde|hasta qué|dónde|cuál|cuándo|cuánto|quién, ^por|para que no|se|el|la|los|las|es|esta|está|falla|sale|tarda|usas|hay|sirve
		~cual|cuales es|son|seria|sería|de, ^cuanto|cuanta|cuantos|cuantas *, ^donde esta|está|estan|están|se|puedo|queda
		~como puedo|podemos|hago|hacemos|funciona|funcionan, ^como se *, ^que es|son|hace|hacen|significa|pasa|pasó|paso|opinas|piensas|recomiendas|falta|sigue|diferencia|tal
		^que * usa|usan|usamos|usas|uso|es|hay|tiene|debo|recomiendas, ^debería|deberia|debo|deberíamos|deberiamos|conviene *
		^hay alguna|algún|algun|forma|manera, ^es posible *, ^se puede, ^sabes|crees si|que|por|cómo|qué|dónde, ^alguna idea|sugerencia, ~verdad|cierto$`,
	tellMe: `
		~explica|explícame|explicame|explícanos|aclárame|aclarame|cuéntame|cuentame, por favor explica|explícame|explicame
		puedes|podrías|podrias explicar|explicarme|decirme|aclarar
		dime qué|que|cómo|como|cuál|cual|cuáles|dónde|donde|cuánto|cuántos|por|si, dame ideas|sugerencias|opciones, me pregunto, quiero|quisiera|gustaría saber|entender, no entiendo por|cómo|qué`,
	embedding:     `^qué bien|bueno|raro|mal|pena|lástima, ^cuanto antes|más|mas|menos, ^como se ve|dijo|indica|muestra|acordó, ^es posible que, ^para que no|se|el|la|los|las`,
	suggestions:   `~podemos|podríamos *`,
	guesses:       `^el|la|los|las|esto|eso|este|esta|está|están|es|son|hay|se|ya|tiene|podemos|puedo|funciona *, o no$`,
	confirmations: "sí|si|no|correcto|exacto$",

	waitsOnPerson: `
		dime|indícame|avísame|dinos cuál|qué|si|cuando|cómo|dónde|y, ~confírmame|confirma|elige, tú decides
		cuando me digas|confirmes`,
	blocked:       `no puedo ... hasta que, bloqueado ... hasta que, necesito tu|que, espero|esperando tu, espera de tu`,
	offers:        `~si quieres|prefieres|deseas|gustas ... puedo|lo|la|te, si te parece, puedo ... si quieres|prefieres, si lo deseas|prefieres, quieres que, te gustaría que`,
	goAheads:      `continúe|siga|proceda, ~o *`,
	rhetorical:    `quién lo diría|iba|hubiera|habría, quién iba`,
	questionLists: `unas|algunas|dos|tres preguntas|decisiones|dudas, ^preguntas|decisiones, antes de seguir|continuar|empezar`,
	addresses:     "quieres|prefieres|deseas|gustaría|te|tu|cuál|procedo|sigo|continúo|hago|seguimos|puedo|puedes",
	choosing:      "cuál|opción|prefieres|elige",
	explaining:    "^por qué",
	otherwise:     "o",
	signOffs:      "algo más, otra|alguna duda|pregunta|cosa, cualquier duda|pregunta|cosa|otra, qué puedo ayudarte, qué más puedo",

	requests:      "puedes|podrías|podrias|podemos|por favor",
	telling:       "explicar|explicarme|decirme|explica|explícame|dime",
	questionWords: "cómo|qué",
	bare:          "opinas|parece|piensas|verdad|explica|explícame",

	announcements: "voy a|estoy revisando|vamos a|déjame|dejame|permíteme|te aviso",
	lookups:       "revisar|verificar|comprobar|ver|buscar|leer|investigar",
	waits:         "un momento",
	progress:      "ahora|primero",
	promises:      "te aviso",
	underway:      "en segundo plano|esperando",
	reports:       "listo|hecho|corregido|arreglado|he añadido|he corregido|he actualizado",
	courtesies:    "buena pregunta|excelente pregunta|perfecto|entendido|claro|vale",
	verdicts:      "sí",
	agreements:    "tienes razón",
	answerLabels:  "tu pregunta|respuesta corta|en resumen",
	advice:        "mi recomendación|recomiendo",
	causes:        "porque|la causa|el problema|se debe a",
	addressing:    "quieres|prefieres|te refieres|tu",
	clarifying:    "a qué te refieres|podrías aclarar|necesito saber",

	whys:        "por qué|por que",
	auxiliaries: "es|está|hay|se puede",
	itemNames:   "pregunta|punto",
	optionNames: "opción",
	itemLeads:   "sí a|no a|para|sobre",
	theRest:     "el resto|lo demás",
	resumptions: "continúa|continua|sigue",

	pronouns: "eso|esto|estos|estas|hacerlo|lo haga",
	moments:  "ahora|todavía|aún",
	states:   "estado",

	introductions:   `\b(?:dice|dijo|respondió) ?:$`,
	questionsFollow: `\b(?:preguntas?|dudas?)\b`,
	roles:           `(?:eres|actúa como) una? `,
	speakers:        `usuario|asistente`,
	assistantOffers: `\b(?:quieres que|te gustaría)\b`,

	standing:  "a partir de ahora|de ahora en adelante|prefiero|no quiero",
	bans:      "nunca|siempre|jamás|no toques|no uses|no cambies|no modifiques|no agregues|no añadas|no hagas|no borres|evita|recuerda",
	leads:     "pero|por favor",
	decisions: "vamos con|usemos|he decidido|en lugar de|en vez de",
}
