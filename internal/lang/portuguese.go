package lang

var portuguese = language{
	stopWords:  "ao aos como da das de é essa esse está este isso isto mas na não onde ou para pela pelo por porque qual quando que são se um uma você",
	vagueWords: "agora aqui foi mais muito pode sim tem",
	lookalikes: "a as com do dos e em eu no o os",

	fillers: "e então entao agora beleza bom olá oi obrigado sim tá",
	joiners: "mas",
	questions: `
		~qual|quais *, ^quanto|quanta|quantos|quantas|quem *, ^onde|aonde *, ~cadê|cade, ~por que|quê, ^pq, ~será|sera que, ^pra|para que serve|servem
		^o que|quê *, ^em|de que|qual, ~como faço|faco|fazer|posso|podemos|funciona|funcionam|eu|é|assim|está|esta|uso|rodo|configuro, ^quando é|foi|vai|devo
		^devo|devemos|deveria|deveríamos *, ^que * usa|é|devo|tem, ^tem como|algum|alguma, ^dá|da pra|para, ^é possível|possivel *, ^existe algum|alguma, ^você|voce|vc sabe|acha, ^alguma ideia|sugestão, ~né$`,
	tellMe: `
		~explique|explica|explique-me|explica-me|esclareça, me explica|explique|explicar, pode|poderia|podes explicar, pode|poderia me dizer
		me diz|diga|fala|conta o|qual|quais|como|onde|por|se|quanto|quantos, quero|queria saber|entender, gostaria de saber|entender, não entendi|entendo por|como`,
	embedding:     `^o que eu quero|preciso|pedi|disse, ^o que importa|falta é, ^quanto a|ao|à|aos|mais|antes, ~como eu disse|falei|pedi, ^é possível|possivel que, ^onde houver|tiver|for, ~como está$`,
	guesses:       `^o|a|os|as|isso|isto|esse|essa|ele|ela|é|está|tem|já|podemos|posso|funciona *, ou não$`,
	confirmations: "sim|não|correto|exato$",

	waitsOnPerson: `
		me diga|diz|avise|avisa qual|se|quando|como|o|e, diga-me|diz-me, ~confirme|escolha, é só dizer|falar|confirmar|pedir, você decide`,
	blocked:       `não consigo|posso ... até que|você, preciso que|da|do você|sua|seu, aguardo|aguardando sua|seu|a`,
	offers:        `~se quiser|quiseres|preferir ... posso|eu|faço, se você quiser|preferir ... posso|eu, posso ... se quiser|preferir, quer que eu`,
	goAheads:      `continue|prossiga|siga, ~ou *`,
	rhetorical:    `quem diria`,
	questionLists: `algumas|duas|três perguntas|decisões|dúvidas, ^perguntas|decisões, antes de continuar|começar`,
	addresses:     "quer|queres|prefere|deseja|gostaria|você|posso|devo|qual|sigo",
	choosing:      "qual|opção|prefere|escolha",
	explaining:    "^por que|quê",
	otherwise:     "ou",
	signOffs:      "mais alguma, algo mais, qualquer|alguma|outra dúvida|coisa|pergunta, como posso ajudar",

	requests:      "pode",
	telling:       "dizer|explique",
	questionWords: "qual|quais|onde",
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
	answerLabels:  "sua pergunta|resposta curta",
	advice:        "minha recomendação|recomendo",
	causes:        "a causa|o problema|o motivo",
	addressing:    "você|quer|prefere",
	clarifying:    "pode esclarecer|preciso saber",

	whys:        "por quê",
	theRest:     "o resto",
	resumptions: "prossiga|segue",

	pronouns: "isso|isto",
	moments:  "agora",

	introductions:   `\b(?:disse|escreveu) ?:$`,
	questionsFollow: `\b(?:perguntas?|dúvidas?)\b`,
	roles:           `você é uma? `,

	standing:  "a partir de agora|daqui para frente|prefiro|não quero",
	bans:      "não mexa|não use|não altere|não adicione|não faça|não apague|sempre|evite|lembre",
	refusals:  "não",
	decisions: "vamos de|vamos usar|decidi|em vez de",
}
