package words

var japanese = language{
	announcements: "確認します|調べます|調査します|報告します|てみます|ていきます|てみましょう|させてください|お待ちください",
	progress:      "まず|次に",
	promises:      "お待ち|待ちます|待機|バックグラウンドで|報告します",
	courtesies:    "いい質問ですね|良い質問ですね|良い質問です|いい質問です|なるほど|了解です|了解しました|承知しました|わかりました",
	verdicts:      "はい|いいえ|その通りです",
	agreements:    "おっしゃる通り",
	advice:        "おすすめ|推奨|結論",

	wondering: "確認",
	moments:   "今は|まだ|もう",
	states:    "進捗|状況",
}
