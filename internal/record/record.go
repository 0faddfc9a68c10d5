// Package record makes the one truth about a session: its record. Every command
// reads that, and a scan stores it, so no two commands can disagree.
//
//	transcripts ─ draft.go ─┐
//	                        ├─ merge.go ─ masked whole ─ cut.go ─ Record
//	the stored record ──────┘
//
// It is the only way by which text leaves an event. Secrets are found in the whole
// conversation first, and only then is anything cut, so that half a secret cannot get through.
package record

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"archie/internal/rules"
	"archie/internal/transcript"
)

// Record is all that is known of a session, masked.
type Record struct {
	Header
	Said      []Message // in order
	Asks      []Ask     // newest first
	Summaries []Summary
}

// Header is what a list shows of a session.
type Header struct {
	transcript.Header
	Opening  string    // the start of its first prompt
	Ended    time.Time // of the last event that has a time; else when the transcript was written
	Last     LastTurn
	Damage   transcript.Damage
	Gone     bool // no transcript holds any of it
	Lost     bool // a transcript has lost some of it, now or earlier, so its masks cannot all be found again
	Outdated bool // another release of archie made it
	Copied   bool // it was stored from more than one transcript

	// These are known only where a transcript has just been read.
	Empty    bool // it has no record yet
	Wordless bool // things happened in it, yet no typed text was found
}

// Heading is what to call the session: the person's name for it, or the agent's, or its first prompt.
func (h *Header) Heading() string { return cmp.Or(h.Called(), h.Opening) }

// LastTurn is how a session's last turn stands.
type LastTurn struct {
	Ending rules.Ending
	Active time.Time // when its last record was written
	Seq    int       // of its last message or action
	// Doing is the command or the file of the tool that it called last, or else the start of its last message.
	Doing Quote
	Tool  string // the name of that tool, where it is one that has neither
}

// Role is who a message is from. For a tool it is what the tool did: a transcript.Verb.
type Role string

// The roles of those who speak.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is all that one side said at one seq, or one action of a tool.
type Message struct {
	rules.Place
	Role    Role
	Text    string
	EventID string
	Opens   bool // it is the first of its turn
	Rewound bool // the person went back to before it
	Failed  bool // an action that was refused, or ended in an error
	Gone    bool // the session's transcript no longer holds it
}

// Spoken reports whether somebody said it, and no tool did it.
func (m *Message) Spoken() bool { return m.Role == User || m.Role == Assistant }

// Ask is an ask with its text masked and trimmed.
type Ask struct {
	rules.State
	Question string
	Context  string
	Excerpt  string
	In, At   int   // where in Said its question is, and what it points to
	Offset   int   // in bytes, where in that message the answer starts; without an answer, the question
	Reply    Quote // what the person typed after a flagged ask
	RunnerUp Quote // where else the answer to an unsure ask may be
	Gone     bool  // the session's transcript no longer holds its question or its answer
	InFork   bool  // it was dealt with in a fork of the session, which the index knows and the record does not
}

// Start returns where in the message that the ask points to its answer starts.
// That may have been shortened or masked again since Offset was taken.
func (a *Ask) Start(text string) int { return runeStart(text, a.Offset) }

// Quote is the start of something that was said. Its Seq is 0 where there is none.
type Quote struct {
	rules.Place
	Excerpt string
}

// Summary is a model's line for a Pair, and the tokens that it took.
type Summary struct {
	Pair, Model   string // the pair's Key
	Line          string
	Input, Output int
}

// Turns yields where in Said each turn starts and ends.
func (r *Record) Turns() iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, end := 0, 1; end <= len(r.Said); end++ {
			if end < len(r.Said) && !r.Said[end].Opens {
				continue
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// After returns the record without what was said up to a place. A message goes by its time, or else by its seq.
func (r *Record) After(last rules.Place) *Record {
	later := r.Without(func(m *Message) bool {
		if m.Time.IsZero() {
			return m.Seq <= last.Seq
		}
		return !m.Time.After(last.Time)
	})
	later.Lost = true // what is left out may be what named a secret
	return later
}

// Without returns the record without some messages, the asks that are in them or point to them,
// the summaries of those, and the titles, which may have been made of them.
func (r *Record) Without(unwanted func(*Message) bool) *Record {
	rest, pairs := &Record{Header: r.Header}, map[string]bool{}
	rest.Title, rest.Name = "", ""
	places, replies := map[int]int{}, map[rules.Place]bool{}
	for i, m := range r.Said {
		if !unwanted(&m) {
			places[i], replies[m.Place] = len(rest.Said), true
			rest.Said = append(rest.Said, m)
		}
	}
	for _, ask := range r.Asks {
		in, asked := places[ask.In]
		at, pointed := places[ask.At]
		for _, quote := range []*Quote{&ask.Reply, &ask.RunnerUp} {
			if !replies[quote.Place] {
				*quote = Quote{}
			}
		}
		if asked && pointed {
			ask.In, ask.At = in, at
			rest.Asks = append(rest.Asks, ask)
			pairs[rest.PairOf(&ask).Key()] = true
		}
	}
	rest.Summaries = slices.DeleteFunc(slices.Clone(r.Summaries), func(s Summary) bool { return !pairs[s.Pair] })
	rest.describe()
	return rest
}

// describe sets what the header says of the messages.
func (r *Record) describe() {
	call := r.Last.Doing.Seq
	r.Opening, r.Last.Seq, r.Last.Doing = "", 0, Quote{}
	if first := slices.IndexFunc(r.Said, func(m Message) bool { return m.Role == User }); first >= 0 {
		r.Opening = headOf(r.Said[first].Text, titleLength)
	}
	for _, m := range slices.Backward(r.Said) {
		if m.Gone {
			continue
		}
		r.Last.Seq = cmp.Or(r.Last.Seq, m.Seq)
		lastSaid, lastCall := m.Spoken() && r.Last.Doing.Seq == 0, !m.Spoken() && m.Seq == call
		if lastSaid || lastCall {
			r.Last.Doing = Quote{rules.Place{Seq: m.Seq}, headOf(m.Text, excerptLength)}
		}
		if m.Opens {
			return
		}
	}
}
