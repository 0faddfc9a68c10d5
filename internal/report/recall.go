package report

// Reach is which sessions are searched.
type Reach string

// The reaches. The zero Reach is InSession where a query has a session, and else InRepo.
const (
	InSession  Reach = "session"
	InRepo     Reach = "repo" // the working folder's; Everywhere if it has no sessions
	Everywhere Reach = "all"
)

// Recall lists earlier questions, best first.
type Recall struct {
	Receipt          Receipt `json:"receipt"`
	Scope            Reach   `json:"scope"`
	SessionsSearched int     `json:"sessions_searched"`
	Page
	Matches []Ask `json:"matches"`
}

// Shorter returns the report cut to its first n matches. offset is the query's.
func (r Recall) Shorter(offset, n int) *Recall {
	r.Matches, r.Page = r.Matches[:n], r.shorter(offset, n)
	return &r
}
