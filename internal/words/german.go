package words

var german = language{
	announcements: "lass mich|ich werde",
	verdicts:      "ja|nein",

	moments: "jetzt|noch",
}
