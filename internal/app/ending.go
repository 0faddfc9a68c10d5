package app

import (
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/rules"
	"archie/internal/shell"
	"archie/internal/transcript"
)

// ending is how a session's last turn stands. Only its transcript can tell, so without that it is "".
func (a *App) ending(s *session) rules.Ending {
	if s.read == nil {
		return ""
	}
	return rules.EndingOf(s.read.Session, a.Now())
}

// lastExchange returns, in order, the seqs at which each side last spoke.
func (s *session) lastExchange() (seqs []int) {
	spoke := map[bool]bool{} // by whether it was the person
	for _, seq := range slices.Backward(s.source.Seqs()) {
		for _, m := range s.source.Messages(seq) {
			if !spoke[m.ByUser] {
				spoke[m.ByUser] = true
				seqs = slices.Insert(seqs, 0, seq)
			}
		}
		if len(spoke) == 2 {
			break
		}
	}
	return slices.Compact(seqs)
}

// resume returns the command that reopens a session, or "". An agent looks for a
// session in the folder that it was started in, so the command goes there first.
func (a *App) resume(session transcript.Header, view View) string {
	command := a.mask(a.Finder.Resume(session), view)
	if command == "" || session.Dir == "" || session.Dir == a.Finder.Env.Dir {
		return command
	}
	dir := filepath.ToSlash(a.mask(session.Dir, view)) // on Windows, both PowerShell and Git Bash take slashes
	if below, inHome := strings.CutPrefix(dir, "~/"); inHome {
		dir = "~/" + shell.Line(below) // a quoted ~ is not expanded
	} else if dir != "~" {
		dir = shell.Line(dir)
	}
	return "cd " + dir + " && " + command
}
