package rules

import (
	"sort"
	"strings"
	"unicode"

	"archie/internal/transcript"
)

// markOpen decides what still waits on somebody. A flagged ask does until the
// person types again, and one with no reply until it is asked again and answered.
func markOpen(found []Ask, events []transcript.Event) {
	var typed []*transcript.Event
	for _, e := range conversing(events) {
		if e.Typed() || e.Kind == transcript.Choice {
			typed = append(typed, e)
		}
	}
	lastAnswered := map[string]int{}
	for i := range found {
		if a := &found[i]; a.Status == Answered {
			key := wording(a.Context.Text() + a.Question.Text())
			lastAnswered[key] = max(lastAnswered[key], a.Question.Event.Seq)
		}
	}
	for i := range found {
		switch a := &found[i]; a.Status {
		case Flagged:
			next := sort.Search(len(typed), func(n int) bool { return typed[n].Seq > a.Pointer.Seq })
			if a.Open = next == len(typed); !a.Open {
				a.UserReply = Whole(typed[next])
			}
		case NoReply:
			a.Open = lastAnswered[wording(a.Context.Text()+a.Question.Text())] <= a.Question.Event.Seq
		}
	}
}

// wording is a question without its case, spacing and punctuation.
func wording(text string) string {
	return strings.Map(func(r rune) rune {
		if isWordy(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
