package agent

import (
	"slices"
	"strings"

	"archie/internal/transcript"
)

// Log collects the events of a session. The zero Log is empty.
type Log struct {
	Events  []transcript.Event
	options map[string][]string // of each form that waits for its choice, by link
}

// Add appends events, with the Seq, Time and ID of the record at. It drops a
// blank reply, and a choice that is blank or answers no waiting form.
func (l *Log) Add(at transcript.Event, events ...transcript.Event) {
	for _, e := range events {
		e.Seq, e.Time, e.ID = at.Seq, at.Time, at.ID
		if e.Kind == transcript.Prompt || e.Kind == transcript.Steer {
			e.Pasted = append(e.Pasted, Images(e.Text)...)
		}
		blank := strings.TrimSpace(e.Text) == ""
		switch e.Kind {
		case transcript.Reply, transcript.Steer:
			if blank {
				continue
			}
		case transcript.Form:
			if l.options == nil {
				l.options = map[string][]string{}
			}
			l.options[e.Link] = e.Options
		case transcript.Choice:
			options, waiting := l.options[e.Link]
			if blank || !waiting {
				continue
			}
			delete(l.options, e.Link)
			e.Free = transcript.FreeText(e.Text, options)
		}
		l.Events = append(l.Events, e)
	}
}

// Paragraphs joins the text blocks of one message, without the blank ones.
func Paragraphs(blocks []string) string {
	blocks = slices.DeleteFunc(blocks, func(block string) bool { return strings.TrimSpace(block) == "" })
	return strings.TrimSpace(strings.Join(blocks, "\n\n"))
}

// Opens reports whether text starts with any of the openings.
func Opens(text string, openings ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(text, opening) })
}

// Between returns the text from the first open to the last end, or "".
func Between(text, open, end string) string {
	_, text, _ = strings.Cut(text, open)
	return strings.TrimSpace(text[:max(0, strings.LastIndex(text, end))])
}
