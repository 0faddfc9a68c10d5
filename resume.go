package archie

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"archie/internal/record"
	"archie/internal/shell"
)

// Resumption is how a session's own agent is started on it again. It is not masked, since it has to run.
type Resumption struct {
	Args []string // the program's name and its arguments, for no shell
	Dir  string   // where to start it; "" where the session names no folder of this system's kind
}

// Line is the command for a POSIX shell, with its cd.
func (r *Resumption) Line() string {
	if r.Dir == "" {
		return shell.Line(r.Args...)
	}
	return shell.Line("cd", filepath.ToSlash(r.Dir)) + " && " + shell.Line(r.Args...)
}

// Resume returns how to reopen a session, or an error that says why that cannot be done. It starts nothing.
func (a *Archive) Resume(_ context.Context, selector Selector) (*Resumption, error) {
	var receipt Receipt
	s, err := a.load(selector, View{}, &receipt)
	if err != nil {
		return nil, err
	}
	handover := "`" + shell.Line("archie", "handover", receipt.Handle) + "` writes what a new session needs to take the work up"
	if s.Gone {
		return nil, fmt.Errorf("session %s cannot be resumed: its transcript has been deleted.\n%s", receipt.Handle, handover)
	}
	args, err := a.finder().Resumption(s.Header.Header)
	if err != nil {
		return nil, fmt.Errorf("session %s cannot be resumed: %w.\n%s", receipt.Handle, err, handover)
	}
	if !filepath.IsAbs(s.Dir) {
		return &Resumption{Args: args}, nil
	}
	if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("session %s ran in %s, and that folder is gone.\nIts agent looks for it there, so put the folder back to resume it", receipt.Handle, s.Dir)
	}
	return &Resumption{args, s.Dir}, nil
}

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
