package archie

import (
	"time"

	"archie/internal/record"
	"archie/internal/rules"
)

// Ask is one question, with its status and a pointer to its answer.
type Ask struct {
	ID            string     `json:"id"` // the same on every run, as the transcript grows
	SessionID     string     `json:"session_id"`
	Repo          string     `json:"repo,omitempty"`
	Branch        string     `json:"branch,omitempty"`
	Adapter       string     `json:"adapter,omitempty"`
	Question      string     `json:"question"`
	Context       string     `json:"context,omitempty"` // what comes before a question that means nothing alone
	AskedBy       Role       `json:"asked_by"`
	Sequence      int        `json:"sequence"` // the question's line in the transcript
	Timestamp     *time.Time `json:"timestamp"`
	EventID       string     `json:"event_id"`
	Status        Status     `json:"status"`
	Reason        Reason     `json:"reason,omitempty"`
	Rule          string     `json:"rule"` // what chose the answer
	AnswerExcerpt string     `json:"answer_excerpt,omitempty"`
	Summary       string     `json:"summary,omitempty"` // a model's
	Pointer       Pointer    `json:"pointer"`
	UserReply     *Quote     `json:"user_reply,omitempty"` // what the person typed after a flagged ask
	Open          bool       `json:"open"`                 // somebody still has to act on it
	Unsure        bool       `json:"unsure,omitempty"`     // its status or its pointer is a close call
	RunnerUp      *Quote     `json:"runner_up,omitempty"`  // where else its answer may then be; only Show gives it
	Buried        bool       `json:"buried,omitempty"`     // it was answered, but not in its turn's last message
	Dismissed     bool       `json:"dismissed,omitempty"`
	Rewound       bool       `json:"rewound,omitempty"`     // the person went back to before it
	SourceGone    bool       `json:"source_gone,omitempty"` // no transcript holds it any more
	Rank          int        `json:"rank,omitempty"`        // its place among the results of a search

	Offer  bool `json:"-"` // it offers more work, and blocks none
	InFork bool `json:"-"` // it was dealt with in a fork of its session
	// Handle names the session on a command line. Like Repo, Branch and Adapter, it is set only in lists across sessions.
	Handle string `json:"-"`
}

// Role is who asked or spoke, or what else a text is.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"  // a command that was run, or a file that was read or changed
	Title     Role = "title" // a session's
)

// Status is where a question stands.
type Status string

// The statuses.
const (
	Answered Status = "answered"
	Flagged  Status = "flagged_back_to_user"
	NoReply  Status = "no_reply_yet"
)

// Reason is why a question is not answered.
type Reason string

// The reasons. The first four go with Flagged, and the rest with NoReply.
const (
	ClosingQuestion Reason = "closing_question" // the assistant ended its turn by asking it
	FlagLine        Reason = "flag_line"        // the assistant marked a line with ⚑
	QuestionForm    Reason = "question_form"
	HandedBack      Reason = "handed_back" // the reply is a question
	InProgress      Reason = "in_progress"
	Interrupted     Reason = "interrupted"
	Failed          Reason = "error"
	OnlyNarration   Reason = "only_narration"
	LeftOut         Reason = "left_out" // the reply passed over it
	Silence         Reason = "no_reply"
)

// Pointer is where to look: the reply where there is one, else the question.
type Pointer struct {
	Sequence  int        `json:"sequence"`
	Timestamp *time.Time `json:"timestamp"`
}

// Quote is the start of something that was said.
type Quote struct {
	Pointer Pointer `json:"pointer"`
	Excerpt string  `json:"excerpt"`
}

func pointerTo(place rules.Place) Pointer { return Pointer{place.Seq, timeOrNull(place.Time)} }

func quoteOf(q record.Quote) *Quote {
	if q.Seq == 0 {
		return nil
	}
	return &Quote{pointerTo(q.Place), q.Excerpt}
}

func askOf(sessionID string, a *record.Ask) Ask {
	ask := Ask{
		ID: a.ID, SessionID: sessionID, Question: a.Question, Context: a.Context, AskedBy: Assistant,
		Sequence: a.Asked.Seq, Timestamp: timeOrNull(a.Asked.Time), EventID: a.EventID,
		Status: Status(a.Status), Reason: Reason(a.Reason), Rule: string(a.Rule),
		AnswerExcerpt: a.Excerpt, Pointer: pointerTo(a.Pointer), UserReply: quoteOf(a.Reply),
		Open: a.Open, Unsure: a.Unsure, Buried: a.Buried, Dismissed: a.Dismissed, Rewound: a.Rewound, SourceGone: a.Gone,
		Offer: a.Offer, InFork: a.InFork,
	}
	if a.ByUser {
		ask.AskedBy = User
	}
	return ask
}
