package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// result is a match or a passage, in the words that a terminal and a client both show.
type result struct {
	question, text    string // a passage has no question
	sessionID, handle string
	repo, age, facts  string
	seq               int
}

// section is some results of one kind.
type section struct {
	title   string
	results []result
}

// sectionsOf returns those sections of a report that have anything in them.
func (s Screen) sectionsOf(r *report.Recall) []section {
	asks := func(list []report.Ask) (results []result) {
		for _, a := range list {
			facts := Remarks(&a)
			if a.Status != rules.Answered {
				facts = Joined(statusWord(a.Status), facts)
			}
			results = append(results, result{
				question: Question(&a), text: Inline(a.AnswerExcerpt), sessionID: a.SessionID, handle: Line(a.Handle),
				repo: Line(a.Repo), age: s.Ago(a.Timestamp), facts: facts, seq: a.Pointer.Sequence,
			})
		}
		return results
	}
	said := section{title: "Also said"}
	if len(r.Matches) == 0 {
		said.title = "Said"
	}
	for _, p := range r.Passages {
		facts := map[string]string{report.User: "you", report.Assistant: "the assistant"}[p.Role]
		if p.SourceGone {
			facts = Joined(facts, "transcript gone")
		}
		said.results = append(said.results, result{
			text: Inline(p.Excerpt), sessionID: p.SessionID, handle: Line(p.Handle),
			repo: Line(p.Repo), age: s.Ago(p.Timestamp), facts: facts, seq: p.Sequence,
		})
	}
	sections := []section{{"Asked before", asks(r.Matches)}, said, {"The closest, which may be about something else", asks(r.Closest)}}
	return slices.DeleteFunc(sections, func(kind section) bool { return len(kind.results) == 0 })
}

func correction(r *report.Recall) string {
	if r.Corrected == "" {
		return ""
	}
	return `searched for "` + Line(r.Corrected) + `"`
}

// Recall draws the matches and then the passages, each with where and when it was.
func (s Screen) Recall(r *report.Recall) string {
	var b strings.Builder
	where := map[report.Scope]string{
		report.InSession:  "session " + SessionName(r.Receipt),
		report.InRepo:     cmp.Or(Line(r.Receipt.Repo), "this folder"),
		report.Everywhere: "all sessions",
	}[r.Scope]
	searched := ""
	if r.Scope != report.InSession {
		searched = prose.Count(r.SessionsSearched, "session") + " searched"
	}
	sections, found := s.sectionsOf(r), len(r.Matches)+len(r.Passages) > 0
	heading := "No good match in " + where
	if found {
		heading = s.paint(bold, sections[0].title+" in "+where)
	}
	s.row(&b, "", Joined(heading, searched, correction(r)))
	number := 0
	for i, section := range sections {
		if i > 0 || !found {
			b.WriteString("\n")
			s.row(&b, "", s.paint(bold, section.title))
		}
		for _, result := range section.results {
			number++
			b.WriteString("\n")
			s.result(&b, fmt.Sprintf("%d. ", number), result)
		}
		if i == 0 && r.Truncated {
			b.WriteString("\n")
			s.noteTruncation(&b, r.Page)
		}
	}
	next := ""
	if !found && r.Scope == report.InRepo {
		next = "search every repository with --all"
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

func (s Screen) result(b *strings.Builder, number string, r result) {
	gutter, indent := s.paint(faint, number), strings.Repeat(" ", len(number))
	for _, text := range []string{s.paintWords(bold, r.question), r.text} {
		if text != "" {
			s.row(b, gutter, text)
			gutter = indent
		}
	}
	facts, command := Joined(r.age, r.repo, r.facts), showCommand(r.handle, r.seq)
	if line := indent + Joined(facts, command); s.Width == 0 || ansi.StringWidth(line) <= s.Width {
		b.WriteString(s.paint(faint, line) + "\n")
		return
	}
	s.row(b, indent, s.paintWords(faint, facts))
	b.WriteString(indent + s.paint(faint, command) + "\n")
}

// Matches lists earlier answers and passages, and says what kept the search from being whole, if anything did.
func (n Notes) Matches(r *report.Recall, shortfall string) string {
	searched := map[report.Scope]string{report.InSession: "this session", report.InRepo: "this repository's sessions"}[r.Scope]
	last := Joined("archie: no good match in "+cmp.Or(searched, "any session"), correction(r), Line(shortfall))
	sections, found := Screen{Now: n.Now}.sectionsOf(r), len(r.Matches)+len(r.Passages) > 0
	if len(sections) == 0 {
		return Joined(last, Line(strings.Join(r.Receipt.Warnings, "; ")))
	}
	var b strings.Builder
	n.heading(&b, Joined(strings.ToLower(sections[0].title), correction(r), Line(shortfall)), r.Receipt)
	number := 0
	for i, section := range sections {
		if i > 0 {
			b.WriteString("\n" + section.title + "\n")
		}
		for _, result := range section.results {
			number++
			best, where := Joined("Best match", result.repo), Address(result.handle, result.seq)
			if result.sessionID == r.Receipt.SessionID {
				result.handle, result.repo, best, where = "", "", "Best in this session", fmt.Sprintf("seq %d", result.seq)
			}
			facts := Joined(result.age, result.repo, result.facts, n.showPrompt(result.handle, result.seq))
			lines := slices.DeleteFunc([]string{result.question, result.text, facts}, func(line string) bool { return line == "" })
			fmt.Fprintf(&b, "\n%d. %s\n", number, strings.Join(lines, "\n   "))
			if number == 1 && found {
				last = Joined(best, result.age, where+": "+prose.Clip(cmp.Or(result.text, result.facts), lastLineExcerpt))
			}
		}
	}
	return b.String() + "\n" + last
}
