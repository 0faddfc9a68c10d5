package words

var chinese = language{
	announcements: "讓我|让我|我來|我来|我先|先讓|先让|稍等|我会先|我會先|接下来我|接下來我",
	lookups:       "检查|檢查|看看|看一下|查看|确认|確認|排查",
	waits:         "稍等|请稍等|請稍等",
	progress:      "先看|接下來|接下来",
	promises:      "稍等|稍后汇报|稍後回報",
	underway:      "等待|背景執行|后台",
	reports:       "已完成|完成|已修复|已修復|已更新|已添加|已提交|搞定|改好了",
	courtesies:    "好問題|好问题|好的|了解|明白",
	verdicts:      "是的|不是|對|对|沒錯|没错|可以|不行",
	agreements:    "你说得对|你說得對|你说的对",
	topicChanges:  "關於|关于|至於|至于",
	answerLabels:  "你的问题|你的問題|简单说|簡單說|结论|答案",
	advice:        "建議|建议|推荐|推薦",
	causes:        "因为|因為|原因|问题在|問題在|由于|由於|根因",
	addressing:    "你|您",
	clarifying:    "需要了解|需要先确认|需要先確認|请问你指|請問你指",

	whys:        "为什么|為什麼|为啥|为何|為何|怎么回事",
	amounts:     "多少|多久|几个|幾個",
	tags:        "吗|嗎|是不是|是否|有没有|有沒有|能不能",
	resumptions: "继续|繼續|重试|重試",

	wondering: "确认",
	moments:   "現在|现在|目前|還在|还在|了嗎|了吗",
	states:    "進度|进度",
}
