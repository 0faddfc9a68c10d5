package prose

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func sentencesOf(text string, style Style) string {
	var got []string
	for sentence := range Sentences(text, style) {
		got = append(got, sentence.In(text))
	}
	return strings.Join(got, "|")
}

func TestSentences(t *testing.T) {
	for _, c := range []struct{ text, plain, careful string }{
		{"One. Two!  Three?\nFour\r\nFive", "One.|Two!|Three?|Four|Five", "One.|Two!|Three?|Four|Five"},
		{"See main.go?x=1 now", "See main.go?x=1 now", "See main.go?x=1 now"},
		{"Why?! Really", "Why?!|Really", "Why?!|Really"},
		{"Use one, e.g. Redis vs. SQLite.", "Use one, e.g.|Redis vs.|SQLite.", "Use one, e.g. Redis vs. SQLite."},
		{"1. Is it? It is 2. Yes", "1.|Is it?|It is 2.|Yes", "1. Is it?|It is 2.|Yes"},
		{"何？はい。「なぜ？」です", "何？はい。「なぜ？」です", "何？|はい。|「なぜ？」です"},
		{" \n\t", "", ""},
	} {
		if plain, careful := sentencesOf(c.text, Plain), sentencesOf(c.text, Careful); plain != c.plain || careful != c.careful {
			t.Errorf("%q: got %q and %q", c.text, plain, careful)
		}
	}
}

func TestClip(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Clip("héllo", 5), "héllo"},
		{Clip("héllo wörld", 7), "héllo…"},
		{Clip("日本語の文", 3), "日本…"},
		{ClipStart("héllo", 5), "héllo"},
		{ClipStart("one two three?", 10), "…three?"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Is it cached, or Caching caches?": "cach cach cach",
		"What's in main.go?":               "main go",
		"DBの設定を確認":                         "db 設定 確認",
		"What do you think?":               "",
	} {
		if got := strings.Join(slices.Collect(Terms(text)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// FuzzSplit checks that sentences are in order, whole characters, and together
// all of the text; and that blotting moves nothing.
func FuzzSplit(f *testing.F) {
	for _, seed := range []string{
		"One. Two?\r\nThree e.g. four", "何？「なぜ？」。", "a ? b : c `x?` \"y?\" ```\n?\n```", "# A\n- [ ] b?\n| c |\n\nwhy?",
		"<pasted_content>?</pasted_content>", "\xff? \u2003.", "this feedback:\n?",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		own := OwnWords(text, nil)
		if len(own) != len(text) || utf8.ValidString(text) && !utf8.ValidString(own) {
			t.Fatalf("blotting gave %q", own)
		}
		for _, style := range []Style{Plain, Careful} {
			end := 0
			for s := range Sentences(text, style) {
				if s.Empty() || s.Start < end || strings.TrimFunc(text[end:s.Start], unicode.IsSpace) != "" {
					t.Fatalf("style %d: %v after %d", style, s, end)
				}
				end = s.End
			}
			if strings.TrimFunc(text[end:], unicode.IsSpace) != "" {
				t.Fatalf("style %d lost %q", style, text[end:])
			}
		}
		for s := range Sentences(own, Careful) {
			if utf8.ValidString(text) && !utf8.ValidString(s.In(text)) {
				t.Fatalf("%v cuts a character", s)
			}
		}
		for term := range Terms(text) {
			if term == "" {
				t.Fatal("an empty term")
			}
		}
	})
}
