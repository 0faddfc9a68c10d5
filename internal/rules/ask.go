package rules

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"time"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// Ask is one question and what became of it. Its text is raw: package record cuts and masks it.
type Ask struct {
	State
	Question  Quote
	Context   Quote // the sentence before a question that means nothing alone
	Reply     Quote // the answer or the hand-back, from where it starts
	UserReply Quote // what the person typed next, on a Flagged ask

	// RunnerUp is set only on an Unsure ask. It is the next-best place, from where it starts, or the
	// best one where the verdict is that there is no answer. It is zero where "no answer" came second.
	RunnerUp Quote
}

// State is all of an ask but its text. It goes unchanged from the rules to the index and the reports.
type State struct {
	ID        string
	Asked     Place
	Pointer   Place  // the reply where there is one, else the question
	EventID   string // of the question's record
	ByUser    bool   // the person asked it, and not the assistant
	Status    Status
	Reason    Reason
	Rule      Rule
	Open      bool // somebody still has to act on it
	Offer     bool // it is the assistant's offer of an optional step, and no work waits on it
	Rewound   bool // the person went back to before it, or before its reply
	Dismissed bool // it was closed by hand, which the index knows and the rules do not
	Buried    bool // it was answered, but not in its turn's last message
	Unsure    bool // its status or its pointer is a close call
	Capped    bool // its message has more than MostAsks, and those after this one are left out

	// Working is set on an ask with no reply whose turn nothing has ended: it is the time of that turn's last record.
	Working time.Time
}

// Involves reports whether the ask is in the message at a seq, or points to it.
func (s State) Involves(seq int) bool { return s.Asked.Seq == seq || s.Pointer.Seq == seq }

// Place is where in a session something was said.
type Place struct {
	Seq  int
	Time time.Time
}

// PlaceOf returns the place of an event.
func PlaceOf(e *transcript.Event) Place { return Place{e.Seq, e.Time} }

// quietTurn is how long a turn can go without a record and still be taken to be running.
// A client that is killed writes no end, and a slow command writes nothing while it runs.
const quietTurn = 30 * time.Minute

// stillRunning reports whether a turn that nothing has ended is taken to be running.
func stillRunning(lastRecord, now time.Time) bool { return now.Sub(lastRecord).Abs() < quietTurn }

// lastRecordOf returns when a session's last event was, or else when its transcript was written.
func lastRecordOf(session *transcript.Session) time.Time {
	if at := session.Events[len(session.Events)-1].Time; !at.IsZero() {
		return at
	}
	return session.Modified
}

// At returns the state as it stands at a moment. The clock decides only whether
// a turn is still running, so a state that was stored never stays in progress.
func (s State) At(now time.Time) State {
	if !s.Working.IsZero() && stillRunning(s.Working, now) {
		s.Reason, s.Open = InProgress, false
	}
	return s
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

// The reasons. The first four go with Flagged, and the rest with NoReply.
const (
	FlagLine        Reason = "flag_line"
	QuestionForm    Reason = "question_form"
	HandedBack      Reason = "handed_back"
	ClosingQuestion Reason = "closing_question"
	Interrupted     Reason = "interrupted"
	Error           Reason = "error"
	OnlyNarration   Reason = "only_narration"
	LeftOut         Reason = "left_out"
	Silence         Reason = "no_reply"
	InProgress      Reason = "in_progress"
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

// Whole quotes all of an event.
func Whole(e *transcript.Event) Quote { return from(e, 0) }

// from quotes an event from an offset to its end.
func from(e *transcript.Event, start int) Quote {
	return Quote{e, prose.Span{Start: start, End: len(e.Text)}}
}

// locate gives each ask the part of its State that follows from its quotes.
//
// An id is made of the session, the message, and where in it the question ends.
// No text goes into it, so it gives no secret away and is the same with and without
// redaction. A message goes by its time where it has one, because its seq can change:
// a client may repeat it in a later record, or the transcript may lose its start.
func locate(found []Ask, session *transcript.Session) {
	names := messageNames(found, session.Events)
	for i := range found {
		a := &found[i]
		question, pointer := a.Question.Event, cmp.Or(a.Reply.Event, a.Question.Event)
		a.Asked, a.EventID, a.ByUser = PlaceOf(question), question.ID, question.Typed()
		a.Pointer, a.Rewound = PlaceOf(pointer), question.Rewound || pointer.Rewound
		a.ID = idOf(session, names[question], a.Question.End)
	}
}

func idOf(session *transcript.Session, message messageName, end int) string {
	id := fnv.New64a()
	_, _ = fmt.Fprintln(id, cmp.Or(session.Former, session.ID), message, end) // a hash cannot fail
	return fmt.Sprintf("%016x", id.Sum64())
}

// messageName tells one message of a session from every other.
type messageName struct {
	when  int64 // its time, or else its seq
	typed bool
	nth   int // among the messages that are alike in those
}

// messageNames names the messages that hold the questions of some asks.
func messageNames(found []Ask, events []transcript.Event) map[*transcript.Event]messageName {
	nameOf := func(e *transcript.Event) messageName {
		if written := cmp.Or(e.First, e.Time); !written.IsZero() {
			return messageName{when: written.UnixNano(), typed: e.Typed()}
		}
		return messageName{when: int64(e.Seq), typed: e.Typed()}
	}
	names, met := make(map[*transcript.Event]messageName, len(found)), make(map[messageName]int, len(found))
	for i := range found {
		met[nameOf(found[i].Question.Event)] = 0
	}
	for i := range events {
		e := &events[i]
		if e.Text == "" {
			continue
		}
		name := nameOf(e)
		if earlier, wanted := met[name]; wanted {
			met[name]++
			name.nth = earlier
			names[e] = name
		}
	}
	return names
}
