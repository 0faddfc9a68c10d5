// Package transcript is the one model of a conversation: a Session and its Events.
// It knows no agent by name, and does no I/O.
package transcript

import (
	"strings"
	"time"
)

// Kind is what a transcript record means.
type Kind uint8

// The kinds of event. A record that is none of these makes no event.
const (
	// Prompt starts a turn of the person's. Text is what they typed, and is
	// empty where they started the turn without words: an image, an approved plan.
	Prompt Kind = iota + 1
	// Steer is text typed while the assistant was working. The turn goes on.
	Steer
	// Reply is text that the assistant wrote for the person.
	Reply
	// ToolCall is the assistant starting a tool. Link is the call's id, and Actions say what it does.
	ToolCall
	// Form is one question that the assistant put in a form, with its Options.
	Form
	// Choice answers the Form that has the same Link. One that no Form has the Link of
	// is the person skipping the forms before it, and has no Text.
	Choice
	// Notification wakes the assistant without the person: a finished task, a
	// teammate, a timer. Link is the id of the ToolCall that it reports on, if any.
	Notification
	// Schedule is the assistant arranging for Text to be sent later as a prompt.
	Schedule
	// Interrupt is the person stopping the assistant.
	Interrupt
	// Failure is an error in place of a reply.
	Failure
)

// Phase is what the format itself says of a Reply.
type Phase uint8

// The phases. Many records are Unmarked, and the rules then go by what follows.
const (
	Unmarked Phase = iota
	Preamble       // the assistant goes on working after it
	Final          // the assistant stops after it
	Partial        // it was cut off while being written
)

// Event is one thing that happened in a session. A record can make several,
// which then share a Seq.
type Event struct {
	Seq     int       // the 1-based line of the transcript; without lines, the message's position
	Time    time.Time // zero where the record has none
	First   time.Time // where this record repeats an earlier one and takes its place, that one's Time
	ID      string    // the record's own id, if it has one
	Text    string    // raw: not redacted, not safe for a terminal
	Link    string    // ties a Choice to its Form, and a Notification to its ToolCall
	Tool    string    // the name of a ToolCall's tool, where that is not one which has Actions
	Options []string  // the choices that a Form offers
	Pasted  []Span    // the parts of a typed Text that the client marks as pasted or attached
	Actions []Action  // the commands that a ToolCall runs, and the files that it reads or changes
	Kind    Kind
	Phase   Phase
	Queued  bool // a Prompt that waited in the client's queue
	Free    bool // a Choice in the person's own words
	Pending bool // a ToolCall that waits for the person's approval, as far as the transcript goes
	Running bool // a ToolCall of the last message, which has no result yet; only where the format tells
	Failed  bool // a ToolCall that was refused, or ended in an error; only where the format tells
	Rewound bool // the person went back to before this event
	Ends    bool // the format says that the assistant's turn is over after this event
}

// Action is one thing that a tool call does. What a tool is given to write, and what it returns, is never read.
type Action struct {
	Verb   Verb
	Object string // the command line or the file's path; raw, like an event's text
}

// Verb is the kind of an Action.
type Verb string

// The verbs.
const (
	Run  Verb = "run"
	Read Verb = "read"
	Edit Verb = "edit" // also to create or delete
)

// Span is a range of bytes in an event's text.
type Span struct{ Start, End int }

// Typed reports whether the event's text is the person's own.
func (e *Event) Typed() bool {
	return e.Kind == Prompt || e.Kind == Steer || e.Kind == Choice && e.Free
}

// Rewind marks events as taken back.
func Rewind(events []Event) {
	for i := range events {
		events[i].Rewound = true
	}
}

// FreeText reports whether an answer to a form is anything but its options,
// alone or joined by commas.
func FreeText(answer string, options []string) bool {
	for answer != "" {
		longest := ""
		for _, option := range options {
			if len(option) > len(longest) && (answer == option || strings.HasPrefix(answer, option+", ")) {
				longest = option
			}
		}
		if longest == "" {
			return true
		}
		answer = strings.TrimPrefix(answer[len(longest):], ", ")
	}
	return false
}

// Lookup reports whether a prompt is addressed to archie and not to the
// assistant, and returns what follows the command: "/asks port", "asks: port".
func Lookup(prompt string) (words string, ok bool) {
	prompt = strings.TrimSpace(prompt)
	if rest, found := strings.CutPrefix(prompt, "/asks"); found && (rest == "" || rest[0] <= ' ') {
		return strings.TrimSpace(rest), true
	}
	// Pasted data can begin so too, but seldom stops at one line.
	if rest, found := strings.CutPrefix(prompt, "asks:"); found && !strings.Contains(rest, "\n") {
		return strings.TrimSpace(rest), true
	}
	return "", false
}
