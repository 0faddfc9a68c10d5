package agent

import (
	"slices"
	"strings"

	"archie/internal/transcript"
)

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
