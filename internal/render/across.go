package render

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
)

// AllAsks draws the grid, with a heading wherever the session changes.
func (s Screen) AllAsks(r *archie.Asks) string {
	var b strings.Builder
	s.row(&b, "", Joined(s.paint(bold, "Questions in all sessions"), tally(r.Counts), s.openCount(r.Counts)))
	digits := seqDigits(r.Asks)
	for _, asks := range bySession(r.Asks) {
		first := &asks[0]
		b.WriteString("\n")
		heading := Joined(Line(first.Repo), Line(first.Handle), sessions.AgentWord(first.Adapter), s.Ago(first.Timestamp))
		if s.Width > 0 {
			heading = s.sessionRule(first, r.Origin(first))
		}
		b.WriteString(heading + "\n")
		s.gridOf(&b, asks, digits)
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

// Waiting draws what is open under each session's title and the command that resumes it. period is "in the last 14 days" or the like.
func (s Screen) Waiting(r *archie.Asks, period string) string {
	var b strings.Builder
	if r.Matched == 0 {
		s.row(&b, "", "Nothing is waiting "+period+".")
		s.footer(&b, r.Receipt, "look further back with --since")
		return b.String()
	}
	s.row(&b, "", Joined(s.paint(bold, "Waiting "+period), fmt.Sprintf("%d open", r.Matched)))
	digits := seqDigits(r.Asks)
	for _, asks := range bySession(r.Asks) {
		origin := r.Origin(&asks[0])
		b.WriteString("\n" + s.sessionRule(&asks[0], origin) + "\n")
		s.gridOf(&b, asks, digits)
		if origin.Resume != "" {
			for _, line := range s.resumeLines(origin.Resume) {
				b.WriteString(s.paint(faint, line) + "\n")
			}
		}
	}
	s.noteTruncation(&b, r.Page)
	if len(r.Asks) == 0 { // the offset is past the end
		return b.String()
	}
	first := &r.Asks[0]
	s.footer(&b, r.Receipt, "read one: "+showCommand(first.Handle, first.Pointer.Sequence))
	b.WriteString(s.paint(faint, "close one: archie dismiss "+addressArgument(first.Handle, first.Pointer.Sequence)) + "\n")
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
func (s Screen) sessionRule(a *archie.Ask, origin archie.Origin) string {
	const lead, widest = "── ", 120
	title := Title(origin.Title)
	about := Joined(Line(a.Repo), Line(a.Handle), sessions.AgentWord(a.Adapter), Age(origin.EndedAt, s.Now))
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

// resumeLines labels the command that resumes a session. One that is too wide is broken where a shell would read on.
func (s Screen) resumeLines(command string) []string {
	const label = "resume: "
	line := label + Line(command)
	lines := []string{line}
	if and := strings.LastIndex(line, " && "); and >= 0 && s.Width > 0 && ansi.StringWidth(line) > s.Width {
		lines = []string{line[:and] + " &&", Padded("", len(label)) + line[and+len(" && "):]}
	}
	return lines
}
