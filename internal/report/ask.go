package report

import (
	"time"

	"archie/internal/digest"
	"archie/internal/rules"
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
		AnswerExcerpt: a.Excerpt, Pointer: pointerTo(a.Pointer), Open: a.Open, Buried: a.Buried, Rewound: a.Rewound,
	}
	if a.UserReply != nil {
		ask.UserReply = &UserReply{pointerTo(a.UserReply.Place), a.UserReply.Excerpt}
	}
	return ask
}
