package render

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"archie"
)

func TestAHandoverFitsItsSizeAndCutsWhatIsOpenLast(t *testing.T) {
	long := strings.Repeat("長い <b> text ", 400)
	r := &archie.Handover{Folder: "~/shop", Goal: &archie.Message{Sequence: 1, Text: long}, Ending: archie.EndedFailed, Doing: "npm test"}
	r.Branch, r.Title, r.Last = "fix-tax", long, []archie.Message{{Sequence: 9, Role: archie.Assistant, Text: long}}
	for i := range 40 {
		r.Instructions = append(r.Instructions, archie.Statement{Sequence: 100 + i, Words: long})
		r.Files = append(r.Files, fmt.Sprint("src/file", i))
		r.Answers = append(r.Answers, archie.Ask{Sequence: i, Question: long, AnswerExcerpt: "So."})
	}
	r.Decisions, r.Open = r.Instructions, []archie.Ask{{Question: "Merge it now?"}, {Question: "Or wait?"}}
	for size := LeastHandover; size < 30_000; size += size / 3 {
		text := Handover(r, size)
		if n := utf8.RuneCountInString(text); n > size || !strings.Contains(text, "Or wait?") || !strings.Contains(text, "Left out for room: ") {
			t.Errorf("%d characters for a size of %d:\n%s", n, size, text)
		}
	}
	for _, want := range []string{"#100)", "#139)", "Branch: fix-tax", "## Goal", "npm test", "instructions, newest", "decisions, newest", "src/file0", "## Latest answers"} {
		if !strings.Contains(Handover(r, UsualHandover), want) {
			t.Errorf("%q was crowded out", want)
		}
	}
}
