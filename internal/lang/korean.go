package lang

// Korean shows at its end whether a clause asks, orders or states. In plain
// speech a question and a statement end alike, and the question word decides.
var korean = language{
	stopWords: "어떻 떻게 나요 까요",

	questions: `
		나요$, 까요$, 습니까$, 입니까$, 합니까$, 됩니까$, 인가요$, 는가요$, 은가요$, 한가요$, 건가요$, 뭔가요$, 인가$, 한가$, 는가$, 건가$
		을까$, 할까$, 될까$, 일까$, 볼까$, 냐$, 했니$, 있니$, 되니$, 맞지$, 맞죠$, 어때$, 어때요$
		왜, 뭐, 뭔데, 뭔지$, 뭘, 무엇, 무슨, 어떻게, 어디, 언제, 얼마, 누가, 누구, 어느, 어떤, 몇 ... 야$, 몇 ... 요$, 몇 ... 지$, 몇 ... 돼$`,
	tellMe:    `설명해, 설명 좀, 알려줘, 알려주세요, 알려줄, 알려주실, 궁금`,
	embedding: `왜냐, 뭐든, 뭐가 됐든, 어떤 ... 든, 어떤 경우, 뭐라도, 무엇이든, 어떻게든, 어디든, 어디서든, 어디에도, 어딘가, 언제든, 언제나, 얼마든, 누구나, 누구든, 어느 정도, 면 알려, 끝나요$`,
	orders: `
		줘$, 줘요$, 세요$, 주십시오$, 해라$, 하자$, 봐$, 보자$, 부탁, 줄래, 주실, 줄 수, 주시겠
		다$, 알겠어$, 알았어$, 지 확인, 지 찾, 지 조사, 지 보고, 지 알아, 지 모르`,
	guesses:       `돼$, 돼요$, 있어$, 있어요$, 없어$, 없어요$, 맞아$, 맞아요$, 거야$, 거지$, 거죠$, 가능해$, 괜찮아$`,
	confirmations: `네$, 예$, 아니요$, 아니오$, 아뇨$, 맞습니다$, 맞아요$, 아닙니다$`,

	waitsOnPerson: `
		할까요, 알려주세요, 말씀해 주세요, 선택해 주세요, 골라 주세요, 결정해 주세요, 승인해 주, 알려주시면, 말씀해 주시면, 말씀하시면`,
	blocked:       `주셔야`,
	offers:        `드릴까요, 원하시면, 원하신다면, 필요하시면 ... 드리, 필요하면 ... 드리, 필요하시면 ... 드릴`,
	goAheads:      `진행, 계속, 아니면`,
	questionLists: `확인이 필요, 결정이 필요, 가지 질문`,
	addresses:     `까요, 시겠, 시나요, 실래요, 어느, 어떤`,
	choosing:      "어느, 어떤, 선택",
	explaining:    "왜",
	otherwise:     "아니면",
	signOffs:      `더 궁금, 궁금한 점, 다른 질문, 더 필요한, 언제든, 추가 질문, 더 도와, 무엇을 도와`,

	requests: "해줄|해 줄|해줘|해주|주세요|줄래",
	telling:  "설명|알려",
	bare:     "생각해|어떻게|어때요|어때|알려줘|설명해줘",

	announcements: "겠습니다|볼게요|할게요",
	lookups:       "확인|살펴|조사",
	waits:         "잠시만요",
	progress:      "먼저|이제",
	promises:      "알려드리겠습니다",
	underway:      "기다리|백그라운드",
	reports:       "완료|수정했|추가했",
	courtesies:    "좋은 질문입니다|좋은 질문이에요|알겠습니다",
	verdicts:      "네|아니요|아뇨|아닙니다|맞습니다|가능합니다",
	agreements:    "맞아요|맞습니다",
	answerLabels:  "질문하신|결론|답변",
	advice:        "추천|권장",
	causes:        "원인|이유|때문",
	addressing:    "까요|나요|가요",
	clarifying:    "말씀하시는 건가요",

	whys:        "왜",
	resumptions: "계속|이어서",

	pronouns: "그것|이것|그거|이거|이대로",
	moments:  "지금|아직|이제",
	states:   "진행",

	questionsFollow: `질문|궁금`,
	roles:           `(?:당신은|너는) .{1,30}(?:입니다|이다|야)`,
	assistantOffers: `드릴까요`,

	standing:  "앞으로는|항상|절대|반드시|하지 마|하지마|건드리지|금지",
	refusals:  "아니",
	decisions: "하기로|로 가자|로 하자",
}
