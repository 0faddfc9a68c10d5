// Package rules finds the questions in a conversation and the answer to each.
// Events go in and spans of their raw text come out: there is no I/O, no clock,
// no model, and no agent's name.
package rules

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"archie/internal/parallel"
	"archie/internal/transcript"
)

// Method names a set of rules.
type Method string

// The methods.
const (
	RegexV1 Method = "regex_v1"
	RegexV2 Method = "regex_v2"
	Default        = RegexV2
)

// ParseMethod checks a method's name; "" is the default.
func ParseMethod(name string) (Method, error) {
	switch method := Method(cmp.Or(name, string(Default))); method {
	case RegexV1, RegexV2:
		return method, nil
	}
	return "", fmt.Errorf("unknown method %q: use %s or %s", name, RegexV2, RegexV1)
}

// Find returns the asks of a session, newest first; those of one message stay
// in the order written. They point into its events.
func Find(session *transcript.Session, method Method) []Ask {
	events, find := session.Events, findV2
	if method == RegexV1 {
		find = findV1
	}
	var (
		found, flagged []Ask
		partly         partlyAnswered
	)
	parallel.Do(func() { found = find(session) }, func() {
		flagged = flagLines(events)
		if method != RegexV1 {
			partly = partlyAnsweredIn(events)
		}
	})
	found = append(found, flagged...)
	if method != RegexV1 {
		found = append(found, closingQuestions(session, found, partly)...)
	}
	locate(found, session)
	markOpen(found, events, method, partly)
	return newestFirst(found)
}

// newestFirst sorts by index, since an Ask is large to move.
func newestFirst(found []Ask) (sorted []Ask) {
	order := make([]int, len(found))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(found[b].Asked.Seq-found[a].Asked.Seq, a-b) })
	sorted = slices.Grow(sorted, len(found))
	for _, i := range order {
		sorted = append(sorted, found[i])
	}
	return sorted
}

// conversationEvents yields the events that are between the person and the assistant. It
// leaves out what is addressed to archie, and the reply to it: archie's own output.
func conversationEvents(events []transcript.Event) iter.Seq2[int, *transcript.Event] {
	return func(yield func(int, *transcript.Event) bool) {
		turnIsOurs := false
		for i := range events {
			e, ours := &events[i], false
			if e.Typed() {
				_, ours = transcript.Lookup(e.Text)
			}
			if e.Kind == transcript.Prompt {
				turnIsOurs = ours
			}
			if !ours && !turnIsOurs && !yield(i, e) {
				return
			}
		}
	}
}
