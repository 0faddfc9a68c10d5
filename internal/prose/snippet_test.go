package prose

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"archie/internal/lang"
)

func hitsIn(text, words string) []Hit {
	var wanted [][]string
	for _, word := range searchTerms(words) {
		wanted = append(wanted, lang.Stems(word))
	}
	return FindWords(text, wanted)
}

func TestSnippetShowsTheWords(t *testing.T) {
	filler := strings.Repeat("and so the story goes on ", 30)
	for _, c := range []struct {
		text, words, want string
	}{
		{"The cache\nis warm.", "caching", "^The cache is warm.$"},
		{filler + "the caches were warmed " + filler, "cache warm", `^….* the caches were warmed .*…$`},
		{"Café " + filler + "fetchMenuItems " + filler, "cafe menu", `^Café and .* … .*fetchMenuItems .*…$`},
		{strings.Repeat("這是很長的句子", 60) + "資料庫在這裡", "資料", `^….*資料庫在這裡$`},
		{filler, "zebra", `^and so .*…$`},
	} {
		got, _ := Snippet(c.text, hitsIn(c.text, c.words))
		if !regexp.MustCompile(c.want).MatchString(got) || utf8.RuneCountInString(got) > snippetLength+10 {
			t.Errorf("%q gave %q", c.words, got)
		}
	}
}

func TestSnippetSaysWhereItsWordsAre(t *testing.T) {
	const text = "First.\n\n  Then the caches."
	if _, start := Snippet(text, hitsIn(text, "cache")); text[start:] != "caches." {
		t.Errorf("it starts at %q", text[start:])
	}
}

func TestRespellings(t *testing.T) {
	for slip, kind := range map[string]int{"cahce": 0, "acche": 0, "cacche": 1, "cachee": 1, "cacne": 2, "tache": -1, "cach": -1} {
		if got := slices.IndexFunc(Respellings(slip), func(words []string) bool { return slices.Contains(words, "cache") }); got != kind {
			t.Errorf("%s is a slip of kind %d for cache, want %d", slip, got, kind)
		}
	}
}
