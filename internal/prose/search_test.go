package prose

import (
	"strings"
	"testing"
)

func searchTerms(text string) (terms []string) {
	EachSearchTerm(text, func(term string, _ int) { terms = append(terms, term) })
	return terms
}

func TestSearchTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Café, CAFE.":                      "cafe cafe",
		"C, C++17 or F#?":                  "c c++ 17 or f#",
		"dry-run":                          "dry run dryrun",
		"dryRun()":                         "dry run dryrun",
		"see main.go. Next":                "see main go maingo next",
		"isn't":                            "isn t",
		"設定方法":                             "設定 定方 方法",
		"用Redis嗎":                          "用 redis 嗎",
		"ｶﾞｽ":                              "ガス",
		"모델은":                              "모델 델은",
		"Привет, мир":                      "привет мир",
		`"*" ^ ( 🙂`:                        "",
		strings.Repeat("a", longestTerm+1): "",
	} {
		if got := strings.Join(searchTerms(text), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
