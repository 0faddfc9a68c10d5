package archie

import (
	"path/filepath"
	"strings"

	"archie/internal/record"
	"archie/internal/shell"
)

// resumeLine returns the command that reopens a session, or "". An agent looks for a
// session in the folder that it was started in, so the command goes there first.
func (a *Archive) resumeLine(session *record.Header, view View) string {
	if session.Gone {
		return ""
	}
	command := a.mask(a.finder().Resume(session.Header), view)
	if command == "" || session.Dir == "" || session.Dir == a.Dir {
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
