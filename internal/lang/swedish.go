package lang

import snowball "github.com/kljensen/snowball/swedish"

var swedish = language{
	stemmer:         snowball.Stem,
	stemMark:        "0sv",
	accentedEndings: "löst",
	stopWords:       "att av då där de den denna det detta eller en ett för från har här hur inte jag kan med när och också om på ska som till vad varför vilka vilken",
	lookalikes:      "alla du han i man men mig min nu se så var vi vill är",

	questions: "^varför|vad|hur|vilken|vilket|vilka|vem *, ^var|när är|finns|ligger|ska|körs, ^är|finns|behöver|borde|ska|måste det|den|vi|jag",
	tellMe:    "~förklara, jag undrar",
}
