package lang

import snowball "github.com/kljensen/snowball/swedish"

var swedish = language{
	stemmer:         snowball.Stem,
	stemMark:        "0sv",
	accentedEndings: "löst",
	stopWords:       "är att av då där de den denna det detta eller en ett för från har här hur inte jag kan med men när och också om på så ska som till vad varför vilka vilken",
	lookalikes:      "alla du han i man mig min nu se var vi vill",

	questions: "^varför|vad|hur|vilken|vilket|vilka|vem *, ^var|när är|finns|ligger|ska|körs, ^är|finns|behöver|borde|ska|måste det|den|vi|jag",
	tellMe:    "~förklara, jag undrar",
}
