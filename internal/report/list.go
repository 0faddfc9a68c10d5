package report

import (
	"slices"
	"strings"
	"time"

	"archie/internal/prose"
)

// List is recent sessions, the most recently written first.
type List struct {
	Receipt Receipt `json:"receipt"`
	Page
	Sessions []Session `json:"sessions"`
}

// Session is one row of a List.
type Session struct {
	SessionID      string    `json:"session_id"`
	ShortID        string    `json:"short_id"`
	Adapter        string    `json:"adapter"`
	Repo           string    `json:"repo"`
	Title          string    `json:"title"`
	UpdatedAt      time.Time `json:"updated_at"`
	TotalQuestions int       `json:"total_questions"`
	Open           int       `json:"open"`
}

// Shorter returns the report cut to its first n sessions. offset is the query's.
func (r List) Shorter(offset, n int) *List {
	r.Sessions, r.Page = r.Sessions[:n], r.shorter(offset, n)
	return &r
}

// Select returns the sessions that have each of some words, in any case, in their id, agent, repository or title.
func (r *List) Select(words string) []Session {
	wanted := strings.Fields(strings.ToLower(words))
	return slices.DeleteFunc(slices.Clone(r.Sessions), func(s Session) bool {
		return !prose.HoldsAll(strings.ToLower(s.SessionID+" "+s.Adapter+" "+s.Repo+" "+s.Title), wanted)
	})
}
