package render

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"archie"
)

func drawGrid(s Screen, asks ...archie.Ask) string {
	var b strings.Builder
	s.grid(&b, asks)
	return b.String()
}

func TestTheGridOnATerminal(t *testing.T) {
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	ask := func(seq int, question, excerpt string) archie.Ask {
		return archie.Ask{
			Question: question, AnswerExcerpt: excerpt, AskedBy: archie.User, Status: archie.Answered,
			Sequence: seq, Pointer: archie.Pointer{Sequence: seq + 1}, Timestamp: new(now.Add(-2 * time.Hour)),
		}
	}
	working, afterContext := ask(99, "Is the cache on?", ""), ask(3, "Why?", "The disk was full.")
	working.Status, working.Reason = archie.NoReply, archie.InProgress
	afterContext.Context = strings.Repeat("It ran for long. ", 9) + "Then it failed."
	asks := []archie.Ask{
		working, ask(20, "Is it fast?", "Both."), ask(20, "Who pays?", "We do."), ask(20, "Is it safe?", "Both."),
		ask(9, "Is it safe?", "Both."), ask(7, "What changed?", strings.Repeat("One more thing changed. ", 8)), afterContext,
	}
	const want = `seq 100 working   Is the cache on?
        2h ago    (being worked on)

seq 21  answered  Is it fast? Is it safe?
        2h ago    — Both.

seq 21  answered  Who pays?
        2h ago    — We do.

seq 10  answered  Is it safe?
        2h ago    — Both.

seq 8   answered  What changed?
        2h ago    — One more thing changed. One
                    more thing changed. One more…

seq 4   answered  …long. It ran for long. It ran
        2h ago    for long. Then it failed. Why?
                  — The disk was full.
`
	if got := drawGrid(Screen{Width: 49, Now: now}, asks...); got != want {
		t.Errorf("got\n%s", got)
	}
	piped := drawGrid(Screen{Now: now}, asks...)
	if strings.Count(piped, "\n") != len(asks) || !strings.Contains(piped, Question(&afterContext)+" — The disk was full.\n") {
		t.Errorf("a pipe got\n%s", piped)
	}
}

func TestTheGridFitsAnyWidthInAFewLines(t *testing.T) {
	ask := archie.Ask{
		Question: strings.Repeat("ポートは何番ですか？ 🚩 family 👨‍👩‍👧? ", 8), Status: archie.Answered, Pointer: archie.Pointer{Sequence: 412},
		AnswerExcerpt: strings.Repeat("三千番です。 See a/very/long/path/that-has/no/space/in/it/at/all.json ", 3),
	}
	for width := 20; width <= 200; width++ {
		grid := drawGrid(Screen{Width: width, Color: true}, ask)
		for line := range strings.Lines(grid) {
			if ansi.StringWidth(line) > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
		if strings.Count(grid, "\n") > 5 || !strings.Contains(grid, "ポートは") || !strings.Contains(grid, "三千番") {
			t.Errorf("at %d columns: %q", width, grid)
		}
	}
}

func TestALongClosingQuestionKeepsItsEnd(t *testing.T) {
	ask := archie.Ask{AskedBy: archie.Assistant, Reason: archie.ClosingQuestion, Question: "1. Add the index 2. Drop the view 3. Vacuum. Shall I start?"}
	if got := (Screen{}).QuestionLines(&ask, true, 26, 1); got[0] != "…3. Vacuum. Shall I start?" {
		t.Errorf("got %q", got)
	}
}

func TestRemarksSayWhatClosedAnAsk(t *testing.T) {
	reply := &archie.Quote{Pointer: archie.Pointer{Sequence: 9}, Excerpt: "In parts."}
	for want, ask := range map[string]archie.Ask{
		"interrupted":              {Status: archie.NoReply, Reason: archie.Interrupted, Open: true},
		"interrupted; you went on": {Status: archie.NoReply, Reason: archie.Interrupted},
		"interrupted; dismissed":   {Status: archie.NoReply, Reason: archie.Interrupted, Dismissed: true},
		"being worked on":          {Status: archie.NoReply, Reason: archie.InProgress},

		"left out of the reply; asked again and answered":           {Status: archie.NoReply, Reason: archie.LeftOut},
		"left out of the reply; you went on; rewound":               {Status: archie.NoReply, Reason: archie.LeftOut, Rewound: true},
		"handed back; you replied at seq 9: In parts.":              {Status: archie.Flagged, Reason: archie.HandedBack, UserReply: reply},
		"the assistant asked; question form; the assistant went on": {Status: archie.Flagged, Reason: archie.QuestionForm, AskedBy: archie.Assistant},
	} {
		if got := Remarks(&ask); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShowCommandIsSafeForAShell(t *testing.T) {
	for session, want := range map[string]string{"5e1f0c2a": "5e1f0c2a#7", "my log.jsonl": "'my log.jsonl'#7", "-": "-- -#7"} {
		if got := showCommand(session, 7); got != "archie session show "+want {
			t.Errorf("got %s", got)
		}
	}
}
