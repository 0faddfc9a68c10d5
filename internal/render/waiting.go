package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/prose"
)

// Waiting draws what each session needs, under its title and above the command that resumes it. period is "in the last 14 days" or the like.
func (s Screen) Waiting(r *archie.Asks, period string) string {
	var b strings.Builder
	if r.Matched+r.AllUnfinished == 0 {
		s.row(&b, "", "Nothing is waiting "+period+".")
		s.footer(&b, r.Receipt, "look further back with --since")
		return b.String()
	}
	s.row(&b, "", Joined(s.paint(bold, "Waiting "+period), WaitingCounts(r)))
	digits, board := seqDigits(r.Asks), r.Board()
	for _, u := range r.Unfinished {
		digits = max(digits, len(strconv.Itoa(u.Sequence)))
	}
	for _, needs := range board {
		b.WriteString("\n" + s.sessionRule(needs.Origin) + "\n")
		if u := needs.Unfinished; u != nil {
			s.row(&b, s.lead(u.Sequence, s.AsEnding(u.Ending, EndingLabel(u.Ending)), digits), Stalled(u))
			if s.Width > 0 && len(needs.Asks) > 0 {
				b.WriteString("\n")
			}
		}
		s.gridOf(&b, needs.Asks, digits)
		for _, line := range s.resumeLines(needs) {
			b.WriteString(s.paint(faint, line) + "\n")
		}
	}
	s.noteTruncation(&b, r.Page)
	if len(board) == 0 { // the offset is past the end
		return b.String()
	}
	first, seq := board[0], 0
	if first.Unfinished != nil {
		seq = first.Unfinished.Sequence
	} else {
		seq = first.Asks[0].Pointer.Sequence
	}
	s.footer(&b, r.Receipt, "read one: "+showCommand(first.ShortID, seq))
	b.WriteString(s.paint(faint, "close one: archie dismiss "+addressArgument(first.ShortID, seq)) + "\n")
	return b.String()
}

// WaitingCounts is "3 open, 1 unfinished", without what is zero.
func WaitingCounts(r *archie.Asks) string {
	var counts []string
	if r.Matched > 0 {
		counts = append(counts, fmt.Sprintf("%d open", r.Matched))
	}
	if r.AllUnfinished > 0 {
		counts = append(counts, fmt.Sprintf("%d unfinished", r.AllUnfinished))
	}
	return strings.Join(counts, ", ")
}

// EndingLabel is how a turn did not end, in a word that fits the grid.
func EndingLabel(ending archie.Ending) string {
	if ending == archie.NeedsPermission {
		return "approve"
	}
	return string(ending)
}

// AsEnding paints text in the colour of how a turn did not end.
func (s Screen) AsEnding(ending archie.Ending, text string) string {
	if ending == archie.NeedsPermission {
		return s.paint(bold.and(yellow), text)
	}
	return s.paint(red, text)
}

// Stalled says how a turn did not end, and what it was doing.
func Stalled(u *archie.Unfinished) string {
	const longest = 160
	return map[archie.Ending]string{
		archie.NeedsPermission: "Waits for your permission: ",
		archie.EndedFailed:     "An error ended its turn, after: ",
		archie.EndedMidTurn:    "Went silent in mid-turn, at: ",
	}[u.Ending] + prose.Clip(Line(u.Doing), longest)
}

// resumeLines labels the command that resumes a session, unless that is open in its client and waits there.
// One that is too wide is broken where a shell would read on.
func (s Screen) resumeLines(needs archie.Needs) []string {
	const label = "resume: "
	openInItsClient := needs.Unfinished != nil && needs.Unfinished.Ending == archie.NeedsPermission
	if needs.Resume == "" || openInItsClient {
		return nil
	}
	line := label + Line(needs.Resume)
	if and := strings.LastIndex(line, " && "); and >= 0 && s.Width > 0 && ansi.StringWidth(line) > s.Width {
		return []string{line[:and] + " &&", Padded("", len(label)) + line[and+len(" && "):]}
	}
	return []string{line}
}

// Entries counts what a dismissal changes: "2 asks and 1 unfinished turn", or "".
func Entries(r *archie.Dismiss) string {
	var counts []string
	if len(r.Asks) > 0 {
		counts = append(counts, prose.Count(len(r.Asks), "ask"))
	}
	if len(r.Unfinished) > 0 {
		counts = append(counts, prose.Count(len(r.Unfinished), "unfinished turn"))
	}
	return strings.Join(counts, " and ")
}

// Dismissed lists the entries that were closed by hand, or opened again.
func (s Screen) Dismissed(r *archie.Dismiss) string {
	var b strings.Builder
	switch count := Entries(r); {
	case count == "" && r.Undo:
		return "Nothing there was dismissed.\n"
	case count == "":
		return "Nothing there is open.\n"
	case r.Undo:
		b.WriteString("Brought back " + count + ":\n")
	default:
		b.WriteString("Dismissed " + count + "; the same command with --undo reverses it:\n")
	}
	for i := range r.Asks {
		a := &r.Asks[i]
		s.row(&b, "  "+s.paint(faint, Address(a.Handle, a.Pointer.Sequence))+"  ", Question(a))
	}
	for _, u := range r.Unfinished {
		s.row(&b, "  "+s.paint(faint, Address(u.ShortID, u.Sequence))+"  ", Stalled(&u))
	}
	return b.String()
}
