package archie

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// ReadAsks returns a transcript's asks, newest first and masked, as `archie asks --json --limit 0` lists them.
// It opens no index and stores nothing.
func ReadAsks(ctx context.Context, transcript io.Reader) ([]Ask, error) {
	a := New()
	a.Stdin = cancellable{ctx, transcript}
	finder := a.finder()
	found, err := finder.Resolve(sessions.Selector{Session: "-", Paths: true})
	if err != nil {
		return nil, err
	}
	session, err := finder.Read(found.Source)
	if err != nil {
		return nil, err
	}
	reading := record.ReadingOf(session, rules.Default)
	r := record.Make([]record.Reading{reading}, nil, record.Options{Method: rules.Default, Home: a.Home})
	asks := []Ask{}
	for _, ask := range r.Asks {
		ask.State = ask.State.At(a.Now())
		asks = append(asks, askOf(r.ID, &ask))
	}
	return asks, nil
}

// cancellable is a reader that fails once its context has ended.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

// Filter chooses among asks.
type Filter struct {
	Since      time.Time // by the question's time; one with no time is then left out
	Unanswered bool
	Open       bool
	Seq        int // where set, only those that are at this message or point to it
}

func (f Filter) keeps(ask *record.Ask) bool {
	tooOld := !f.Since.IsZero() && ask.Asked.Time.Before(f.Since)
	elsewhere := f.Seq != 0 && !ask.Involves(f.Seq)
	settled := f.Unanswered && ask.Status == rules.Answered || f.Open && !ask.Open
	return !tooOld && !elsewhere && !settled
}

// AsksQuery asks for the questions of one session, or of all.
type AsksQuery struct {
	Selector
	View
	Filter
	Repo          string // of all sessions, only this repository's: a folder in it, or its name
	Offset, Limit int    // a Limit of 0 is all
	Model         Model  // where set, it summarizes the answers that are listed
}

// Asks lists questions, newest first.
type Asks struct {
	Receipt  Receipt `json:"receipt"`
	Headline string  `json:"headline"`
	Counts
	Page
	Asks  []Ask    `json:"asks"`
	Notes []string `json:"notes"` // why there are none

	// Sessions are those of the asks, in their order. Only a list across sessions has them.
	Sessions []Origin `json:"sessions,omitzero"`

	// Only [Archive.Waiting] gives these.
	Unfinished    []Unfinished `json:"unfinished,omitzero"`
	AllUnfinished int          `json:"-"` // how many there are, whatever the page
	urgency       map[*index.Session]urgency
}

// Asks lists the questions of one session.
func (a *Archive) Asks(ctx context.Context, q AsksQuery) (*Asks, error) {
	r := &Asks{Receipt: a.begin(q.View), Asks: []Ask{}}
	s, err := a.load(q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	var listed []*record.Ask
	for i := range s.Asks {
		if q.keeps(&s.Asks[i]) {
			listed = append(listed, &s.Asks[i])
		}
	}
	r.Counts = countsOf(s.Record)
	r.Page, listed = paged(listed, q.Offset, q.Limit)
	for _, ask := range listed {
		r.Asks = append(r.Asks, askOf(s.ID, ask))
	}
	if q.Model != nil {
		if err := a.summarizeSession(ctx, r, q, s); err != nil {
			return nil, err
		}
	}
	if s.Empty {
		r.sumUp("No questions: the transcript is empty.")
	} else {
		r.sumUp("No questions in this session.")
	}
	a.finish(&r.Receipt)
	return r, nil
}

// AllAsks lists the questions of every session, and one that forks share once. The query's Selector is not used.
func (a *Archive) AllAsks(ctx context.Context, q AsksQuery) (*Asks, error) {
	r := &Asks{Receipt: a.begin(q.View)}
	var pairs []listedPair
	err := a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		all, err := a.refreshed(ctx, x, q.View, q.Repo, &r.Receipt)
		if err != nil {
			return err
		}
		asks, err := x.Asks(all, false, a.Now())
		if err != nil {
			return err
		}
		r.Counts = Counts{} // this may be a second run
		for _, ask := range asks {
			r.add(&ask.Ask)
		}
		r.Page, asks = paged(slices.DeleteFunc(asks, func(ask *index.Ask) bool { return !q.keeps(&ask.Ask) }), q.Offset, q.Limit)
		if err := a.across(x, q.View, &r.Receipt).list(r, asks); err != nil || q.Model == nil {
			return err
		}
		pairs, err = storedPairs(x, asks)
		return err
	})
	if err == nil && q.Model != nil {
		err = a.summarize(ctx, r, q.Model, pairs)
	}
	if err != nil {
		return nil, err
	}
	r.sumUp("No questions in " + cmp.Or(r.Receipt.Repo, "any session") + ".")
	a.finish(&r.Receipt)
	return r, nil
}

// sumUp sets the headline and the notes. ifNone is the headline where there are no questions at all.
func (r *Asks) sumUp(ifNone string) {
	r.Notes = []string{}
	r.Headline = fmt.Sprintf("%s: %d answered, %d flagged back to you, %d with no reply yet.",
		prose.Count(r.TotalQuestions, "question"), r.Answered, r.Flagged, r.NoReply)
	switch {
	case r.TotalQuestions == 0:
		r.Headline, r.Notes = r.WhyNone(ifNone), []string{"no_questions_in_this_session"}
	case len(r.Asks) == 0:
		r.Notes = []string{"no_questions_matched_the_filters"}
	}
}

// Origin returns the session of one of the asks in a list across sessions.
func (r *Asks) Origin(ask *Ask) Origin {
	return r.Sessions[slices.IndexFunc(r.Sessions, ask.isFrom)]
}

// isFrom goes by the adapter too, since two agents can each have a session of one id.
func (a *Ask) isFrom(o Origin) bool { return a.SessionID == o.SessionID && a.Adapter == o.Adapter }

// Shorter returns the list cut to its first n asks, and as many unfinished turns. offset is the query's.
func (r Asks) Shorter(offset, n int) *Asks {
	r.Asks, r.Page = r.Asks[:min(n, len(r.Asks))], r.shorter(offset, n)
	r.Unfinished = r.Unfinished[:min(n, len(r.Unfinished))]
	r.Sessions = slices.DeleteFunc(slices.Clone(r.Sessions), func(o Origin) bool {
		return !slices.ContainsFunc(r.Asks, func(ask Ask) bool { return ask.isFrom(o) })
	})
	return &r
}

// Counts describe a whole session, or all, whatever the filters.
type Counts struct {
	TotalQuestions int `json:"total_questions"`
	Answered       int `json:"answered"`
	Flagged        int `json:"flagged_back_to_user"`
	NoReply        int `json:"no_reply_yet"`
	Open           int `json:"open"`
	InProgress     int `json:"-"` // of those with no reply

	wordless bool // no prompt could be read
}

func countsOf(r *record.Record) Counts {
	counts := Counts{wordless: r.Wordless}
	for i := range r.Asks {
		counts.add(&r.Asks[i])
	}
	return counts
}

func (c *Counts) add(ask *record.Ask) {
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
	if ask.Reason == rules.InProgress {
		c.InProgress++
	}
}

// WhyNone says why there are no questions: that no prompt could be read, or else the usual words.
func (c Counts) WhyNone(usual string) string {
	if c.wordless {
		return "None of this session's prompts could be read: they hold no typed text, or are in a form that archie does not know."
	}
	return usual
}
