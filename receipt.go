package archie

import (
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/record"
)

// Receipt says where a result came from and what it cost.
type Receipt struct {
	SessionID    string     `json:"session_id,omitempty"`
	Repo         string     `json:"repo,omitempty"`
	Adapter      string     `json:"adapter,omitempty"`
	SourcePath   string     `json:"source_path,omitempty"`
	SourceGone   bool       `json:"source_gone,omitempty"`
	GeneratedAt  time.Time  `json:"generated_at"`
	Method       Method     `json:"method"`
	NoModel      bool       `json:"no_model"`
	Model        string     `json:"model,omitempty"`
	Tokens       *Tokens    `json:"tokens,omitempty"` // that the summaries took, whenever they were made
	Summaries    *Summaries `json:"summaries,omitempty"`
	Redacted     bool       `json:"redacted"`
	ElapsedMS    float64    `json:"elapsed_ms"`
	SkippedLines int        `json:"skipped_lines"`
	Warnings     []string   `json:"warnings,omitempty"`

	// Handle names the session on a command line: a short id, or the path that was given.
	Handle string `json:"-"`
}

// begin starts a receipt, and with it the clock.
func (a *Archive) begin(view View) Receipt {
	return Receipt{GeneratedAt: a.Now(), Method: Method(view.method()), NoModel: true, Redacted: !view.Raw}
}

// finish stops the clock.
func (a *Archive) finish(receipt *Receipt) {
	const tenth = 100 * time.Microsecond
	receipt.ElapsedMS = float64(max(1, a.Now().Sub(receipt.GeneratedAt)/tenth)) / 10
	receipt.GeneratedAt = receipt.GeneratedAt.UTC().Truncate(time.Millisecond)
}

func (r *Receipt) warn(warning string) {
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Page says how much of a list a result holds.
type Page struct {
	Returned   int  `json:"returned"`
	Matched    int  `json:"matched"`
	Truncated  bool `json:"truncated"`
	NextOffset int  `json:"next_offset,omitempty"`
}

// paged returns limit of some items from offset on. A limit of 0 is all.
func paged[T *Ask | *index.Ask | *record.Ask | Session](items []T, offset, limit int) (Page, []T) {
	page := pageOf(len(items), offset, limit)
	return page, items[min(max(0, offset), len(items)):][:page.Returned]
}

func pageOf(matched, offset, limit int) Page {
	offset = max(0, offset)
	page := Page{Matched: matched, Returned: max(0, matched-offset)}
	if limit > 0 {
		return page.shorter(offset, limit)
	}
	return page
}

func (p Page) shorter(offset, n int) Page {
	if n < p.Returned {
		p.Returned, p.Truncated, p.NextOffset = n, true, offset+n
	}
	return p
}

// timeOrNull is a time in JSON: null where the record has none.
func timeOrNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC())
}
