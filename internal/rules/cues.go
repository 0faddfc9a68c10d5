package rules

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The rules go by a turn's structure first, which is the same in any language.
// These are the words that they go by second, all in lower case.

// cues are phrases. One in an alphabet matches whole words only.
type cues struct {
	phrases []string
	// Sets of phrases, as bits, by the bytes that they begin with. At most places
	// in a text the two sets have nothing in common, and no phrase is compared.
	byFirst, bySecond [64]uint64
}

// list takes at most 64 phrases, each of two bytes or more.
func list(phrases string) *cues {
	c := &cues{phrases: strings.Split(phrases, "|")}
	if len(c.phrases) > 64 {
		panic("rules: too many cues in one list")
	}
	for n, phrase := range c.phrases {
		c.byFirst[phrase[0]%64] |= 1 << n
		c.bySecond[phrase[1]%64] |= 1 << n
	}
	return c
}

// index returns where the earliest cue in text begins, or -1.
func (c *cues) index(text string) int {
	for at := 0; at+1 < len(text); at++ {
		if c.byFirst[text[at]%64]&c.bySecond[text[at+1]%64] != 0 && c.opening(text[at:]) > 0 && wordBreak(text, at) {
			return at
		}
	}
	return -1
}

func (c *cues) in(text string) bool { return c.index(text) >= 0 }

// opening returns the length of the longest cue that text begins with, or 0.
func (c *cues) opening(text string) (length int) {
	if len(text) < 2 {
		return 0
	}
	for set := c.byFirst[text[0]%64] & c.bySecond[text[1]%64]; set != 0; set &= set - 1 {
		if cue := c.phrases[bits.TrailingZeros64(set)]; len(cue) > length && strings.HasPrefix(text, cue) && wordBreak(text, len(cue)) {
			length = len(cue)
		}
	}
	return length
}

func wordBreak(text string, at int) bool {
	const firstWide = 0x1100 // from here on, words are not set apart
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return before >= firstWide || after >= firstWide || !unicode.IsLetter(before) || !unicode.IsLetter(after)
}

// In a question.
var (
	requestCues = list("can you|could you|would you|will you|can u|can we|could we|let's|lets|please|pls|" +
		"puedes|podrías|podrias|podemos|por favor|pode|peux-tu|pouvez-vous|kannst du|" +
		"てもらえ|てくれ|てください|ていただけ|お願い|해줄|해 줄|해줘|해주|주세요|줄래|幫我|帮我|可以幫|可以帮")
	tellingCues = list("explain|tell me|confirm|clarify|remind|describe|why|explicar|explicarme|decirme|教えて|説明|설명|알려|解釋|解释")
	askingWords = list("how|why|what|where|when|which|cómo|qué")
	opinionCues = list("think|thoughts|recommend|recommendation|suggest|suggestions|opinion|better|best|prefer|should we|should i|wdyt|" +
		"opinas|recomiendas|mejor|思う|思い|おすすめ|べき|생각|추천|좋을까|覺得|觉得|建議|建议")
	barePhrases = list("thoughts|suggestions|ideas|opinion|makes sense|sense|sounds good|sound good|correct|agree|wdyt|help|possible|" +
		"opinas|parece|piensas|verdad|思いますか|思う|如何|생각해|어떻게|어때요|어때|你覺得呢|你觉得呢|怎麼樣|怎么样|為什麼|为什么")
)

// In a reply: narration.
var (
	// announcements say what the assistant is about to do.
	announcements = list("let me|let's|i'll|i will|i'm going to|i am going to|i need to|i want to check|we'll|" +
		"voy a|vamos a|déjame|dejame|permíteme|te aviso|vou|deixa-me|je vais|laisse-moi|lass mich|ich werde|" +
		"確認します|調べます|調査します|報告します|てみます|ていきます|てみましょう|させてください|お待ちください|" +
		"겠습니다|볼게요|할게요|讓我|让我|我來|我来|我先|先讓|稍等")
	// holdings open a sentence that only asks for patience.
	holdings = list("on it|working on it|waiting|still waiting|one moment|just a moment|give me a moment|one sec|hold on|hang on|" +
		"stand by|standing by|bear with me|checking now|looking into|investigating|un momento")
	// progress opens a note on work under way, where a tool call follows.
	progress = list("now|next|first|then|checking|running|reading|searching|starting|working on|exploring|updating|building|" +
		"ahora|primero|まず|次に|먼저|이제|先看|接下來|接下来")
	// promises put the answer off.
	promises = list("report back|i'll report|i'll let you know|i'll tell you|i'll update you|i'll come back|i'll get back|i'll be notified|" +
		"in the background|still running|is running|are running|waiting for|waiting on|when it finishes|once it|once the|when they|" +
		"te aviso|en segundo plano|お待ち|待ちます|待機|バックグラウンドで|報告します|기다리|백그라운드|稍等|等待|背景執行|后台")
	// courtesies open a reply and say nothing. So does praise followed by what it praises.
	courtesies = list("ok|okay|sure|got it|understood|alright|all right|perfect|great|good|excellent|nice|thanks|thank you|hmm|ah|" +
		"of course|interesting|makes sense|fair enough|buena pregunta|excelente pregunta|perfecto|entendido|claro|vale|" +
		"いい質問ですね|良い質問ですね|良い質問です|いい質問です|なるほど|了解です|了解しました|承知しました|わかりました|" +
		"좋은 질문입니다|좋은 질문이에요|알겠습니다|好問題|好问题|好的|了解|明白")
	praise  = list("good|great|excellent|fair|nice|sharp|interesting|valid|very good|really good")
	praised = list("question|questions|point|points|catch|catches|call|idea|thinking|observation|instinct|eye|feedback|challenge|context")
	// readiness says that the lookup is over, and no more.
	readiness = list("full picture|clear picture|complete picture|everything i need|what i need|enough context|now i understand|now i see|" +
		"here's what i found|here is what i found|i have the context")
)

// In a reply: where an answer starts.
var (
	// verdicts answer a yes-or-no question, where they stand by themselves.
	verdicts = list("yes|yep|yeah|no|nope|not quite|not yet|not really|correct|right|exactly|exactly right|confirmed|agreed|absolutely|" +
		"that's right|that's correct|sí|sim|não|oui|non|ja|nein|はい|いいえ|その通りです|네|아니요|아뇨|맞습니다|是的|不是|對|对|沒錯|没错|可以|不行")
	// agreements do so whatever follows them.
	agreements = list("you're right|you are right|you're correct|you're absolutely right|your instinct is right|short answer|honest answer|" +
		"tienes razón|おっしゃる通り")
	// assents are manners, and also a yes to a proposal.
	assents = list("good call")
	// turnings change the subject, to one that they name.
	turnings = list("on|regarding|as for|as to|re|about|now for|now to|now on|to your|for your|back to|" +
		"sobre|respecto a|en cuanto a|關於|关于|至於|至于")
	namings = list("your question|answer to|short answer|tl;dr")
	advice  = list("my recommendation|# recommendation|i recommend|i'd recommend|i would recommend|i'd go with|my take|my pick|my lean|" +
		"my vote|bottom line|mi recomendación|recomiendo|おすすめ|推奨|結論|추천|결론|建議|建议")
)
