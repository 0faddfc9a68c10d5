// Package rules finds the questions in a conversation and the answer to each.
// Events go in and spans of their raw text come out: there is no I/O, no clock,
// no model, and no agent's name.
package rules

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// Version changes whenever the default method would give another result, so
// that what was stored is worked out again.
const Version = 1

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

// Status is where a question stands.
type Status string

// The statuses.
const (
	Answered Status = "answered"
	Flagged  Status = "flagged_back_to_user"
	NoReply  Status = "no_reply_yet"
)

// Reason is why a question is not answered.
type Reason string

// The reasons. The first three go with Flagged, and the rest with NoReply.
const (
	FlagLine      Reason = "flag_line"
	QuestionForm  Reason = "question_form"
	HandedBack    Reason = "handed_back"
	Interrupted   Reason = "interrupted"
	Error         Reason = "error"
	OnlyNarration Reason = "only_narration"
	LeftOut       Reason = "left_out"
	Silence       Reason = "no_reply"
)

// Rule names what chose an answer, so that a wrong one can be traced.
type Rule string

// Quote is a span of one event's raw text. The zero Quote is none.
type Quote struct {
	Event *transcript.Event
	prose.Span
}

// Text returns the quoted words, raw.
func (q Quote) Text() string {
	if q.Event == nil {
		return ""
	}
	return q.In(q.Event.Text)
}

func whole(e *transcript.Event) Quote { return Quote{e, prose.Span{End: len(e.Text)}} }

// from quotes an event from an offset to its end.
func from(e *transcript.Event, start int) Quote {
	return Quote{e, prose.Span{Start: start, End: len(e.Text)}}
}

// Ask is one question and what became of it.
type Ask struct {
	Question  Quote
	Context   Quote // the sentence before a question that means nothing alone
	Reply     Quote // the answer or the hand-back, from where it starts
	UserReply Quote // what the person typed next, on a Flagged ask
	Status    Status
	Reason    Reason
	Rule      Rule
	Open      bool // still waiting on somebody

	excerpt func() Quote // set while Reply is still a whole message
}

// Narrow moves the Reply of an ask from FindIn to where the answer starts.
func (a *Ask) Narrow() {
	if a.excerpt != nil {
		a.Reply, a.excerpt = a.excerpt(), nil
	}
}

// ByUser reports whether the person asked it, and not the assistant.
func (a *Ask) ByUser() bool { return a.Question.Event.Typed() }

// Pointer is the reply where there is one, else the question.
func (a *Ask) Pointer() *transcript.Event { return cmp.Or(a.Reply.Event, a.Question.Event) }

// Find returns the asks among events, newest first; those of one message stay
// in the order written. They point into events.
func Find(events []transcript.Event, method Method) []Ask {
	found := survey(events, method)
	for i := range found {
		found[i].Narrow()
	}
	return found
}

// FindIn is Find over a whole session, short of the costliest step, which only an
// ask that is shown needs: statuses and pointers are final, but a Reply waits for Narrow.
func FindIn(session *transcript.Session, method Method) []Ask { return survey(session.Events, method) }

func survey(events []transcript.Event, method Method) []Ask {
	find := findV2
	if method == RegexV1 {
		find = findV1
	}
	found := append(find(events), flagLines(events)...)
	markOpen(found, events)
	slices.SortStableFunc(found, func(a, b Ask) int { return cmp.Compare(b.Question.Event.Seq, a.Question.Event.Seq) })
	return found
}

// conversing yields the events that are between the person and the assistant. It
// leaves out what is addressed to archie, and the reply to it: archie's own output.
func conversing(events []transcript.Event) iter.Seq2[int, *transcript.Event] {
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
