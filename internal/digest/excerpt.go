package digest

import (
	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// excerpt returns the start of an ask's reply, on one line: as it was written
// under regex_v1, and otherwise as plain sentences.
func (m *masker) excerpt(ask *rules.Ask) string {
	q := ask.Reply
	if m.Method == rules.RegexV1 || q.Event == nil || q.Event.Kind != transcript.Reply {
		return m.head(q, excerptLength)
	}
	end := q.Start + len(prose.Head(q.Text(), 2*windowFactor*excerptLength)) // links and tables take room too
	return prose.Excerpt(m.span(q.Event, q.Start, end), excerptLength, end < q.End)
}
