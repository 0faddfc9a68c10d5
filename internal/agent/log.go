package agent

import (
	"slices"
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/transcript"
)

// Log collects the events of a session. The zero Log is empty.
type Log struct {
	Events  []transcript.Event
	options map[string][]string // of each form that waits for its choice, by link
}

// Expect makes room for the events of a transcript of that size. Growing to it would allocate three times as much.
func (l *Log) Expect(size int64) {
	const bytesAnEvent, most = 7 << 10, 1 << 16 // published sessions have one for every 9 KB
	l.Events = slices.Grow(l.Events, int(min(size/bytesAnEvent, most)))
}

// Add appends events, with the Seq, Time and ID of the record at. It drops a reply's
// reasoning, a blank reply, and a choice that is blank or answers no waiting form.
func (l *Log) Add(at transcript.Event, events ...transcript.Event) {
	for _, e := range events {
		e.Seq, e.Time, e.ID = at.Seq, at.Time, at.ID
		if e.Kind == transcript.Reply {
			e.Text = markup.WithoutReasoning(e.Text)
		}
		blank := strings.TrimSpace(e.Text) == ""
		switch e.Kind {
		case transcript.Reply, transcript.Steer:
			if blank {
				continue
			}
		case transcript.Form:
			l.Await(e.Link, e.Options)
		case transcript.Choice:
			options, waiting := l.options[e.Link]
			if blank || !waiting {
				continue
			}
			delete(l.options, e.Link)
			e.Free = transcript.FreeText(e.Text, options)
		}
		if e.Typed() {
			e.Pasted = append(e.Pasted, markup.Attached(e.Text)...)
		}
		if len(l.Events) == cap(l.Events) {
			l.Events = slices.Grow(l.Events, len(l.Events)) // append's own steps of a quarter allocate five times the result
		}
		l.Events = append(l.Events, e)
	}
}

// Await notes that a form with these options waits for its choice. Add calls it for
// each Form; a reader does so where a choice repeats a form whose record may be lost.
func (l *Log) Await(link string, options []string) {
	if l.options == nil {
		l.options = map[string][]string{}
	}
	l.options[link] = slices.Concat(l.options[link], options)
}

// Skip notes that the person passed over the forms of a call.
func (l *Log) Skip(at transcript.Event, call string) {
	l.Events = append(l.Events, transcript.Event{Kind: transcript.Choice, Seq: at.Seq, Time: at.Time, ID: at.ID, Link: call})
}

// WithdrawForms makes plain tool calls of this turn's forms whose links begin so: the client refused them, and nobody saw them.
func (l *Log) WithdrawForms(link string) {
	for i := len(l.Events) - 1; i >= 0 && l.Events[i].Kind != transcript.Prompt; i-- {
		if e := &l.Events[i]; e.Kind == transcript.Form && strings.HasPrefix(e.Link, link) {
			delete(l.options, e.Link)
			e.Kind, e.Text, e.Options = transcript.ToolCall, "", nil
		}
	}
}

// AwaitApproval notes that the last event, if it is a tool call, waits for the person's approval.
func (l *Log) AwaitApproval() {
	if l.Working() && l.Last().Kind == transcript.ToolCall {
		l.Events[len(l.Events)-1].Pending = true
	}
}

// End notes that the assistant's turn is over after the last event.
func (l *Log) End() {
	if len(l.Events) > 0 {
		l.Events[len(l.Events)-1].Ends = true
	}
}

// Last returns the last event, or the zero Event where there is none.
func (l *Log) Last() transcript.Event {
	if len(l.Events) == 0 {
		return transcript.Event{}
	}
	return l.Events[len(l.Events)-1]
}

// Working reports whether a turn has begun, and nothing has ended it yet.
func (l *Log) Working() bool {
	if len(l.Events) == 0 {
		return false
	}
	last := &l.Events[len(l.Events)-1]
	return !last.Ends && last.Kind != transcript.Interrupt && last.Kind != transcript.Failure
}

// Settle gives a phase to the unmarked replies that came last, for a format in which only what follows them tells.
func (l *Log) Settle(phase transcript.Phase) {
	for i, e := range slices.Backward(l.Events) {
		if e.Kind != transcript.Reply || e.Phase != transcript.Unmarked {
			return
		}
		l.Events[i].Phase = phase
	}
}

// OwnTitle refuses a title that is only the start of the first prompt: it may be
// cut in the middle of a secret, which redaction would then not know for one.
func (l *Log) OwnTitle(title string) string {
	i := slices.IndexFunc(l.Events, func(e transcript.Event) bool { return e.Kind == transcript.Prompt })
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if i >= 0 && strings.HasPrefix(oneLine(l.Events[i].Text), oneLine(strings.TrimRight(title, ".… "))) {
		return ""
	}
	return title
}

// Branch returns the name of the branch that git reported. With none checked out, git says "HEAD".
func Branch(reported string) string {
	if reported == "HEAD" {
		return ""
	}
	return reported
}
