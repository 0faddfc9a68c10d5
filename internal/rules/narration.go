package rules

import (
	"strings"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
)

// These functions tell what one sentence of a reply states from what is only
// manners or narration. The sentence has been through lang.Fold.

const clauseMarks = ".,!:;—–-。、，！：～ *_"

// pleasantry returns how many bytes at the start of a sentence are only manners.
//
//	yes  "Good question — "   "Got it."   "That's a fair point, "   "なるほど、"
//	no   "Good tests are slow."   "You're right"
func pleasantry(folded string) int {
	onlyPraise := len(folded) < limits.praise && lang.Praised.In(folded) && lang.Praise.In(folded)
	if onlyPraise && !strings.ContainsAny(folded, ",—:-") {
		return len(folded)
	}
	for rest := folded; ; {
		clause := strings.TrimLeft(rest, "*_ ")
		n := max(lang.Courtesies.Opening(clause), praising(clause))
		if n == 0 || !endsClause(clause[n:]) {
			return len(folded) - len(rest)
		}
		rest = strings.TrimLeft(clause[n:], clauseMarks)
	}
}

// endsClause reports whether the text after a phrase leaves that phrase standing by itself.
func endsClause(after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	return strings.TrimSpace(after) == "" || strings.ContainsRune(clauseMarks, next)
}

// praising returns the length of a leading "great question", or 0.
func praising(clause string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(clause, "that's "), "a ")
	object := strings.TrimLeft(rest[lang.Praise.Opening(rest):], " ")
	if len(object) == len(rest) || !lang.Praised.Opens(object) {
		return 0
	}
	return len(clause) - len(object) + lang.Praised.Opening(object)
}

// statement returns what a sentence states before it turns to announcing.
//
//	"The key is missing from the file, so let me add it."   "the key is missing from the file, so "
//	"Now I have the full picture."   "---"   "設定を確認します。"   nothing
func statement(folded string) string {
	drawn := !strings.ContainsFunc(folded, prose.IsWordy) || strings.Contains(folded, "────")
	ready := len(folded) < limits.readiness && lang.Readiness.In(folded)
	if drawn || ready || lang.Waits.Opens(folded) {
		return ""
	}
	switch at := lang.Announcements.Index(folded); {
	case at < 0:
		return folded
	case at >= limits.clause && folded[at] < utf8.RuneSelf, isVerdict(folded):
		return folded[:at]
	}
	return "" // too little stands before it; or the verb comes last, and the whole sentence announces
}

// isVerdict reports whether a sentence begins with a yes or a no that stands by itself.
//
//	yes  "No, it is cached."   "**Yes** — it is."   "You're right that it is."
//	no   "No webhook arrived."
func isVerdict(folded string) bool {
	folded = strings.TrimLeft(folded, "*_ ")
	n := lang.Verdicts.Opening(folded)
	return lang.Agreements.Opens(folded) || n > 0 && endsClause(folded[n:])
}

// endsAsking reports whether text ends in a question mark, bold or not.
func endsAsking(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_"))
	return strings.ContainsRune(QuestionMarks, last)
}
