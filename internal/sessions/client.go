package sessions

// A session's client, as opposed to its transcript: what it is doing now, and how it is started again.

import (
	"errors"
	"fmt"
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

// Resumption returns the words of the command that reopens a session, or says why none does. An id comes
// from a file, so it is refused unless every shell would take it as it is, and no program for an option.
func (f *Finder) Resumption(session transcript.Header) (args []string, err error) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
	client := f.Agent(session.Agent)
	switch id := session.ID; {
	case client == nil:
		return nil, errors.New("its agent is not known")
	case session.Subagent:
		return nil, errors.New("it is a subagent's")
	case id == "", id[0] == '-', id[0] == '.', strings.Trim(id, plain) != "":
		return nil, fmt.Errorf("its id is not one that %s makes", client.Label())
	}
	if resumer, can := client.(agent.Resumer); can {
		args = resumer.Resume(session)
	}
	if len(args) == 0 {
		return nil, fmt.Errorf("%s has no command that safely reopens it", client.Label())
	}
	return args, nil
}

// Resume returns that command as it is printed, without its cd, or "".
func (f *Finder) Resume(session transcript.Header) string {
	args, _ := f.Resumption(session) // with an error, there are none
	return shell.Line(args...)
}
