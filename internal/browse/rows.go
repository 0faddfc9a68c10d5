package browse

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
	"archie/internal/sessions"
)

// rowStyle is how one item of a list is to be drawn. Above the answer an ask has one row:
//
//	✓ Is VAT included? — Yes, listed prices include VAT at 21%…      09:32   11
//
// Beside it, where the list is narrow and tall, it has two or three:
//
//	✓ Is VAT included?
//	  09:32 · Yes, listed prices…  11
type rowStyle struct {
	render.Screen
	beside   bool
	selected bool
}

const lead, seqWidth = 2, 5 // columns: a glyph and its space; a seq

func glyphOf(a *archie.Ask) string {
	if a.Reason == archie.InProgress {
		return "◐"
	}
	if a.Unsure {
		return "?"
	}
	return map[archie.Status]string{archie.Answered: "✓", archie.Flagged: "⚑", archie.NoReply: "○"}[a.Status]
}

// ask draws an ask with what tells it from one in the same words: its outcome, a label such as its time, and its seq.
func (s rowStyle) ask(group render.Group, label string) []string {
	a := group.Joined()
	glyph, seq := s.AsStatus(a, glyphOf(a))+" ", fmt.Sprintf("%*d", seqWidth, a.Pointer.Sequence)
	outcome := cmp.Or(render.Inline(a.AnswerExcerpt), render.Remarks(a))
	if s.beside {
		rows := s.QuestionLines(a, s.selected, max(1, s.Width-lead), 2)
		return s.stacked(glyph, rows, seq, render.Joined(label, outcome))
	}
	right := s.Faint(gap + label + " " + seq)
	room := max(1, s.Width-lead-ansi.StringWidth(right))
	row := s.QuestionLines(a, s.selected, room, 1)[0]
	const leastOutcome = 12
	if a.Reason != archie.ClosingQuestion && room-ansi.StringWidth(row) >= leastOutcome {
		row += s.Faint(" — " + outcome)
	}
	return []string{s.spread(glyph+row, right)}
}

// passage draws a place where some words were said.
func (s rowStyle) passage(p *archie.Passage, label string) []string {
	glyph := s.Accent("¶") + " "
	seq, text := fmt.Sprintf("%*d", seqWidth, p.Sequence), s.Marked(render.Inline(p.Excerpt), p.Words)
	if !s.beside {
		return []string{s.spread(glyph+text, s.Faint(gap+label+" "+seq))}
	}
	rows := s.Lines(text, false, max(1, s.Width-lead), 2)
	return s.stacked(glyph, rows, seq, render.Joined(label, render.Source(p.Role)))
}

// unfinished draws a turn that did not end.
func (s rowStyle) unfinished(u *archie.Unfinished) []string {
	glyph, seq, text := s.AsEnding(u.Ending, "!")+" ", fmt.Sprintf("%*d", seqWidth, u.Sequence), render.Stalled(u)
	if !s.beside {
		return []string{s.spread(glyph+s.strong(text), s.Faint(gap+" "+seq))}
	}
	return s.stacked(glyph, s.Lines(text, s.selected, max(1, s.Width-lead), 2), seq, "unfinished")
}

// stacked puts some rows of text after a glyph, and under them a note and a seq.
func (s rowStyle) stacked(glyph string, rows []string, seq, note string) []string {
	for i := range rows {
		rows[i], glyph = glyph+rows[i], "  "
	}
	return append(rows, s.spread("  "+s.Faint(note), s.Faint(gap+strings.TrimSpace(seq))))
}

// origin labels something from any session with its repository, which may be "", and its age.
func (s rowStyle) origin(repo string, when *time.Time) string {
	const longestRepo, ageWidth = 12, len("11mo ago")
	repo, age := ansi.Truncate(render.Line(repo), longestRepo, prose.Ellipsis), s.Ago(when)
	if s.beside {
		return render.Joined(age, repo)
	}
	return fmt.Sprintf("%s %*s", repo, ageWidth, age)
}

// session draws a session in two rows: its title, and what else tells it from others.
func (s rowStyle) session(session *archie.Session) []string {
	about := s.Faint(render.Joined(render.Age(session.UpdatedAt, s.Now), render.Where(session.Repo, session.Branch), sessions.AgentWord(session.Adapter),
		render.Line(session.ShortID), prose.Count(session.TotalQuestions, "ask")))
	if session.Open > 0 {
		about += s.Faint(" · ") + s.Alert(fmt.Sprintf("%d open", session.Open))
	}
	return []string{s.cut(s.strong(render.Title(session.Title))), s.cut(about)}
}

// divider heads a group of items.
func (s rowStyle) divider(label string) []string {
	label = "─ " + label + " "
	return []string{s.Faint(s.cut(label + strings.Repeat("─", max(0, s.Width-ansi.StringWidth(label)))))}
}

func (s rowStyle) strong(text string) string {
	if s.selected {
		return s.Bold(text)
	}
	return text
}

func (s rowStyle) cut(text string) string { return ansi.Truncate(text, s.Width, prose.Ellipsis) }

func (s rowStyle) spread(left, right string) string { return spread(left, right, s.Width) }

// spread puts two texts at the ends of a width. The left one gives way.
func spread(left, right string, width int) string {
	room := max(0, width-ansi.StringWidth(right))
	return render.Padded(ansi.Truncate(left, room, prose.Ellipsis), room) + right
}

// rawWarning is "" unless secrets are shown.
func rawWarning(s render.Screen, raw bool) string {
	if !raw {
		return ""
	}
	return s.Alert("NOT redacted")
}

// sessionHeading names a session, and counts its asks by status. That is also the key to the glyphs.
func sessionHeading(s render.Screen, r *archie.Snapshot) string {
	name := s.Bold(cmp.Or(render.Line(r.Receipt.Repo), "archie")) + s.Faint(" · "+render.Joined(render.SessionName(r.Receipt), render.Inline(r.Title)))
	var long, short []string
	if !r.Receipt.Redacted {
		long, short = []string{rawWarning(s, true)}, []string{rawWarning(s, true)}
	}
	for _, kind := range []struct {
		archie.Ask
		count int
	}{
		{archie.Ask{Status: archie.Answered}, r.Answered},
		{archie.Ask{Status: archie.Flagged}, r.Flagged},
		{archie.Ask{Status: archie.NoReply}, r.NoReply - r.InProgress},
		{archie.Ask{Status: archie.NoReply, Reason: archie.InProgress}, r.InProgress},
	} {
		if kind.count > 0 {
			kind.Open = r.Open > 0 // for its colour
			count := s.AsStatus(&kind.Ask, glyphOf(&kind.Ask)) + " " + strconv.Itoa(kind.count)
			long, short = append(long, count+" "+render.StatusLabel(&kind.Ask)), append(short, count)
		}
	}
	if r.Open > 0 {
		open := s.Alert(fmt.Sprintf("%d open", r.Open))
		long, short = append(long, open), append(short, open)
	}
	const leastName = 40
	counts := strings.Join(long, gap)
	if s.Width-ansi.StringWidth(counts) < leastName {
		counts = strings.Join(short, gap)
	}
	return spread(name, gap+counts, s.Width)
}
