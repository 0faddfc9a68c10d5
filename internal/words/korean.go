package words

var korean = language{
	announcements: "겠습니다|볼게요|할게요",
	progress:      "먼저|이제",
	promises:      "기다리|백그라운드",
	courtesies:    "좋은 질문입니다|좋은 질문이에요|알겠습니다",
	verdicts:      "네|아니요|아뇨|맞습니다",
	advice:        "추천|결론",

	moments: "지금|아직|이제",
	states:  "진행",
}
