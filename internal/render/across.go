package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
)

// AllAsks draws the grid, with a heading wherever the session changes. On a terminal, scripted runs share one line.
func (s Screen) AllAsks(r *archie.Asks) string {
	var b strings.Builder
	s.row(&b, "", Joined(s.paint(bold, acrossTitle(r.Receipt)), tally(r.Counts), s.openCount(r.Counts)))
	digits := seqDigits(r.Asks)
	listed, scripted := r.Asks, map[string]bool{}
	if s.Width > 0 {
		listed = slices.DeleteFunc(slices.Clone(listed), func(a archie.Ask) bool {
			if r.Origin(&a).Scripted {
				scripted[a.SessionID] = true
			}
			return scripted[a.SessionID]
		})
	}
	for _, asks := range bySession(listed) {
		first := &asks[0]
		b.WriteString("\n")
		heading := Joined(Where(first.Repo, first.Branch), Line(first.Handle), sessions.AgentWord(first.Adapter), s.Ago(first.Timestamp))
		if s.Width > 0 {
			heading = s.sessionRule(r.Origin(first))
		}
		b.WriteString(heading + "\n")
		s.gridOf(&b, asks, digits)
	}
	if len(scripted) > 0 {
		b.WriteString("\n")
		s.row(&b, "", s.paintWords(faint, fmt.Sprintf("And %s in %s, which a pipe or --json lists.",
			prose.Count(len(r.Asks)-len(listed), "ask"), prose.Count(len(scripted), "scripted run"))))
	}
	next := ""
	if len(r.Asks) == 0 {
		b.WriteString("\n")
		s.row(&b, "", whyNone(r))
	} else {
		s.noteTruncation(&b, r.Page)
		worth := worthReading(r.Asks)
		next = "read one: " + showCommand(worth.Handle, worth.Pointer.Sequence)
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

// bySession cuts a list wherever the session changes.
func bySession(list []archie.Ask) (runs [][]archie.Ask) {
	for start, i := 0, 1; i <= len(list); i++ {
		if i == len(list) || list[i].SessionID != list[start].SessionID {
			runs = append(runs, list[start:i])
			start = i
		}
	}
	return runs
}

// sessionRule heads the asks of one session. On a terminal it is a line across, with a second where the title needs the room.
func (s Screen) sessionRule(origin archie.Origin) string {
	const lead, widest = "── ", 120
	title := Title(origin.Title)
	about := Joined(Where(origin.Repo, origin.Branch), Line(origin.ShortID), sessions.AgentWord(origin.Adapter), Age(origin.EndedAt, s.Now))
	if s.Width == 0 {
		return Joined(title, about)
	}
	width := min(s.Width, widest)
	line, below := s.paint(faint, lead)+s.paint(bold.and(cyan), title), ""
	if ansi.StringWidth(Joined(line, about)) <= width {
		line = Joined(line, about)
	} else {
		line, below = ansi.Truncate(line, width, prose.Ellipsis), "\n   "+about
	}
	if room := width - ansi.StringWidth(line) - 1; room > 0 {
		line += " " + s.paint(faint, strings.Repeat("─", room))
	}
	return line + below
}

// acrossTitle heads a list of asks from several sessions.
func acrossTitle(receipt archie.Receipt) string {
	return "Questions in " + cmp.Or(Line(receipt.Repo), "all sessions")
}

// Where is a repository's name with a branch, if there is one: "shop (fix-tax)".
func Where(repo, branch string) string {
	const longestBranch = 30
	if branch == "" {
		return Line(repo)
	}
	return strings.TrimSpace(Line(repo) + " (" + prose.Clip(Line(branch), longestBranch) + ")")
}
