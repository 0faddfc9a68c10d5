package words

var portuguese = language{
	announcements: "vou|deixa-me",
	verdicts:      "sim|não",

	moments: "agora",
}
