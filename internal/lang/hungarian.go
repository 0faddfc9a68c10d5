package lang

import snowball "github.com/kljensen/snowball/hungarian"

var hungarian = language{
	stemmer:         snowball.Stem,
	stemMark:        "0hu",
	accentedEndings: "ból ből ról ről tól től nál nél ért ként höz ünk ük",
	stopWords:       "akkor amely amikor azt csak de egy és ez ezt hogy hogyan hol kell lehet melyik miért mikor mert nem nincs pedig vagy",
	lookalikes:      "a az ha is már meg még mi minden mit van volt",

	questions: "^miért|miert|hogyan|hol|melyik|mikor|mennyi|hány|milyen *, ^mi az|a|ez|történik",
	tellMe:    "~magyarázd",
}
