package digest

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// masker cuts text out of a session's events.
type masker struct {
	Options
	said  []redact.Said
	found map[string]redact.Message
}

func newMasker(session *transcript.Session, options Options) *masker {
	said := []redact.Said{{By: redact.Tool, Text: session.Called()}}
	for i := range session.Events {
		if e := &session.Events[i]; isSpoken(e) {
			said = append(said, redact.Said{Text: e.Text})
			if len(e.Options) > 0 {
				said = append(said, redact.Said{Text: strings.Join(e.Options, "\n- ")})
			}
		}
	}
	return &masker{Options: options, said: said}
}

func (m *masker) find(text string) redact.Message {
	if _, ok := m.found[text]; !ok {
		m.said = append(m.said, redact.Said{Text: text})
		m.found = map[string]redact.Message{}
		for i, message := range redact.Conversation(m.said, m.Home) {
			m.found[m.said[i].Text] = message
		}
	}
	return m.found[text]
}

func (m *masker) span(e *transcript.Event, start, end int) string {
	if m.Raw {
		return e.Text[start:end]
	}
	return m.find(e.Text).Mask(start, end)
}

func (m *masker) text(text string) string {
	if m.Raw {
		return text
	}
	return m.find(text).Mask(0, len(text))
}

// maskAll masks texts in place, as part of a conversation.
func maskAll(texts []*string, others []redact.Said, home string) {
	said := make([]redact.Said, len(texts))
	for i, text := range texts {
		said[i].Text = *text
	}
	for i, message := range redact.Conversation(append(said, others...), home)[:len(texts)] {
		*texts[i] = message.Mask(0, len(*texts[i]))
	}
}

// A quote can run for megabytes, so only a window on it is masked. The window
// is wider than the result, which white space and long secrets make shorter.
const windowFactor = 4

// head returns the start of a quote on one line, in at most limit characters.
func (m *masker) head(q rules.Quote, limit int) string {
	if q.Event == nil {
		return ""
	}
	end := q.Start + len(prose.Head(q.Text(), windowFactor*limit))
	text := prose.OneLine(m.span(q.Event, q.Start, end))
	if end < q.End {
		text += prose.Ellipsis
	}
	return prose.Clip(text, limit)
}

// tail returns the end of a quote on one line, in at most limit characters.
func (m *masker) tail(q rules.Quote, limit int) string {
	if q.Event == nil {
		return ""
	}
	start := q.End - len(prose.Tail(q.Text(), windowFactor*limit))
	text := prose.OneLine(m.span(q.Event, start, q.End))
	if start > q.Start {
		text = prose.Ellipsis + text
	}
	return prose.ClipStart(text, limit)
}
