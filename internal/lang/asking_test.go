package lang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestSentences runs the files under testdata. A line is a verdict and a sentence:
// "asks" or "no" for a person's, with "=>" before the reply to it and "(talk)" where no work followed, and
// "waits" or "rests" for an assistant's.
func TestSentences(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) != len(languages) {
		t.Fatalf("want a file for each language, got %v: %v", files, err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			want, text, _ := strings.Cut(strings.TrimSpace(line), " ")
			sentence, reply, _ := strings.Cut(strings.TrimSpace(text), " => ")
			reply, onlyTalks := strings.CutPrefix(reply, "(talk) ")
			asks, stance := Asks(sentence, Setting{Reply: reply, OnlyTalks: onlyTalks}), StanceOf(sentence)
			waits := stance.Waits && !stance.Idle
			if right := map[string]bool{"asks": asks, "no": !asks, "waits": waits, "rests": !waits}; !right[want] {
				t.Errorf("%s: wrong on %s", file, line)
			}
		}
	}
}

func TestNotation(t *testing.T) {
	for _, c := range []struct {
		pattern, sentence string
		want              bool
	}{
		{"how do|does", "so HOW does it", true},
		{"how do|does", "how doesnt", false},
		{"is * slow", "is it slow", true},
		{"is * slow", "is slow", false},
		{"would -ing", "would caching", true},
		{"would -ing", "would ring", false},
		{"can !we|you be", "can redis be", true},
		{"can !we|you be", "can you be", false},
		{"^* ли", "нужен ли", true},
		{"if ... then", "if then", true},
		{"if ... then", "if " + strings.Repeat("x ", 39) + "then", true},
		{"if ... then", "if " + strings.Repeat("x ", 40) + "then", false},
		{"^why", "ok, so why", true},
		{"^why", "fine, why", false},
		{"~why", "fine, why", true},
		{"~why", "fine but why", true},
		{"~why", "fine and why", false},
		{"or not$", "or not, then", true},
		{"or not$", "or not yet", false},
		{"or not$$", "or not, then", false},
		{"or not$$", "then, or not", true},
		{"whats", "What’s", true},
		{"why", "a/why.go what-why why_not", false},
		{"吗$", "好吗 继续", true},
		{"吗$", "好吗 go", false},
		{"해줘", "해 줘", true},
	} {
		p, x := parse(c.pattern), index{}
		x.add(&p)
		if got := len(x.matches(split(c.sentence))) > 0; got != c.want {
			t.Errorf("%q in %q: got %v", c.pattern, c.sentence, got)
		}
	}
}

// A pattern with a capital or an apostrophe in it would never match.
func TestPatternsAreWrittenAsWordsAreSplit(t *testing.T) {
	for _, x := range []index{typedPatterns(), replyPatterns()} {
		for first, patterns := range x {
			for _, p := range patterns {
				for _, slot := range slices.Concat([]string{first}, p.slots[1:]) {
					for text := range strings.SplitSeq(strings.TrimPrefix(slot, "!"), "|") {
						wild := text == anyWord || text == anyGap && text != first
						if words := split(text); !wild && (text == first || text[0] != '-') && (len(words) != 1 || words[0].text != text) {
							t.Errorf("%q in %q is no word", text, p.slots)
						}
					}
				}
			}
		}
	}
}
