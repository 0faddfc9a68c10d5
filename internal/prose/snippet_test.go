package prose

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"archie/internal/lang"
)

func TestSnippetShowsTheWords(t *testing.T) {
	filler := strings.Repeat("and so the story goes on ", 30)
	for _, c := range []struct {
		text, words, want string
		together          int
	}{
		{"The cache\nis warm.", "caching", "^The cache is warm.$", 1},
		{filler + "the caches were warmed " + filler, "cache warm", `^….* the caches were warmed .*…$`, 2},
		{"Café " + filler + "fetchMenuItems " + filler, "cafe menu", `^Café and .* … .*fetchMenuItems .*…$`, 1},
		{strings.Repeat("這是很長的句子", 60) + "資料庫在這裡", "資料", `^….*資料庫在這裡$`, 1},
		{filler, "zebra", `^and so .*…$`, 0},
	} {
		var stems []string
		for _, word := range SearchTerms(c.words) {
			stems = append(stems, lang.Stem(word))
		}
		snippet := SnippetOf(c.text, stems)
		got, together := snippet.Text, snippet.Together
		if !regexp.MustCompile(c.want).MatchString(got) || together != c.together || utf8.RuneCountInString(got) > snippetLength+10 {
			t.Errorf("%q gave %q, with %d together", c.words, got, together)
		}
	}
}

func TestSnippetSaysWhereItsWordsAre(t *testing.T) {
	const text = "First.\n\n  Then the caches."
	if start := SnippetOf(text, []string{lang.Stem("cache")}).Start; text[start:] != "caches." {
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
