package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/words"
)

// These functions look at one sentence of a reply, in lower case.

const clauseMarks = ".,!:;—–-。、，！：～ *_"

// pleasantry returns how many bytes at the start of a sentence are only manners.
//
//	yes  "Good question — "   "Got it."   "That's a fair point, "   "なるほど、"
//	no   "Good tests are slow."   "You're right"
func pleasantry(folded string) int {
	const short = 45
	if len(folded) < short && words.Praise.In(folded) && words.Praised.In(folded) && !strings.ContainsAny(folded, ",—:-") {
		return len(folded)
	}
	for rest := folded; ; {
		clause := strings.TrimLeft(rest, "*_ ")
		n := max(words.Courtesies.Opening(clause), praising(clause))
		after := strings.TrimLeft(clause[n:], clauseMarks)
		if n == 0 || after != "" && strings.TrimSpace(clause[n:len(clause)-len(after)]) == "" {
			return len(folded) - len(rest)
		}
		rest = after
	}
}

// praising returns the length of a leading "great question", or 0.
func praising(clause string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(clause, "that's "), "a ")
	object := strings.TrimLeft(rest[words.Praise.Opening(rest):], " ")
	if len(object) == len(rest) || words.Praised.Opening(object) == 0 {
		return 0
	}
	return len(clause) - len(object) + words.Praised.Opening(object)
}

// statement returns what a sentence states before it turns to announcing.
//
//	"The key is missing from the file, so let me add it."   "the key is missing from the file, so "
//	"Now I have the full picture."   "---"   "設定を確認します。"   nothing
func statement(folded string) string {
	const shortest, longestReadiness = 25, 70
	folded = words.PlainApostrophes(folded)
	switch at := words.Announcements.Index(folded); {
	case !strings.ContainsFunc(folded, isWordy), strings.Contains(folded, "────"), words.Waits.Opening(folded) > 0,
		len(folded) < longestReadiness && words.Readiness.In(folded):
		return ""
	case at < 0:
		return folded
	case at >= shortest && folded[at] < utf8.RuneSelf, isVerdict(folded):
		return folded[:at]
	}
	return "" // too little stands before it; or the verb comes last, and the whole sentence announces
}

func announces(folded string) bool {
	return words.Waits.Opening(folded) > 0 || words.Announcements.In(words.PlainApostrophes(folded))
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isVerdict reports whether a sentence begins with a yes or a no that stands by itself.
//
//	yes  "No, it is cached."   "**Yes** — it is."   "You're right that it is."
//	no   "No webhook arrived."
func isVerdict(folded string) bool {
	folded = strings.TrimLeft(words.PlainApostrophes(folded), "*_ ")
	n := words.Verdicts.Opening(folded)
	after := strings.TrimLeft(folded[n:], " ")
	return words.Agreements.Opening(folded) > 0 || n > 0 && (after == "" || len(strings.TrimLeft(after, clauseMarks)) < len(after))
}

// endsAsking reports whether text ends in a question mark, bold or not.
func endsAsking(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_"))
	return strings.ContainsRune(QuestionMarks, last)
}
