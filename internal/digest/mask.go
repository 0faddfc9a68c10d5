package digest

import (
	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// masker cuts text out of a session's events. It searches each event for secrets once.
type masker struct {
	Options
	secrets  *redact.Session
	searched map[*transcript.Event]redact.Message
}

func newMasker(session *transcript.Session, options Options) *masker {
	texts := make([]string, 0, len(session.Events)+1)
	texts = append(texts, session.Title)
	for i := range session.Events {
		if e := &session.Events[i]; isSpoken(e) {
			texts = append(append(texts, e.Text), e.Options...)
		}
	}
	return &masker{options, redact.NewSession(texts, options.Home), map[*transcript.Event]redact.Message{}}
}

func (m *masker) span(e *transcript.Event, start, end int) string {
	if m.Raw {
		return e.Text[start:end]
	}
	message, ok := m.searched[e]
	if !ok {
		message = m.secrets.Find(e.Text)
		m.searched[e] = message
	}
	return message.Mask(start, end)
}

func (m *masker) text(text string) string {
	if m.Raw {
		return text
	}
	return m.secrets.Find(text).Mask(0, len(text))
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
