package words

var spanish = language{
	announcements: "voy a|vamos a|déjame|dejame|permíteme|te aviso",
	waits:         "un momento",
	progress:      "ahora|primero",
	promises:      "te aviso|en segundo plano",
	courtesies:    "buena pregunta|excelente pregunta|perfecto|entendido|claro|vale",
	verdicts:      "sí",
	agreements:    "tienes razón",
	topicChanges:  "sobre|respecto a|en cuanto a",
	advice:        "mi recomendación|recomiendo",

	moments: "ahora|todavía|aún",
	states:  "estado",
}
