package sessions

// A session's client, as opposed to its transcript: what it is doing now, and how it is started again.

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/shell"
	"archie/internal/transcript"
)

// Activities returns a function that tells what a session's client is doing. Make one for each
// command, and use it on one goroutine. It reads no transcript, and at most one small file or folder a session.
func (f *Finder) Activities() func(session transcript.Ref) agent.Activity {
	byAgent := map[string]func(transcript.Ref) agent.Activity{}
	for _, a := range f.Agents {
		if observable, ok := a.(agent.Observable); ok {
			byAgent[a.Name()] = observable.Activities(f.Env)
		}
	}
	return func(session transcript.Ref) agent.Activity {
		if activity := byAgent[session.Agent]; activity != nil {
			return activity(session)
		}
		return agent.Unknown
	}
}

// Command is a program to be started, with no shell.
type Command struct {
	Args []string // the program's name, and then its arguments
	Dir  string   // where to start it; "" where the session names no folder of this system's kind. It need not exist
}

// Line is the command as it is pasted into a POSIX shell, with its cd.
func (c Command) Line() string {
	if c.Dir == "" {
		return shell.Line(c.Args...)
	}
	return shell.Line("cd", c.Dir) + " && " + shell.Line(c.Args...)
}

// ErrCannotResume is wrapped by each error of Resumption.
var ErrCannotResume = errors.New("it cannot be resumed")

// Resumption returns the command that reopens a session, or says why none does. An id comes from
// a file, so it is refused unless every shell would take it as it is, and no program for an option.
func (f *Finder) Resumption(session transcript.Header) (Command, error) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
	client := f.Agent(session.Agent)
	var command Command
	switch id := session.ID; {
	case client == nil:
		return command, fmt.Errorf("%w: its agent is not known", ErrCannotResume)
	case session.Subagent:
		return command, fmt.Errorf("%w: it is a subagent's", ErrCannotResume)
	case id == "", id[0] == '-', id[0] == '.', strings.Trim(id, plain) != "":
		return command, fmt.Errorf("%w: its id is not one that %s makes", ErrCannotResume, client.Label())
	}
	if resumer, can := client.(agent.Resumer); can {
		command.Args = resumer.Resume(session)
	}
	if len(command.Args) == 0 {
		return command, fmt.Errorf("%w: %s has no command that safely reopens it", ErrCannotResume, client.Label())
	}
	if filepath.IsAbs(session.Dir) {
		command.Dir = session.Dir
	}
	return command, nil
}

// Resume returns that command as it is printed, without its cd, or "".
func (f *Finder) Resume(session transcript.Header) string {
	command, _ := f.Resumption(session) // with an error, it has no words
	return shell.Line(command.Args...)
}
