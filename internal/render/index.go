package render

import (
	"fmt"
	"strings"

	"archie"
	"archie/internal/prose"
	"archie/internal/shell"
)

// Scan says what was read, and what the index holds.
func (s Screen) Scan(r *archie.Scan) string {
	var b strings.Builder
	read := "Read " + prose.Count(r.Read, "transcript") + "."
	if r.Read+r.Failed == 0 {
		read = "Up to date."
	}
	s.row(&b, "", read+" The index holds "+indexContents(r.Index)+".")
	s.footer(&b, r.Receipt, Line(r.Index.Path))
	return b.String()
}

// indexContents says what is in the index: "812 asks of 96 sessions (3 gone), in 4.1 MB".
func indexContents(x archie.Index) string {
	text := prose.Count(x.Asks, "ask") + " of " + prose.Count(x.Sessions, "session")
	if x.Gone > 0 {
		text += fmt.Sprintf(" (%d gone)", x.Gone)
	}
	text += fmt.Sprintf(", in %.1f MB", float64(x.Bytes)/1e6)
	if len(x.Excluded) > 0 {
		text += ", and keeps out " + Line(strings.Join(x.Excluded, ", "))
	}
	return text
}

// Progress draws a bar that fits the screen's width.
func (s Screen) Progress(doing string, done, total int) string {
	const longest = 30
	label := fmt.Sprintf("%s %d/%d ", doing, done, total)
	width := max(0, min(longest, s.Width-len(label)-1))
	filled := width * done / total
	return prose.Head(label, s.Width-1) + strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

// ForgetQuestion asks whether to forget.
func ForgetQuestion(r *archie.Forget) string {
	question := "Forget " + forgotten(r) + " for good?"
	if r.Gone > 0 {
		question = fmt.Sprintf("The index has the only copy of %s. ", prose.Count(r.Gone, "session")) + question
	}
	return question
}

func forgotten(r *archie.Forget) string {
	if r.Repo != "" {
		return prose.Count(len(r.Sessions), "session") + " of " + Line(r.Repo) + ", and its later ones,"
	}
	if len(r.Sessions) == 1 {
		return prose.Count(r.Asks, "ask") + " of session " + Line(r.Sessions[0])
	}
	return prose.Count(r.Asks, "ask") + " of " + prose.Count(len(r.Sessions), "session")
}

// Forget says what was forgotten, and which forks still hold some of it.
func (s Screen) Forget(r *archie.Forget) string {
	if len(r.Sessions) == 0 && r.Repo == "" {
		return "Nothing to forget: no session matches.\n"
	}
	var b strings.Builder
	s.row(&b, "", "Forgot "+strings.TrimSuffix(forgotten(r), ",")+". No transcript was touched.")
	if len(r.Forks) > 0 {
		s.row(&b, "", "Some of the same asks are still in "+prose.Count(len(r.Forks), "fork")+". To forget those too:")
	}
	for _, id := range r.Forks {
		b.WriteString("  " + shell.Line("archie", "forget", "--session", Line(id)) + "\n")
	}
	return b.String()
}
