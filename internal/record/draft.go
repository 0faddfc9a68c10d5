package record

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Reading is a transcript that has been read, and a way to the asks that the rules find in it.
type Reading struct {
	*transcript.Session
	Asks func() []rules.Ask
}

// ReadingOf leaves a method's work until its asks are wanted, so that Make can mask the session meanwhile.
func ReadingOf(session *transcript.Session, method rules.Method) Reading {
	asRead := *session // its asks are named after it, and its caller may yet rename it
	return Reading{session, sync.OnceValue(func() []rules.Ask { return rules.Find(&asRead, method) })}
}

// entry is a message on its way into a record. Until that is masked, one from a transcript is raw.
type entry struct {
	Message
	first  time.Time // where a client wrote it a second time, when it first did
	source *draft    // the first that has it
	was    string    // how it was stored
	hidden *redact.Message
	place  int // in the record
}

// draft is what one transcript, or the stored record, has of a session.
type draft struct {
	entries []*entry // merging replaces each by its like in an earlier draft, if there is one
	reading Reading
	starts  map[*transcript.Event]start
	stored  *Record
}

// start is where in a draft an event's text begins.
type start struct{ entry, offset int }

// betweenEvents joins the events that make up one Message.
const betweenEvents = "\n\n"

func draftOf(reading Reading) *draft {
	d := &draft{reading: reading, starts: map[*transcript.Event]start{}}
	events, opens, spoken := reading.Events, true, -1
	var parts []string // of the entry that was last spoken
	add := func(e *transcript.Event, role Role, text string) {
		message := Message{Place: placeOf(e), Role: role, Text: text, EventID: e.ID, Opens: opens, Rewound: e.Rewound, Failed: e.Failed}
		d.entries = append(d.entries, &entry{Message: message, first: e.First, source: d})
		opens = false
	}
	join := func() {
		if len(parts) > 1 {
			d.entries[spoken].Text = strings.Join(parts, betweenEvents)
		}
	}
	offset := 0
	for _, at := range bySeq(events) {
		e := &events[at]
		opens = opens || transcript.StartsTurn(events, at)
		for _, action := range e.Actions {
			add(e, Role(action.Verb), action.Object)
		}
		role := roleOf(e)
		if role == "" && e.Kind == transcript.Form && spoken < 0 {
			role = Assistant
		}
		if role == "" {
			if e.Kind != transcript.ToolCall { // such as a choice that has no words, which leads to the form before it
				d.starts[e] = start{max(spoken, 0), 0}
			}
			continue
		}
		text := withOptions(e)
		if spoken < 0 || d.entries[spoken].Seq != e.Seq || d.entries[spoken].Role != role {
			join()
			spoken, parts, offset = len(d.entries), parts[:0], 0
			add(e, role, text)
		}
		d.starts[e] = start{spoken, offset}
		parts = append(parts, text)
		offset += len(text) + len(betweenEvents)
	}
	join()
	return d
}

// bySeq returns the positions of some events in the order of their records, which is nearly always their own.
func bySeq(events []transcript.Event) []int {
	order := make([]int, len(events))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(events[a].Seq, events[b].Seq) })
	return order
}

// roleOf returns who said an event, or "" where nobody did.
func roleOf(e *transcript.Event) Role {
	switch {
	case e.Text == "":
		return ""
	case e.Typed(), e.Kind == transcript.Choice:
		return User
	case e.Kind == transcript.Reply, e.Kind == transcript.Form:
		return Assistant
	}
	return ""
}

func withOptions(e *transcript.Event) string {
	if len(e.Options) == 0 {
		return e.Text
	}
	return e.Text + "\n\n- " + strings.Join(e.Options, "\n- ")
}

// placeOf is in UTC, like every time in a record, so that equal records are equal to ==.
func placeOf(e *transcript.Event) rules.Place { return rules.Place{Seq: e.Seq, Time: e.Time.UTC()} }

func storedDraft(stored *Record) *draft {
	d := &draft{stored: stored, entries: make([]*entry, len(stored.Said))}
	for i, m := range stored.Said {
		d.entries[i] = &entry{Message: m, source: d}
	}
	return d
}

// header describes the session as its transcript does. Its texts are raw.
func (d *draft) header() Header {
	s := d.reading.Session
	h := Header{Header: s.Header, Ended: s.Modified.UTC(), Damage: s.Damage, Empty: s.Empty, Wordless: s.Wordless()}
	for _, e := range slices.Backward(s.Events) {
		if !e.Time.IsZero() {
			h.Ended = e.Time.UTC()
			break
		}
	}
	last := rules.LastTurnOf(s)
	h.Last = LastTurn{Ending: last.Ending, Active: last.Active.UTC()}
	if last.Call != nil {
		h.Last.Doing.Seq, h.Last.Tool = last.Call.Seq, headOf(last.Call.Tool, titleLength)
	}
	return h
}
