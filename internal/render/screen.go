// Package render turns reports into text. It is the one place that makes
// transcript text safe for a terminal.
package render

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"archie"
)

// Screen is where text is going. With no Width and no Color it is a pipe, which gets one row a line.
type Screen struct {
	Width int
	Color bool
	Mono  bool      // of the styles, only bold, faint and the like will be seen
	Now   time.Time // for ages; times are shown in its zone
}

// ink is an SGR code. The basic colours follow the terminal's theme, light or dark.
type ink string

const (
	plain     ink = ""
	bold      ink = "1"
	faint     ink = "2"
	italic    ink = "3"
	underline ink = "4"
	red       ink = "31"
	green     ink = "32"
	yellow    ink = "33"
	cyan      ink = "36"
)

func (s Screen) paint(with ink, text string) string {
	if !s.Color || with == plain || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + ansi.ResetStyle
}

// paintWords paints each word alone, so that no style runs over a wrapped line's gutter.
func (s Screen) paintWords(with ink, text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = s.paint(with, word)
	}
	return strings.Join(words, " ")
}

// Bold styles what matters most.
func (s Screen) Bold(text string) string { return s.paint(bold, text) }

// Faint styles what matters less.
func (s Screen) Faint(text string) string { return s.paint(faint, text) }

// Accent styles what the keys act on.
func (s Screen) Accent(text string) string { return s.paint(cyan, text) }

// Alert styles what the reader has to act on.
func (s Screen) Alert(text string) string { return s.paint(yellow, text) }

// With fewer than leastText columns beside a gutter, text goes below it, at narrowIndent.
const leastText, narrowIndent = 24, 2

// row writes text after a gutter, wrapped so that it hangs clear of the gutter
// where there is room for that.
func (s Screen) row(b *strings.Builder, gutter, text string) {
	indent := ansi.StringWidth(gutter)
	switch {
	case s.Width == 0:
		b.WriteString(gutter + text + "\n")
		return
	case indent > narrowIndent && s.Width-indent < leastText:
		b.WriteString(strings.TrimRight(gutter, " ") + "\n")
		indent, gutter = narrowIndent, strings.Repeat(" ", narrowIndent)
	}
	for _, line := range Wrap(text, s.Width-indent) {
		b.WriteString(gutter + line + "\n")
		gutter = strings.Repeat(" ", indent)
	}
}

// Padded fills text up to a width.
func Padded(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
}

// Joined joins the parts that are not empty with a dot.
func Joined(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

// footer writes the receipt, and what to do next. A command is never wrapped, so that it can be copied.
func (s Screen) footer(b *strings.Builder, receipt archie.Receipt, next string) {
	cost := Joined(string(receipt.Method), modelUsed(receipt), redaction(receipt), elapsed(receipt))
	b.WriteString("\n")
	if line := Joined(cost, next); s.Width == 0 || ansi.StringWidth(line) <= s.Width {
		b.WriteString(s.paint(faint, line) + "\n")
		return
	}
	s.row(b, "", s.paint(faint, cost))
	if next != "" {
		b.WriteString(s.paint(faint, next) + "\n")
	}
}

func redaction(receipt archie.Receipt) string {
	if receipt.Redacted {
		return "redacted"
	}
	return "NOT redacted"
}

func elapsed(receipt archie.Receipt) string { return fmt.Sprintf("%.0f ms", max(1, receipt.ElapsedMS)) }

func modelUsed(receipt archie.Receipt) string {
	if receipt.Tokens == nil {
		return "no model"
	}
	all, spent := receipt.Tokens, receipt.Summaries.Spent
	return fmt.Sprintf("model %s, %d tokens (%d in this run)", Line(receipt.Model), all.Input+all.Output, spent.Input+spent.Output)
}

// noteTruncation announces that a list is longer than what is shown.
func (s Screen) noteTruncation(b *strings.Builder, page archie.Page) {
	if page.Truncated {
		if s.Width > 0 && !strings.HasSuffix(b.String(), "\n\n") {
			b.WriteString("\n")
		}
		s.row(b, "", s.paint(faint, fmt.Sprintf("… showing %d of %d; --limit 0 shows all", page.Returned, page.Matched)))
	}
}
