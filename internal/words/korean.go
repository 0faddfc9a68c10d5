package words

var korean = language{
	requests: "해줄|해 줄|해줘|해주|주세요|줄래",
	telling:  "설명|알려",
	opinions: "생각|추천|좋을까",
	bare:     "생각해|어떻게|어때요|어때|알려줘|설명해줘",

	announcements: "겠습니다|볼게요|할게요",
	lookups:       "확인|살펴|조사",
	waits:         "잠시만요",
	progress:      "먼저|이제",
	promises:      "알려드리겠습니다",
	underway:      "기다리|백그라운드",
	reports:       "완료|수정했|추가했",
	courtesies:    "좋은 질문입니다|좋은 질문이에요|알겠습니다",
	verdicts:      "네|아니요|아뇨|맞습니다",
	agreements:    "맞아요|맞습니다",
	answerLabels:  "질문하신|결론|답변",
	advice:        "추천|권장",
	causes:        "원인|이유|때문",
	addressing:    "까요|나요|가요",
	clarifying:    "말씀하시는 건가요",

	whys:        "왜",
	amounts:     "얼마나|몇",
	tags:        "맞지|맞아|나요",
	resumptions: "계속|이어서",

	moments: "지금|아직|이제",
	states:  "진행",
}
