package lang

import snowball "github.com/kljensen/snowball/norwegian"

var norwegian = language{
	stemmer:    snowball.Stem,
	stemMark:   "0no",
	stopWords:  "av de den denne det dette eller en er et fra har hva hvilke hvilken hvor hvordan hvorfor ikke jeg kan med når også om på skal som til",
	lookalikes: "alle at ble blir du for han i meg men min nå og så var ved vi å",

	questions: "^hvorfor|hva|hvordan|hvilken|hvilket|hvilke|hvem|hvor *, ^er|finnes|trenger|bør|skal det|den|vi|jeg",
	tellMe:    "~forklar, jeg lurer på",
}
