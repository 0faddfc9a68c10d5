package report

import (
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/digest"
	"archie/internal/repeat"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Repeat is an answered question that a prompt asks again.
type Repeat struct {
	Ask
	// Essence is the same for every wording of the prompt. It is not redacted.
	Essence string
}

// Repeat returns what a prompt asks again in one session, or nil. It reads that
// session's transcript and nothing else, and not even that for most prompts.
func (b *Builder) Repeat(selector sessions.Selector, prompt string) (*Repeat, error) {
	again := repeat.Of(&transcript.Event{Text: prompt, Pasted: markup.Images(prompt)})
	if again == nil {
		return nil, nil
	}
	found, err := b.Finder.Resolve(selector)
	if err != nil {
		return nil, err
	}
	session, err := b.Finder.Read(found.Source)
	if err != nil {
		return nil, err
	}
	entry := digest.Repeated(session, again, b.options(View{}))
	if entry == nil {
		return nil, nil
	}
	return &Repeat{askOf(session.ID, entry), strings.Join(again, "\n")}, nil
}
