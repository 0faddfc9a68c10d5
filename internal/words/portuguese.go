package words

var portuguese = language{
	requests:      "pode",
	telling:       "dizer|explique",
	questionWords: "qual|quais|onde",
	opinions:      "acha|recomenda|melhor",
	bare:          "você acha|acha|explique",

	announcements: "vou|estou verificando|deixa-me|deixa eu|deixe-me",
	lookups:       "checar|conferir|ler",
	waits:         "um momento",
	progress:      "agora|primeiro",
	promises:      "te aviso",
	underway:      "aguardando",
	reports:       "pronto|feito|corrigido",
	courtesies:    "boa pergunta|ótima pergunta|perfeito|entendi",
	verdicts:      "sim|não",
	agreements:    "você tem razão|você está certo",
	topicChanges:  "quanto a|quanto ao",
	answerLabels:  "sua pergunta|resposta curta",
	advice:        "minha recomendação|recomendo",
	causes:        "a causa|o problema|o motivo",
	addressing:    "você|quer|prefere",
	clarifying:    "pode esclarecer|preciso saber",

	whys:        "por quê",
	amounts:     "quanto|quantos|quantas",
	tags:        "né?|certo?",
	resumptions: "prossiga|segue",

	moments: "agora",
}
