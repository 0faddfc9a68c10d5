package report

import (
	"fmt"

	"archie/internal/prose"
	"archie/internal/rules"
)

// Asks lists questions, newest first.
type Asks struct {
	Receipt  Receipt `json:"receipt"`
	Headline string  `json:"headline"`
	Counts
	Page
	Asks  []Ask    `json:"asks"`
	Notes []string `json:"notes"`
}

// Counts describe a whole session, whatever the filters.
type Counts struct {
	TotalQuestions int `json:"total_questions"`
	Answered       int `json:"answered"`
	Flagged        int `json:"flagged_back_to_user"`
	NoReply        int `json:"no_reply_yet"`
	Open           int `json:"open"`
}

// Why a list of asks is empty.
const (
	NoQuestions = "no_questions_in_this_session"
	NoneMatched = "no_questions_matched_the_filters"
)

// SumUp sets the headline and the notes. ifNone is the headline where there are no questions at all.
func (r *Asks) SumUp(ifNone string) {
	r.Headline = r.headline()
	switch {
	case r.TotalQuestions == 0:
		r.Headline, r.Notes = ifNone, []string{NoQuestions}
	case len(r.Asks) == 0:
		r.Notes = []string{NoneMatched}
	}
}

// Add counts one more ask.
func (c *Counts) Add(ask *rules.State) {
	c.TotalQuestions++
	switch ask.Status {
	case rules.Answered:
		c.Answered++
	case rules.Flagged:
		c.Flagged++
	case rules.NoReply:
		c.NoReply++
	}
	if ask.Open {
		c.Open++
	}
}

func (c Counts) headline() string {
	return fmt.Sprintf("%s: %d answered, %d flagged back to you, %d with no reply yet.",
		prose.Count(c.TotalQuestions, "question"), c.Answered, c.Flagged, c.NoReply)
}

// Shorter returns the report cut to its first n asks. offset is the query's.
func (r Asks) Shorter(offset, n int) *Asks {
	r.Asks, r.Page = r.Asks[:n], r.shorter(offset, n)
	return &r
}

// Overview is a session at a glance.
type Overview struct {
	Receipt Receipt
	Counts
	Waiting, Latest []Ask // the newest of those that are open, and of those that are answered
}

// Contents is all of a session's asks, newest first.
type Contents struct {
	Receipt Receipt
	Title   string
	Counts
	Asks []Ask
}
