package words

var japanese = language{
	requests: "てもらえ|てくれ|てください|ていただけ|お願い",
	telling:  "教えて|説明",
	opinions: "思う|思い|おすすめ|べき",
	bare:     "思いますか|思う|如何|教えて|説明して",

	announcements: "確認します|調べます|調査します|報告します|てみます|ていきます|てみましょう|させてください|お待ちください",
	lookups:       "確認|調べ|調査|見てみ",
	waits:         "お待ちください|少々お待ちください",
	progress:      "まず|次に",
	promises:      "お待ち|報告します",
	underway:      "待ちます|待機|バックグラウンドで",
	reports:       "完了|修正しました|追加しました|更新しました",
	courtesies:    "いい質問ですね|良い質問ですね|良い質問です|いい質問です|なるほど|了解です|了解しました|承知しました|わかりました",
	verdicts:      "はい|いいえ|その通りです",
	agreements:    "おっしゃる通り",
	answerLabels:  "ご質問|結論|回答",
	advice:        "おすすめ|推奨",
	causes:        "原因|理由|ためです|からです",
	addressing:    "ですか|ますか|ましょうか|でしょうか",
	clarifying:    "確認させてください|教えていただけますか",

	whys:        "なぜ|なんで|どうして",
	amounts:     "いくつ|どのくらい|どれくらい|何件|何個",
	tags:        "ますか|ですか|よね",
	resumptions: "続けて|続き|続行|再開",

	wondering: "確認",
	moments:   "今は|まだ|もう",
	states:    "進捗|状況",
}
