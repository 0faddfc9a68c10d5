package render

import (
	"fmt"
	"strings"

	"archie/internal/report"
)

// Export writes questions and their whole answers as a Markdown document. Each
// message is a block quote, which keeps its headings and an unclosed code fence to itself.
func (s Screen) Export(r *report.Answers) string {
	var b strings.Builder
	block := func(text string) { b.WriteString(inert(text) + "\n\n") }
	title := "# Questions"
	if r.Receipt.Repo != "" {
		title += " in " + Line(r.Receipt.Repo)
	}
	block(title)
	block(joined("Session "+SessionName(r.Receipt), Inline(r.Title), AgentWord(r.Receipt.Adapter), Tally(r.Counts), redaction(r.Receipt)))
	switch {
	case r.TotalQuestions == 0:
		block("No questions in this session.")
	case r.Matched == 0:
		block("No questions matched the filters.")
	case len(r.Answers) < r.Matched:
		block(fmt.Sprintf("These are the newest %d of %d.", len(r.Answers), r.Matched))
	}
	type said struct {
		seq  int
		role string
	}
	quoted := map[said]bool{}
	for _, a := range r.Answers {
		block("## " + Question(a.Ask))
		block(joined("**"+Standing(a.Ask)+"**", s.Facts(a.Ask, fmt.Sprintf("seq %d", a.Pointer.Sequence))))
		for _, m := range a.Messages {
			key := said{m.Sequence, m.Role}
			switch {
			case a.AskedIn(&m):
				continue
			case quoted[key]:
				block(fmt.Sprintf("See the %s's message at seq %d, above.", m.Role, m.Sequence))
				continue
			case len(a.Messages) > 1:
				block(fmt.Sprintf("The %s, at seq %d:", m.Role, m.Sequence))
			}
			b.WriteString(blockQuote(m.Text) + "\n\n")
			quoted[key] = true
		}
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func redaction(receipt report.Receipt) string {
	if receipt.Redacted {
		return "redacted"
	}
	return "NOT redacted"
}

// blockQuote makes a message inert. A very long one is quoted as code.
func blockQuote(text string) string {
	if text = strings.Trim(Safe(text), "\n"); len(text) <= longestParsed {
		return inert(prefixed(text))
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return prefixed(fence + "\n" + text + "\n" + fence)
}

func prefixed(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if lines[i] = "> " + line; line == "" {
			lines[i] = ">"
		}
	}
	return strings.Join(lines, "\n")
}
