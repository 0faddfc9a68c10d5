package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// The browser's lists and bars. Each function fills at most the Screen's Width.

var (
	statusInk   = map[rules.Status]ink{rules.Answered: green, rules.Flagged: yellow, rules.NoReply: red}
	statusGlyph = map[rules.Status]string{rules.Answered: "✓", rules.Flagged: "⚑", rules.NoReply: "○"}
)

func glyphOf(a *report.Ask) string { return statusGlyph[a.Status] }

// Bold styles the browser's own words.
func (s Screen) Bold(text string) string { return s.paint(bold, text) }

// Faint styles what matters less.
func (s Screen) Faint(text string) string { return s.paint(faint, text) }

// Accent styles what the keys act on.
func (s Screen) Accent(text string) string { return s.paint(cyan, text) }

func emphasis(selected bool) ink {
	if selected {
		return bold
	}
	return plain
}

// Entry draws an ask in at most height rows: its glyph, its question, and its
// pointer's seq. The glyph of one that no longer waits on anybody is faint.
func (s Screen) Entry(a *report.Ask, height int, selected bool) []string {
	const seqWidth = 5
	seq := strconv.Itoa(a.Pointer.Sequence)
	rows := s.withGlyph(a, s.Width-max(seqWidth, len(seq)+1), height, selected)
	rows[0] = padded(rows[0], s.Width-len(seq)) + s.paint(faint, seq)
	return rows
}

// Match is Entry for an ask from any session, and says which.
func (s Screen) Match(a *report.Ask, height int, selected bool) []string {
	from := s.clamp([]span{{joined(s.age(a), Line(a.Repo), Line(a.Handle)), faint}}, s.Width-2, 1)
	return append(s.withGlyph(a, s.Width, max(1, height-1), selected), "  "+from[0])
}

func (s Screen) withGlyph(a *report.Ask, width, height int, selected bool) []string {
	colour := statusInk[a.Status]
	if a.Status != rules.Answered && !a.Open {
		colour = faint
	}
	rows, lead := s.clamp(s.question(a, emphasis(selected)), max(1, width-2), height), s.paint(colour, glyphOf(a))+" "
	for i := range rows {
		rows[i], lead = lead+rows[i], "  "
	}
	return rows
}

// Choice draws a session in two rows: its title, and what else tells it from others.
func (s Screen) Choice(session *report.Session, selected bool) []string {
	title := []span{{Inline(session.Title), emphasis(selected)}}
	if title[0].text == "" {
		title[0].text = "(untitled)"
	}
	about := []span{{joined(Age(session.UpdatedAt, s.Now), Line(session.Repo), AgentWord(session.Adapter),
		Line(session.ShortID), prose.Count(session.TotalQuestions, "ask")), faint}}
	if session.Open > 0 {
		about = append(about, span{" · ", faint}, span{fmt.Sprintf("%d open", session.Open), yellow})
	}
	return append(s.clamp(title, s.Width, 1), s.clamp(about, s.Width, 1)...)
}

// Heading names a session, and counts its asks by status. That is also the key to the glyphs.
func (s Screen) Heading(r *report.Contents) string {
	name := []span{{Line(r.Receipt.Repo), bold}, {" · " + joined(sessionName(r.Receipt), Inline(r.Title)), faint}}
	if r.Receipt.Repo == "" {
		name[0].text = "archie"
	}
	var long, short []string
	if !r.Receipt.Redacted {
		warning := s.paint(bold.and(red), redaction(r.Receipt))
		long, short = append(long, warning), append(short, warning)
	}
	for i, status := range []rules.Status{rules.Answered, rules.Flagged, rules.NoReply} {
		if n := []int{r.Answered, r.Flagged, r.NoReply}[i]; n > 0 {
			count := s.paint(statusInk[status], statusGlyph[status]) + " " + strconv.Itoa(n)
			long, short = append(long, count+" "+StatusWord(status)), append(short, count)
		}
	}
	const gap, leastName = "  ", 24
	counts := strings.Join(long, gap)
	if s.Width-ansi.StringWidth(counts) < leastName {
		counts = strings.Join(short, gap)
	}
	room := s.Width - ansi.StringWidth(counts)
	return padded(s.clamp(name, max(1, room-len(gap)), 1)[0], room) + counts
}
