// Package report declares every result that a front end shows, and its
// JSON. The JSON is an API: fields may be added, and none is ever renamed or
// removed. Lists are [], never null.
package report

import (
	"time"

	"archie/internal/rules"
)

// Receipt says where a report came from and what it cost.
type Receipt struct {
	SessionID    string       `json:"session_id,omitempty"`
	Repo         string       `json:"repo,omitempty"`
	Adapter      string       `json:"adapter,omitempty"`
	SourcePath   string       `json:"source_path,omitempty"`
	SourceGone   bool         `json:"source_gone,omitempty"`
	GeneratedAt  time.Time    `json:"generated_at"`
	Method       rules.Method `json:"method"`
	NoModel      bool         `json:"no_model"`
	Model        string       `json:"model,omitempty"`
	Tokens       *Tokens      `json:"tokens,omitempty"` // that the summaries took, whenever they were made
	Summaries    *Summaries   `json:"summaries,omitempty"`
	Redacted     bool         `json:"redacted"`
	ElapsedMS    float64      `json:"elapsed_ms"`
	SkippedLines int          `json:"skipped_lines"`
	Warnings     []string     `json:"warnings,omitempty"`

	// Handle names the session on a command line: a short id, or the path that was given.
	Handle string `json:"-"`
}

// Page says how much of a list a report holds.
type Page struct {
	Returned   int  `json:"returned"`
	Matched    int  `json:"matched"`
	Truncated  bool `json:"truncated"`
	NextOffset int  `json:"next_offset,omitempty"`
}

// PageOf returns the page that has limit of some number of items from offset on,
// and where in them it starts and ends. A limit of 0 is all.
func PageOf(matched, offset, limit int) (page Page, start, end int) {
	start = min(offset, matched)
	page = Page{Matched: matched, Returned: matched - start}
	if limit > 0 {
		page = page.shorter(offset, limit)
	}
	return page, start, start + page.Returned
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

// Reply is what a model made of one question and answer. One that failed may still have cost tokens.
type Reply struct {
	Line   string // redacted, and safe to show
	Tokens Tokens
	Err    error
}

// Tokens counts what a model read and wrote.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Add counts more tokens.
func (t *Tokens) Add(more Tokens) { t.Input, t.Output = t.Input+more.Input, t.Output+more.Output }

// Summaries counts the answered entries of a report, by what became of them.
type Summaries struct {
	New    int    `json:"new"`
	Stored int    `json:"stored"`
	Failed int    `json:"failed"`
	Spent  Tokens `json:"tokens_spent"` // by this run
}
