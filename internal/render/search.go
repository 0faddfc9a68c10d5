package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
)

// result is a match or a passage, in the words that a terminal and a client both show.
type result struct {
	question, text    string   // a passage has no question
	words             []string // of a passage's text, those that were searched for
	sessionID, handle string
	repo, age, facts  string
	seq               int
}

// closestTitle heads what is offered where nothing is found.
const closestTitle = "The closest, which may be about something else"

// resultsOf returns what a search found, best first, or else the closest.
func (s Screen) resultsOf(r *archie.Recall) (results []result, found bool) {
	for _, one := range r.Results() {
		if one.Match != nil {
			results = append(results, s.matchResult(one.Match))
		} else {
			results = append(results, s.passageResult(one.Passage))
		}
	}
	found = len(results) > 0
	for i := range r.Closest {
		results = append(results, s.matchResult(&r.Closest[i]))
	}
	return results, found
}

func (s Screen) matchResult(a *archie.Ask) result {
	facts := Remarks(a)
	if a.Status != archie.Answered {
		facts = Joined(statusWord(a.Status), facts)
	}
	return result{
		question: Question(a), text: Inline(a.AnswerExcerpt), sessionID: a.SessionID, handle: Line(a.Handle),
		repo: Where(a.Repo, a.Branch), age: s.Ago(a.Timestamp), facts: facts, seq: a.Pointer.Sequence,
	}
}

func (s Screen) passageResult(p *archie.Passage) result {
	facts := Source(p.Role)
	if p.SourceGone {
		facts = Joined(facts, "transcript gone")
	}
	return result{
		text: Inline(p.Excerpt), words: p.Words, sessionID: p.SessionID, handle: Line(p.Handle),
		repo: Where(p.Repo, p.Branch), age: s.Ago(p.Timestamp), facts: facts, seq: p.Sequence,
	}
}

// Source says whose a passage is.
func Source(role archie.Role) string {
	return map[archie.Role]string{archie.User: "you", archie.Assistant: "the assistant", archie.Tool: "a tool call", archie.Title: "its title"}[role]
}

// Marked paints some words wherever a safe line has them.
func (s Screen) Marked(line string, words []string) string {
	var b strings.Builder
	for _, word := range words { // which are in order
		if before, after, found := strings.Cut(line, word); found {
			b.WriteString(before + s.paint(bold.and(yellow), word))
			line = after
		}
	}
	return b.String() + line
}

func correction(r *archie.Recall) string {
	if r.Corrected == "" {
		return ""
	}
	return `searched for "` + Line(r.Corrected) + `"`
}

// Recall draws the matches and passages as one list, each with where and when it was.
func (s Screen) Recall(r *archie.Recall) string {
	var b strings.Builder
	where := map[archie.Scope]string{
		archie.InSession:  "session " + SessionName(r.Receipt),
		archie.InRepo:     cmp.Or(Line(r.Receipt.Repo), "this folder"),
		archie.Everywhere: "all sessions",
	}[r.Scope]
	searched := ""
	if r.Scope != archie.InSession {
		searched = prose.Count(r.SessionsSearched, "session") + " searched"
	}
	results, found := s.resultsOf(r)
	heading := "No good match in " + where
	if found {
		heading = s.paint(bold, foundTitle(r)+" in "+where)
	}
	s.row(&b, "", Joined(heading, searched, correction(r)))
	if len(r.Closest) > 0 {
		b.WriteString("\n")
		s.row(&b, "", s.paint(bold, closestTitle))
	}
	for i, result := range results {
		b.WriteString("\n")
		s.result(&b, fmt.Sprintf("%d. ", i+1), result)
	}
	if r.Truncated {
		b.WriteString("\n")
		s.noteTruncation(&b, r.Page)
	}
	next := ""
	if !found && r.Scope == archie.InRepo {
		next = "search every repository with --all"
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

// foundTitle goes by the best result.
func foundTitle(r *archie.Recall) string {
	if r.Results()[0].Match != nil {
		return "Asked before"
	}
	return "Said"
}

func (s Screen) result(b *strings.Builder, number string, r result) {
	gutter, indent := s.paint(faint, number), strings.Repeat(" ", len(number))
	for _, text := range []string{s.paintWords(bold, r.question), s.Marked(r.text, r.words)} {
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
func (n Notes) Matches(r *archie.Recall, shortfall string) string {
	searched := map[archie.Scope]string{archie.InSession: "this session", archie.InRepo: "this repository's sessions"}[r.Scope]
	last := Joined("archie: no good match in "+cmp.Or(searched, "any session"), correction(r), Line(shortfall))
	results, found := Screen{Now: n.Now}.resultsOf(r)
	if len(results) == 0 {
		return Joined(last, Line(strings.Join(r.Receipt.Warnings, "; ")))
	}
	title := closestTitle
	if found {
		title = foundTitle(r)
	}
	var b strings.Builder
	n.heading(&b, Joined(strings.ToLower(title), correction(r), Line(shortfall)), r.Receipt)
	for i, result := range results {
		best, where := Joined("Best match", result.repo), Address(result.handle, result.seq)
		if result.sessionID == r.Receipt.SessionID {
			result.handle, result.repo, best, where = "", "", "Best in this session", fmt.Sprintf("seq %d", result.seq)
		}
		facts := Joined(result.age, result.repo, result.facts, n.showPrompt(result.handle, result.seq))
		lines := slices.DeleteFunc([]string{result.question, result.text, facts}, func(line string) bool { return line == "" })
		fmt.Fprintf(&b, "\n%d. %s\n", i+1, strings.Join(lines, "\n   "))
		if i == 0 && found {
			last = Joined(best, result.age, where+": "+prose.Clip(cmp.Or(result.text, result.facts), lastLineExcerpt))
		}
	}
	return b.String() + "\n" + last
}
