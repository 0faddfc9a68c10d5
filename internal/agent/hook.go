package agent

import (
	"encoding/json"

	"archie/internal/paths"
)

// Hooked is an agent that runs a command on each prompt, before it sends it.
type Hooked interface {
	// Submission returns the prompt in an event, and false for an event that is another client's.
	Submission(event HookEvent, env paths.Env) (Submission, bool)
}

// HookEvent is what a client writes to its hook. The clients took the form from
// one another, and are told apart by which of these fields they send.
type HookEvent struct {
	Name       string `json:"hook_event_name"`
	Prompt     string `json:"prompt"`
	Dir        string `json:"cwd"`
	Transcript string `json:"transcript_path"`
	Session    string `json:"sessionId"`
	Turn       string `json:"turn_id"`
}

// Submission is a prompt on its way to the model, and what its client lets a hook do about it.
type Submission struct {
	Prompt     string // "" where it is known not to be a person's
	Dir        string
	Transcript string // it need not exist yet
	Command    string // how the person addresses archie: "/asks" or "asks:"
	Notices    bool   // the client can show a line and still send the prompt
	Attended   bool   // a person is known to be there, to send the prompt again

	// BlockOutput goes with a block, as its hookSpecificOutput.
	BlockOutput json.RawMessage
}

// Submission returns what is the same for every client.
func (e HookEvent) Submission() Submission {
	return Submission{Prompt: e.Prompt, Dir: e.Dir, Transcript: e.Transcript, Command: "asks:"}
}

// Caller is an agent whose calls to an MCP server can be traced to a session.
type Caller interface {
	// Calling returns the calling session's id, or "" where that cannot be found.
	// It returns false for a call that is another client's.
	Calling(call Call, env paths.Env) (id string, ours bool)
}

// Call is what an MCP server knows of a call to one of its tools.
type Call struct {
	Meta   map[string]string // the request's _meta
	Client int               // the id of the process that started the server
}
