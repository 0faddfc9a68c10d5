package app

import (
	"strings"

	"archie/internal/repeat"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Repeat is an answered question that a prompt asks again.
type Repeat struct {
	report.Ask
	// Essence is the same for every wording of the prompt. It is not redacted.
	Essence string
}

// Repeat returns what a prompt asks again in one session, or nil. It reads that
// session's transcript and nothing else, and not even that for most prompts.
func (a *App) Repeat(selector sessions.Selector, prompt *transcript.Event) (*Repeat, error) {
	again := repeat.Of(prompt)
	if again == nil {
		return nil, nil
	}
	found, err := a.Finder.Resolve(selector)
	if err != nil {
		return nil, err
	}
	session, err := a.Finder.Read(found.Source)
	if err != nil {
		return nil, err
	}
	earlier := again.In(session)
	if earlier == nil {
		return nil, nil
	}
	ask := a.digest(session, View{}).Mask(earlier)
	return &Repeat{report.AskOf(session.ID, &ask), strings.Join(again, "\n")}, nil
}
