package words

var spanish = language{
	requests:      "puedes|podrías|podrias|podemos|por favor",
	telling:       "explicar|explicarme|decirme|explica|explícame|dime",
	questionWords: "cómo|qué",
	opinions:      "opinas|recomiendas|mejor",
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
	topicChanges:  "sobre|respecto a|en cuanto a",
	answerLabels:  "tu pregunta|respuesta corta|en resumen",
	advice:        "mi recomendación|recomiendo",
	causes:        "porque|la causa|el problema|se debe a",
	addressing:    "quieres|prefieres|te refieres|tu",
	clarifying:    "a qué te refieres|podrías aclarar|necesito saber",

	whys:        "por qué|por que",
	amounts:     "cuánto|cuántos|cuántas",
	tags:        "verdad?|cierto?",
	auxiliaries: "es|está|hay|se puede",
	resumptions: "continúa|continua|sigue",

	moments: "ahora|todavía|aún",
	states:  "estado",
}
