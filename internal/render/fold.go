package render

import (
	"slices"

	"archie"
	"archie/internal/prose"
)

// Group is the asks that a list shows as one entry. Its own Ask is the first's, unsure if any of them is.
type Group struct {
	archie.Ask
	Members []*archie.Ask
}

// Folded groups the asks of one prompt that differ only in their question, and leaves out each
// rewound draft of a question that was then sent. What can be dismissed, or brought back, stays by itself.
func Folded(list []*archie.Ask) (groups []Group) {
	type outcome struct {
		session, answer, remarks string
		asked, pointer           int
	}
	places := map[outcome]int{}
	var sent []*archie.Ask // of the nearest later prompt that was not rewound
	for _, a := range list {
		if a.Rewound && !a.Open && slices.ContainsFunc(sent, func(later *archie.Ask) bool { return isDraftOf(a, later) }) {
			continue
		}
		if !a.Rewound && a.AskedBy == archie.User {
			sent = append(slices.DeleteFunc(sent, func(later *archie.Ask) bool { return later.Sequence != a.Sequence }), a)
		}
		sure := *a
		sure.Unsure = false
		key := outcome{a.SessionID, shortAnswer(a), Remarks(&sure), a.Sequence, a.Pointer.Sequence}
		at, known := places[key]
		if !known || a.Open || a.Dismissed {
			at = len(groups)
			places[key] = at
			groups = append(groups, Group{Ask: *a})
		}
		groups[at].Members = append(groups[at].Members, a)
		groups[at].Unsure = groups[at].Unsure || a.Unsure
	}
	return groups
}

// isDraftOf reports whether a later question has most of a rewound one's terms, and has got at least as far.
func isDraftOf(draft, sent *archie.Ask) bool {
	gotFurther := draft.Status == archie.Answered && sent.Status != archie.Answered
	if draft.SessionID != sent.SessionID || gotFurther {
		return false
	}
	terms, kept, shared := slices.Collect(prose.Terms(draft.Question)), slices.Collect(prose.Terms(sent.Question)), 0
	for _, term := range terms {
		if slices.Contains(kept, term) {
			shared++
		}
	}
	return draft.Question == sent.Question || 2*shared > len(terms)
}

// Alone is the group of one ask.
func Alone(a *archie.Ask) Group { return Group{*a, []*archie.Ask{a}} }

// Joined returns the group as one ask, whose question is all of theirs.
func (g *Group) Joined() *archie.Ask {
	one := g.Ask
	for _, a := range g.Members[1:] {
		one.Question += " " + a.Question
	}
	return &one
}

func pointersTo(list []archie.Ask) []*archie.Ask {
	pointers := make([]*archie.Ask, len(list))
	for i := range list {
		pointers[i] = &list[i]
	}
	return pointers
}
