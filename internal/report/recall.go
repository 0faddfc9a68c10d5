package report

import "time"

// Scope is which sessions are searched.
type Scope string

// The scopes. The zero Scope is InSession where a query has a session, and else InRepo.
const (
	InSession  Scope = "session"
	InRepo     Scope = "repo" // the working folder's; Everywhere if it has no sessions
	Everywhere Scope = "all"
)

// Recall lists earlier questions, best first, and then passages.
type Recall struct {
	Receipt          Receipt `json:"receipt"`
	Scope            Scope   `json:"scope"`
	SessionsSearched int     `json:"sessions_searched"`
	Page
	Corrected string    `json:"corrected,omitempty"` // the words searched for, where their spelling was mended
	Matches   []Ask     `json:"matches"`
	Passages  []Passage `json:"passages"`
	Closest   []Ask     `json:"closest,omitempty"` // where there is no match and no passage
}

// Passage is a place where the words were said, other than a match's question or answer.
type Passage struct {
	SessionID  string     `json:"session_id"`
	Repo       string     `json:"repo"`
	Adapter    string     `json:"adapter"`
	Sequence   int        `json:"sequence"`
	Timestamp  *time.Time `json:"timestamp"`
	Role       string     `json:"role"`
	Excerpt    string     `json:"excerpt"`
	SourceGone bool       `json:"source_gone,omitempty"`

	Handle string `json:"-"` // names the session on a command line
	Offset int    `json:"-"` // where in the message the words are
}

// Shorter returns the report cut to its first n matches, and as many passages. offset is the query's.
func (r Recall) Shorter(offset, n int) *Recall {
	r.Matches, r.Page = r.Matches[:min(n, len(r.Matches))], r.shorter(offset, n)
	r.Passages = r.Passages[:min(n, len(r.Passages))]
	return &r
}
