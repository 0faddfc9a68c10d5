package words

var chinese = language{
	announcements: "讓我|让我|我來|我来|我先|先讓|稍等",
	progress:      "先看|接下來|接下来",
	promises:      "稍等|等待|背景執行|后台",
	courtesies:    "好問題|好问题|好的|了解|明白",
	verdicts:      "是的|不是|對|对|沒錯|没错|可以|不行",
	topicChanges:  "關於|关于|至於|至于",
	advice:        "建議|建议",

	wondering: "确认",
	moments:   "現在|现在|目前|還在|还在|了嗎|了吗",
	states:    "進度|进度",
}
