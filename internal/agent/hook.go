package agent

import (
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// Hooked is an agent that runs a command on each prompt, before it sends it.
type Hooked interface {
	// DecodeHook reads that command's input. It returns false for an event that is
	// another client's, or that archie has no use for.
	DecodeHook(input jsonl.Object, env paths.Env) (HookEvent, bool)
	// EncodeHook returns what the command prints to give a reply, or "" where the client has no way to.
	EncodeHook(reply HookReply) string
}

// HookEvent is what a client tells its hook, in archie's terms.
type HookEvent struct {
	Prompt     transcript.Event // without text where it is known not to be a person's
	Dir        string
	Transcript string // it need not exist yet
	Command    string // how the person addresses archie: "/asks" or "asks:"
	Attended   bool   // a person is known to be there, to send a prompt again
}

// NewHookEvent is an event with what every client gives.
func NewHookEvent(dir, transcriptPath, prompt string) HookEvent {
	return HookEvent{Dir: dir, Transcript: transcriptPath, Prompt: transcript.Event{Text: prompt, Pasted: markup.Images(prompt)}, Command: "asks:"}
}

// HookReply is text for the person, which the model never gets.
type HookReply struct {
	Text  string
	Block bool // it is shown in place of sending the prompt
}

// JSON is the reply in the form that most clients have for one.
func (r HookReply) JSON() string {
	if r.Block {
		return `{"decision":"block","reason":` + Quoted(r.Text) + `}`
	}
	return `{"systemMessage":` + Quoted(r.Text) + `}`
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
