package rules

import (
	"sort"
	"strings"
	"unicode"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// markOpen decides what still waits on somebody.
//
//	flagged                          until the person types again
//	one of several with numbers      or until a reply that does not go by those numbers
//	a form                           or until the assistant goes on without a choice
//	left out of a reply              until it is asked again and answered
//	cut short, or taken back         until either
//
// regex_v1 cannot tell why there was no reply, so it keeps all of those as if left out.
func markOpen(found []Ask, events []transcript.Event, method Method, partly partlyAnswered) {
	var typed []*transcript.Event
	lastReply := 0
	for _, e := range conversationEvents(events) {
		if e.Typed() || e.Kind == transcript.Choice {
			typed = append(typed, e)
		} else if e.Kind == transcript.Reply {
			lastReply = e.Seq
		}
	}
	movedOn := lastMoveOn(events)
	lastAnswered := map[string]int{}
	for i := range found {
		if a := &found[i]; a.Status == Answered {
			key := wording(a.Context.Text() + a.Question.Text())
			lastAnswered[key] = max(lastAnswered[key], a.Asked.Seq)
		}
	}
	for i := range found {
		switch a := &found[i]; a.Status {
		case Flagged:
			if a.Reason == ClosingQuestion || a.Reason == FlagLine && partly.leaves(a.Question.Event, lineNumber(a.Question)) {
				a.Open = true // a closing question is listed only while it is
				continue
			}
			next := sort.Search(len(typed), func(n int) bool { return typed[n].Seq > a.Pointer.Seq })
			if next < len(typed) {
				a.UserReply = Whole(typed[next])
			}
			wentOn := method != RegexV1 && a.Reason == QuestionForm && lastReply > a.Pointer.Seq
			a.Open = next == len(typed) && !wentOn
		case NoReply:
			lasts := method == RegexV1 || a.Reason == LeftOut && !a.Rewound
			answered := lastAnswered[wording(a.Context.Text()+a.Question.Text())] > a.Asked.Seq
			a.Open = !answered && (lasts || movedOn <= a.Asked.Seq)
		}
	}
	if method != RegexV1 {
		closeDoubles(found)
	}
}

// closeDoubles leaves one entry open for one decision: the latest of those that are worded alike, and
// the assistant's own entries rather than the person's question that they hand back.
func closeDoubles(found []Ask) {
	type decision struct {
		byUser  bool
		wording string
	}
	decisionOf := func(a *Ask) decision {
		return decision{a.ByUser, wording(a.Context.Text()) + questionWording(a.Question.Text())}
	}
	latest, asking := map[decision]int{}, map[*transcript.Event]bool{}
	for i := range found {
		if a := &found[i]; a.Open {
			latest[decisionOf(a)] = max(latest[decisionOf(a)], a.Asked.Seq)
			asking[a.Question.Event] = true
		}
	}
	for i := range found {
		if a := &found[i]; a.Open && (latest[decisionOf(a)] > a.Asked.Seq || asking[a.Reply.Event]) {
			a.Open = false
		}
	}
}

// lastMoveOn returns the seq at which the person last typed with the assistant at rest, or 0.
// What is typed mid-turn, or queued behind a prompt, was typed before the reply was due.
func lastMoveOn(events []transcript.Event) (seq int) {
	stopped := false
	for at, e := range conversationEvents(events) {
		if transcript.StartsTurn(events, at) || e.Typed() && stopped {
			seq = e.Seq
		}
		stopped = e.Kind == transcript.Interrupt || e.Kind == transcript.Failure
	}
	return seq
}

// wording is a question without its case, spacing and punctuation.
func wording(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z': // as nearly all are
			kept.WriteByte(byte(r))
		case r != ' ' && prose.IsWordy(r):
			kept.WriteRune(unicode.ToLower(r))
		}
	}
	return kept.String()
}
