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

func pointerTo(place digest.Place) Pointer { return Pointer{place.Seq, moment(place.Time)} }

func askOf(sessionID string, e *digest.Entry) Ask {
	ask := Ask{
		SessionID: sessionID, Question: e.Question, Context: e.Context, AskedBy: role(e.ByUser),
		Sequence: e.Seq, Timestamp: moment(e.Time), EventID: e.EventID,
		Status: e.Status, Reason: e.Reason, Rule: e.Rule,
		AnswerExcerpt: e.Excerpt, Pointer: pointerTo(e.Pointer), Open: e.Open, Rewound: e.Rewound,
	}
	if e.UserReply != nil {
		ask.UserReply = &UserReply{pointerTo(e.UserReply.Place), e.UserReply.Excerpt}
	}
	return ask
}
