package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These functions look at one sentence of a reply, in lower case.

// lower is text in lower case, with every byte in its place.
func lower(text string) string {
	if folded := strings.ToLower(text); len(folded) == len(text) {
		return folded
	}
	return text
}

const clauseMarks = ".,!:;—–-。、，！：～ *_"

// pleasantry returns how many bytes at the start of a sentence are only manners.
//
//	yes  "Good question — "   "Got it."   "That's a fair point, "   "なるほど、"
//	no   "Good tests are slow."   "You're right"
func pleasantry(words string) int {
	const short = 45
	if len(words) < short && praise.in(words) && praised.in(words) && !strings.ContainsAny(words, ",—:-") {
		return len(words)
	}
	for rest := words; ; {
		clause := strings.TrimLeft(rest, "*_ ")
		n := max(courtesies.opening(clause), praising(clause))
		after := strings.TrimLeft(clause[n:], clauseMarks)
		if n == 0 || after != "" && strings.TrimSpace(clause[n:len(clause)-len(after)]) == "" {
			return len(words) - len(rest)
		}
		rest = after
	}
}

// praising returns the length of a leading "great question", or 0.
func praising(clause string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(clause, "that's "), "a ")
	object := strings.TrimLeft(rest[praise.opening(rest):], " ")
	if len(object) == len(rest) || praised.opening(object) == 0 {
		return 0
	}
	return len(clause) - len(object) + praised.opening(object)
}

// statement returns what a sentence states before it turns to announcing.
//
//	"The key is missing from the file, so let me add it."   "the key is missing from the file, so "
//	"Now I have the full picture."   "---"   "設定を確認します。"   nothing
func statement(words string) string {
	const shortest, longestReadiness = 25, 70
	words = plainApostrophes(words)
	switch at := announcements.index(words); {
	case !strings.ContainsFunc(words, isWordy), strings.Contains(words, "────"), holdings.opening(words) > 0,
		len(words) < longestReadiness && readiness.in(words):
		return ""
	case at < 0:
		return words
	case at >= shortest && words[at] < utf8.RuneSelf, isVerdict(words):
		return words[:at]
	}
	return "" // too little stands before it; or the verb comes last, and the whole sentence announces
}

func announces(words string) bool {
	return holdings.opening(words) > 0 || announcements.in(plainApostrophes(words))
}

func plainApostrophes(words string) string { return strings.ReplaceAll(words, "’", "'") }

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isVerdict reports whether a sentence begins with a yes or a no that stands by itself.
//
//	yes  "No, it is cached."   "**Yes** — it is."   "You're right that it is."
//	no   "No webhook arrived."
func isVerdict(words string) bool {
	words = strings.TrimLeft(plainApostrophes(words), "*_ ")
	n := verdicts.opening(words)
	after := strings.TrimLeft(words[n:], " ")
	return agreements.opening(words) > 0 || n > 0 && (after == "" || len(strings.TrimLeft(after, clauseMarks)) < len(after))
}

// endsAsking reports whether text ends in a question mark, bold or not.
func endsAsking(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_"))
	return strings.ContainsRune(questionMarks, last)
}
