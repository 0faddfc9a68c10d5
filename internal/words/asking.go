package words

// asking is how questions are put in one language. Each field feeds the List of its name.
type asking struct {
	requests, telling, questionWords, opinions, bare string
}

var askings = []*asking{&englishAsking, &chineseAsking, &japaneseAsking, &koreanAsking, &spanishAsking, &portugueseAsking, &frenchAsking, &germanAsking}

// In a question.
var (
	// Requests ask for work: "can you", "please".
	Requests = listOf(askings, func(l *asking) string { return l.requests })
	// Telling turn a request into a question: "can you explain".
	Telling = listOf(askings, func(l *asking) string { return l.telling })
	// QuestionWords ask for a fact: "how", "which".
	QuestionWords = listOf(askings, func(l *asking) string { return l.questionWords })
	// Opinions ask for a recommendation: "better", "should we".
	Opinions = listOf(askings, func(l *asking) string { return l.opinions })
	// Bare ask about what was just said, and name no subject: "thoughts", "makes sense".
	Bare = listOf(askings, func(l *asking) string { return l.bare })
)

var englishAsking = asking{
	requests:      "can you|could you|would you|will you|can u|can we|could we|let's|lets|please|pls",
	telling:       "explain|elaborate|tell me|confirm|clarify|remind|describe|why|walk me through|help me understand",
	questionWords: "how|why|what|where|when|which",
	opinions:      "think|thoughts|recommend|recommendation|suggest|suggestions|opinion|better|best|prefer|should we|should i|wdyt",
	bare:          "explain|elaborate|clarify|tell me|thoughts|suggestions|ideas|opinion|makes sense|sense|sounds good|sound good|correct|agree|wdyt|help|possible",
}

var chineseAsking = asking{
	requests: "幫我|帮我|可以幫|可以帮",
	telling:  "解釋|解释|告诉我|告訴我",
	opinions: "覺得|觉得|建議|建议",
	bare:     "你覺得呢|你觉得呢|怎麼樣|怎么样|為什麼|为什么|解释一下|解釋一下|告诉我|告訴我",
}

var japaneseAsking = asking{
	requests: "てもらえ|てくれ|てください|ていただけ|お願い",
	telling:  "教えて|説明",
	opinions: "思う|思い|おすすめ|べき",
	bare:     "思いますか|思う|如何|教えて|説明して",
}

var koreanAsking = asking{
	requests: "해줄|해 줄|해줘|해주|주세요|줄래",
	telling:  "설명|알려",
	opinions: "생각|추천|좋을까",
	bare:     "생각해|어떻게|어때요|어때|알려줘|설명해줘",
}

var spanishAsking = asking{
	requests:      "puedes|podrías|podrias|podemos|por favor",
	telling:       "explicar|explicarme|decirme|explica|explícame|dime",
	questionWords: "cómo|qué",
	opinions:      "opinas|recomiendas|mejor",
	bare:          "opinas|parece|piensas|verdad|explica|explícame",
}

var portugueseAsking = asking{
	requests:      "pode",
	telling:       "dizer|explique",
	questionWords: "qual|quais|onde",
	opinions:      "acha|recomenda|melhor",
	bare:          "você acha|acha|explique",
}

var frenchAsking = asking{
	requests:      "peux-tu|pouvez-vous",
	telling:       "expliquer|explique|dire",
	questionWords: "pourquoi|quel|quelle|où",
	opinions:      "penses|pensez|recommandes|mieux|meilleur",
	bare:          "qu'en penses-tu|qu'en pensez-vous|pourquoi",
}

var germanAsking = asking{
	requests:      "kannst du",
	telling:       "erklären|erkläre|sagen",
	questionWords: "warum|wie|welche|wo",
	opinions:      "meinst|denkst|empfiehlst|besser",
	bare:          "meinst du|denkst du|warum|wieso",
}
