package report

import (
	"fmt"
	"slices"
	"time"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Who asked, or who speaks.
const (
	User      = "user"
	Assistant = "assistant"
)

func role(byUser bool) string {
	if byUser {
		return User
	}
	return Assistant
}

// Ask is one question, with its status and pointer.
type Ask struct {
	ID            string       `json:"id"`
	SessionID     string       `json:"session_id"`
	Repo          string       `json:"repo,omitempty"`
	Adapter       string       `json:"adapter,omitempty"`
	Question      string       `json:"question"`
	Context       string       `json:"context,omitempty"`
	AskedBy       string       `json:"asked_by"`
	Sequence      int          `json:"sequence"`
	Timestamp     *time.Time   `json:"timestamp"`
	EventID       string       `json:"event_id"`
	Status        rules.Status `json:"status"`
	Reason        rules.Reason `json:"reason,omitempty"`
	Rule          rules.Rule   `json:"rule"`
	AnswerExcerpt string       `json:"answer_excerpt,omitempty"`
	Summary       string       `json:"summary,omitempty"` // a model's
	Pointer       Pointer      `json:"pointer"`
	UserReply     *UserReply   `json:"user_reply,omitempty"`
	Open          bool         `json:"open"`
	Buried        bool         `json:"buried,omitempty"`
	Unsure        bool         `json:"unsure,omitempty"`
	Dismissed     bool         `json:"dismissed,omitempty"`
	Rewound       bool         `json:"rewound,omitempty"`
	SourceGone    bool         `json:"source_gone,omitempty"`

	// Handle names the session on a command line. Like Repo, Adapter and SourceGone, it is set only in lists across sessions.
	Handle string `json:"-"`
}

// Pointer is where to look: the reply where there is one, else the question.
type Pointer struct {
	Sequence  int        `json:"sequence"`
	Timestamp *time.Time `json:"timestamp"`
}

// UserReply is what the person typed after a flagged entry.
type UserReply struct {
	Pointer Pointer `json:"pointer"`
	Excerpt string  `json:"excerpt"`
}

func pointerTo(place rules.Place) Pointer { return Pointer{place.Seq, timeOrNull(place.Time)} }

// AskOf returns an ask of a session as it is reported.
func AskOf(sessionID string, a *digest.Ask) Ask {
	ask := Ask{
		ID: a.ID, SessionID: sessionID, Question: a.Question, Context: a.Context, AskedBy: role(a.ByUser),
		Sequence: a.Asked.Seq, Timestamp: timeOrNull(a.Asked.Time), EventID: a.EventID,
		Status: a.Status, Reason: a.Reason, Rule: a.Rule,
		AnswerExcerpt: a.Excerpt, Pointer: pointerTo(a.Pointer), Open: a.Open, Buried: a.Buried, Unsure: a.Unsure, Dismissed: a.Dismissed, Rewound: a.Rewound,
	}
	if a.UserReply != nil {
		ask.UserReply = &UserReply{pointerTo(a.UserReply.Place), a.UserReply.Excerpt}
	}
	return ask
}

// Asks lists questions, newest first.
type Asks struct {
	Receipt  Receipt `json:"receipt"`
	Headline string  `json:"headline"`
	Counts
	Page
	Asks  []Ask    `json:"asks"`
	Notes []string `json:"notes"`
	// Sessions are those of the asks, in their order. Only a list across sessions has them.
	Sessions []Origin `json:"sessions,omitzero"`
}

// Origin is a session that some listed asks are from.
type Origin struct {
	SessionID  string    `json:"session_id"`
	ShortID    string    `json:"short_id"`
	Title      string    `json:"title"`
	EndedAt    time.Time `json:"ended_at"` // when the last thing was said in it
	Resume     string    `json:"resume_command,omitempty"`
	SourceGone bool      `json:"source_gone,omitempty"`

	Ref transcript.Ref `json:"-"`
}

// Origin returns the session of one of the asks.
func (r *Asks) Origin(ask *Ask) Origin {
	return r.Sessions[slices.IndexFunc(r.Sessions, func(o Origin) bool { return o.SessionID == ask.SessionID })]
}

// Counts describe a whole session, whatever the filters.
type Counts struct {
	TotalQuestions int `json:"total_questions"`
	Answered       int `json:"answered"`
	Flagged        int `json:"flagged_back_to_user"`
	NoReply        int `json:"no_reply_yet"`
	Open           int `json:"open"`
	InProgress     int `json:"-"` // of those with no reply

	Wordless bool `json:"-"` // things happened in the session, yet none of its prompts could be read
}

// WhyNone says why there are no questions: that no prompt could be read, or else the usual words.
func (c Counts) WhyNone(usual string) string {
	if c.Wordless {
		return "None of this session's prompts could be read: they hold no typed text, or are in a form that archie does not know."
	}
	return usual
}

// Why a list of asks is empty.
const (
	noQuestions = "no_questions_in_this_session"
	noneMatched = "no_questions_matched_the_filters"
)

// SumUp sets the headline and the notes. ifNone is the headline where there are no questions at all.
func (r *Asks) SumUp(ifNone string) {
	r.Headline = r.headline()
	switch {
	case r.TotalQuestions == 0:
		r.Headline, r.Notes = r.WhyNone(ifNone), []string{noQuestions}
	case len(r.Asks) == 0:
		r.Notes = []string{noneMatched}
	}
}

// SumUpWaiting sets the headline of a list of all that is open.
func (r *Asks) SumUpWaiting() {
	r.Headline = "Nothing is waiting."
	if r.Open > 0 {
		r.Headline = "Waiting: " + prose.Count(r.Open, "open ask") + "."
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
	if ask.Reason == rules.InProgress {
		c.InProgress++
	}
}

func (c Counts) headline() string {
	return fmt.Sprintf("%s: %d answered, %d flagged back to you, %d with no reply yet.",
		prose.Count(c.TotalQuestions, "question"), c.Answered, c.Flagged, c.NoReply)
}

// Shorter returns the report cut to its first n asks. offset is the query's.
func (r Asks) Shorter(offset, n int) *Asks {
	r.Asks, r.Page = r.Asks[:n], r.shorter(offset, n)
	r.Sessions = slices.DeleteFunc(slices.Clone(r.Sessions), func(o Origin) bool {
		return !slices.ContainsFunc(r.Asks, func(a Ask) bool { return a.SessionID == o.SessionID })
	})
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
