package words

var french = language{
	announcements: "je vais|laisse-moi",
	verdicts:      "oui|non",

	moments: "maintenant",
}
