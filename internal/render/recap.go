package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// Recap is the message at a turn's end, or "":
//
//	Answered earlier in this turn (/asks #12 shows it all):
//	  Where are the logs kept? — seq 12: They go to /var/log/shop.
//	Not answered:
//	  Is the cache shared? — seq 9
func (n Notes) Recap(asks []report.Ask) string {
	var answered, unanswered []string
	for _, a := range slices.SortedStableFunc(slices.Values(asks), bySeq) {
		line := fmt.Sprintf("  %s — seq %d", Question(&a), a.Pointer.Sequence)
		if a.Status != rules.Answered {
			unanswered = append(unanswered, line)
			continue
		}
		if answered == nil {
			answered = []string{"Answered earlier in this turn (" + n.showPrompt("", a.Pointer.Sequence) + " shows it all):"}
		}
		answered = append(answered, line+": "+Inline(a.AnswerExcerpt))
	}
	if unanswered != nil {
		answered = append(answered, "Not answered:")
	}
	return strings.Join(append(answered, unanswered...), "\n")
}

func bySeq(a, b report.Ask) int { return cmp.Compare(a.Sequence, b.Sequence) }

// LeftWaiting is the one line for a session that is resumed, or "".
func (n Notes) LeftWaiting(r *report.Overview) string {
	if len(r.Waiting) == 0 {
		return ""
	}
	newest := &r.Waiting[0]
	line := fmt.Sprintf("Left waiting: %s — seq %d", prose.Clip(Question(newest), gist), newest.Pointer.Sequence)
	if r.Open > 1 {
		line += fmt.Sprintf(", and %d more (%s lists them)", r.Open-1, n.Command)
	}
	return line
}
