package report

import (
	"context"
	"fmt"
	"time"

	"archie/internal/digest"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Filter chooses among entries.
type Filter struct {
	Since      time.Time // by the question's time; one with no time is then left out
	Unanswered bool
	Open       bool
}

func (f Filter) keeps(e *digest.Entry) bool {
	return (f.Since.IsZero() || !e.Time.Before(f.Since)) && (!f.Unanswered || e.Status != rules.Answered) && (!f.Open || e.Open)
}

// AsksQuery asks for the questions of one session.
type AsksQuery struct {
	sessions.Selector
	View
	Filter
	Offset, Limit int   // a Limit of 0 is all
	Model         Model // where set, Asks and AllAsks have it summarize the answers that they list
}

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

// Asks lists the questions of one session.
func (b *Builder) Asks(ctx context.Context, q AsksQuery) (*Asks, error) {
	r := &Asks{Receipt: b.begin(q.View), Notes: []string{}}
	q.lazy = true
	session, err := b.load(ctx, q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	var kept []*digest.Entry
	for i := range session.Entries {
		if e := &session.Entries[i]; q.keeps(e) {
			kept = append(kept, e)
		}
	}
	r.Counts = countsOf(session.Entries)
	kept, r.Page = paged(kept, q.Offset, q.Limit)
	r.Asks = make([]Ask, len(kept))
	for i, e := range kept {
		r.Asks[i] = session.ask(e)
	}
	if q.Model != nil {
		if err := b.summarize(ctx, r, q.Model, b.pairsIn(session, q.View, kept)); err != nil {
			return nil, err
		}
	}
	if session.Empty {
		r.sumUp("No questions: the transcript is empty.")
	} else {
		r.sumUp("No questions in this session.")
	}
	b.finish(&r.Receipt)
	return r, nil
}

// sumUp sets the headline and the notes.
func (r *Asks) sumUp(ifNone string) {
	r.Headline = r.headline()
	switch {
	case r.TotalQuestions == 0:
		r.Headline, r.Notes = ifNone, []string{NoQuestions}
	case len(r.Asks) == 0:
		r.Notes = []string{NoneMatched}
	}
}

func countsOf(entries []digest.Entry) (c Counts) {
	for i := range entries {
		c.add(&entries[i])
	}
	return c
}

func (c *Counts) add(e *digest.Entry) {
	c.TotalQuestions++
	switch e.Status {
	case rules.Answered:
		c.Answered++
	case rules.Flagged:
		c.Flagged++
	case rules.NoReply:
		c.NoReply++
	}
	if e.Open {
		c.Open++
	}
}

func (c Counts) headline() string {
	return fmt.Sprintf("%s: %d answered, %d flagged back to you, %d with no reply yet.",
		Count(c.TotalQuestions, "question"), c.Answered, c.Flagged, c.NoReply)
}

// Shorter returns the report cut to its first n asks. offset is the query's.
func (r Asks) Shorter(offset, n int) *Asks {
	r.Asks, r.Page = r.Asks[:n], r.shorter(offset, n)
	return &r
}

func (p Page) shorter(offset, n int) Page {
	if n < p.Returned {
		p.Returned, p.Truncated, p.NextOffset = n, true, offset+n
	}
	return p
}
