// Package digest boils a session down to what may be shown or stored. It is the
// only way by which text leaves an event: secrets are found in the whole
// message and masked, and only then is anything trimmed, so that half a secret
// cannot get through.
package digest

import (
	"cmp"
	"time"

	"archie/internal/rules"
	"archie/internal/transcript"
)

// Lengths in characters, with the ellipsis.
const (
	excerptLength  = 200
	questionLength = 300
	titleLength    = 80
	// regex_v1 has no cap of its own; this one keeps any entry within an MCP reply.
	questionLengthV1 = 2000
)

// Options say how a session is digested.
type Options struct {
	Method rules.Method
	Raw    bool   // leave secrets as they are
	Home   string // shown as ~
	Lazy   bool   // leave each entry without text until it is given to Cut
}

// Session is a session's entries and messages. Its Title is masked, and is the
// first prompt where the agent gave none. Its Path and Dir are real paths.
type Session struct {
	transcript.Header
	Entries []Entry // newest first
	Damage  transcript.Damage
	Empty   bool

	events []transcript.Event
	masker *masker
}

// Place is where in a session something was said.
type Place struct {
	Seq  int
	Time time.Time
}

func placeOf(e *transcript.Event) Place { return Place{e.Seq, e.Time} }

// Entry is an ask with its text cut out.
type Entry struct {
	Place
	EventID   string
	ByUser    bool
	Question  string
	Context   string
	Status    rules.Status
	Reason    rules.Reason
	Rule      rules.Rule
	Pointer   Place
	Excerpt   string
	UserReply *Reply
	Open      bool
	Rewound   bool

	uncut *rules.Ask // set until the text is cut out
}

// Reply is what the person typed after a flagged entry.
type Reply struct {
	Place
	Excerpt string
}

// New finds a session's asks and cuts out their text.
func New(session *transcript.Session, options Options) *Session {
	s := &Session{
		Header: session.Header, Damage: session.Damage, Empty: session.Empty,
		events: session.Events, masker: newMasker(options),
	}
	s.Title = s.title()
	found := rules.Find(session, cmp.Or(options.Method, rules.Default))
	s.Entries = make([]Entry, len(found))
	for i := range found {
		if s.Entries[i] = entryOf(&found[i]); !options.Lazy {
			s.Cut(&s.Entries[i])
		}
	}
	return s
}

func entryOf(a *rules.Ask) Entry {
	return Entry{
		Place: placeOf(a.Question.Event), EventID: a.Question.Event.ID, ByUser: a.ByUser,
		Status: a.Status, Reason: a.Reason, Rule: a.Rule,
		Pointer: Place(a.Pointer), Open: a.Open, Rewound: a.Rewound,
		uncut: a,
	}
}

// Cut gives an entry its Question, Context, Excerpt and UserReply, unless it has them.
func (s *Session) Cut(entry *Entry) {
	a, limit := entry.uncut, questionLength
	if a == nil {
		return
	}
	if s.masker.Method == rules.RegexV1 {
		limit = questionLengthV1
	}
	entry.uncut = nil
	entry.Context, entry.Excerpt = s.masker.ending(a.Context, excerptLength), s.masker.opening(a.Reply, excerptLength)
	// A question asks at its end, and a flag line says at its start what it is about.
	if a.Reason == rules.FlagLine {
		entry.Question = s.masker.opening(a.Question, limit)
	} else {
		entry.Question = s.masker.ending(a.Question, limit)
	}
	if reply := a.UserReply; reply.Event != nil {
		entry.UserReply = &Reply{placeOf(reply.Event), s.masker.opening(reply, excerptLength)}
	}
}

func (s *Session) title() string {
	source := &transcript.Event{Text: s.Title}
	for i := 0; source.Text == "" && i < len(s.events); i++ {
		if s.events[i].Kind == transcript.Prompt {
			source = &s.events[i]
		}
	}
	quote := rules.Quote{Event: source}
	quote.End = len(source.Text)
	return s.masker.opening(quote, titleLength)
}
