package transcript

import (
	"cmp"
	"slices"
	"time"
)

// Ref is what is known of a session without reading it.
type Ref struct {
	Agent    string    // the adapter's name
	ID       string    // unique among that agent's sessions
	Alias    string    // another id that means this session, such as its thread's
	Former   string    // the id that it had, until that came to mean another session
	Path     string    // the transcript, or the database that holds it
	Modified time.Time // it, Size or Revision changes whenever the session does
	Size     int64     // the bytes in the transcript; 0 where it is not one file
	Revision int64     // opaque: it changes when the session does though its file does not
	Fallback bool      // a poorer record of the session, which counts only where no other has its id
}

// Key tells one session from every other.
type Key struct{ Agent, ID string }

// Key returns the key of the session at a ref.
func (r Ref) Key() Key { return Key{r.Agent, r.ID} }

// Header is what a session says of itself.
type Header struct {
	Ref
	Dir      string // the folder that the agent was started in
	Title    string // raw, like an event's text; empty where the agent gave none
	Name     string // the person's own name for the session, raw; empty where they gave none
	Branch   string // the git branch that it was last on, raw; empty where the transcript does not say
	Parent   string // the id of the session that it was forked from, where it does not repeat that one's turns
	Scripted bool   // started by a program and not by a person
	Subagent bool   // started by another session
}

// Called returns what the session is called: the person's name for it, or else the agent's title.
func (h Header) Called() string { return cmp.Or(h.Name, h.Title) }

// Session is one conversation.
type Session struct {
	Header
	Events []Event // in the order of the conversation
	Damage Damage
	Empty  bool // the transcript has no record yet
}

// Wordless reports whether things happened in the session, yet no typed text
// was found in it. Its client may record prompts in a form that is new to us.
func (s *Session) Wordless() bool {
	return len(s.Events) > 0 && !slices.ContainsFunc(s.Events, func(e Event) bool { return e.Typed() && e.Text != "" })
}

// Damage counts the lines of a transcript that could not be read.
type Damage struct {
	Lines int
	First int    // the first such line
	Cause string // what is wrong with that one, without quoting it
}

// Add counts one more line. Lines are added in order.
func (d *Damage) Add(line int, cause string) {
	if d.Lines == 0 {
		d.First, d.Cause = line, cause
	}
	d.Lines++
}
