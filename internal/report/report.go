// Package report builds every result that a front end shows, and declares its
// JSON. The JSON is an API: fields may be added, and none is ever renamed or
// removed. Lists are [], never null.
package report

import (
	"cmp"
	"fmt"
	"time"

	"archie/internal/digest"
	"archie/internal/index"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Builder builds reports.
type Builder struct {
	Finder *sessions.Finder
	Now    func() time.Time
	// Progress, where set, is told how far a refresh of the index has got.
	Progress func(done, total int)
}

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

// paged returns limit items from offset on. A limit of 0 is all.
func paged[T *digest.Entry | Session | *index.Hit](items []T, offset, limit int) ([]T, Page) {
	page := Page{Matched: len(items)}
	items = items[min(offset, len(items)):]
	if limit > 0 && limit < len(items) {
		items, page.Truncated, page.NextOffset = items[:limit], true, offset+limit
	}
	page.Returned = len(items)
	return append([]T{}, items...), page
}

// View is how text is found and shown. The zero View is the default method, redacted.
type View struct {
	Method rules.Method
	Raw    bool
	lazy   bool // the builder cuts out the text of only those entries that it shows
}

func (b *Builder) options(view View) digest.Options {
	return digest.Options{Method: view.Method, Raw: view.Raw, Home: b.Finder.Env.Home, Lazy: view.lazy}
}

// mask redacts text that comes from no event, such as a path.
func (b *Builder) mask(text string, view View) string {
	if view.Raw {
		return text
	}
	return redact.String(text, b.Finder.Env.Home)
}

// Explain returns an error's message, redacted.
func (b *Builder) Explain(err error) string { return b.mask(err.Error(), View{}) }

// begin starts a receipt, and with it the clock.
func (b *Builder) begin(view View) Receipt {
	return Receipt{GeneratedAt: b.Now(), Method: cmp.Or(view.Method, rules.Default), NoModel: true, Redacted: !view.Raw}
}

// finish stops the clock.
func (b *Builder) finish(receipt *Receipt) {
	const tenth = 100 * time.Microsecond
	receipt.ElapsedMS = float64(max(1, b.Now().Sub(receipt.GeneratedAt)/tenth)) / 10
	receipt.GeneratedAt = receipt.GeneratedAt.UTC().Truncate(time.Millisecond)
}

// Count gives a number with its noun: "1 question", "2 questions".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// moment is a time in JSON: null where the record has none.
func moment(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(t.UTC())
}
