package agent

import (
	"slices"

	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// Hooked is an agent that runs a command on its events, such as each prompt before it is sent.
type Hooked interface {
	// DecodeHook reads that command's input. It returns false for an event that is
	// another client's, or that archie has no use for.
	DecodeHook(input jsonl.Object, env paths.Env) (HookEvent, bool)
	// EncodeHook returns what the command prints to give a reply.
	EncodeHook(reply HookReply) string
}

// Borrower is an agent that runs the hooks which were set up for other clients.
type Borrower interface {
	// SentHook reports whether an event is this client's. Nobody answers it then.
	SentHook(input jsonl.Object) bool
}

// HookKind is what has happened in a client.
type HookKind uint8

// The kinds of event that archie is wired to.
const (
	Ignored      HookKind = iota // any other, which gets silence
	Prompted                     // a prompt is about to be sent
	TurnEnded                    // the assistant has stopped
	Resumed                      // a session was opened again
	SessionEnded                 // a session was closed
)

// EventNames are a client's names for the kinds of event. One that it lacks is "".
type EventNames [SessionEnded + 1]string

// Kind returns the kind that has a name.
func (names EventNames) Kind(name string) HookKind {
	return HookKind(max(0, slices.Index(names[:], name)))
}

// HookEvent is what a client tells its hook, in archie's terms.
type HookEvent struct {
	Kind       HookKind
	SessionID  string
	Dir        string
	Transcript string           // it need not exist yet, and is "" where only the id tells
	Prompt     transcript.Event // without text where it is known not to be a person's
	LastReply  string           // how a turn's last message ends, where the client says; the transcript may lack it yet
	Command    string           // how the person addresses archie: "/asks", "asks:", or "" where the hook gets no prompts
	Handle     string           // what names the session in a terminal, where its id would lead to other seqs
	Attended   bool             // a person is known to be there, to send a prompt again
}

// CommonEvent reads the fields that most clients took from one another. Their
// event for a resumed session is the one for any start, with a source.
func CommonEvent(input jsonl.Object, names EventNames) HookEvent {
	e := HookEvent{
		Kind: names.Kind(input.Get("hook_event_name").String()), SessionID: input.Get("session_id").String(),
		Dir: input.Get("cwd").String(), Transcript: input.Get("transcript_path").String(),
		Prompt: Typed(input.Get("prompt").String()), Command: "asks:",
	}
	if e.Kind == Resumed && !input.Get("source").Is("resume") {
		e.Kind = Ignored
	}
	return e
}

// Typed is a prompt's text as an event, with its images marked.
func Typed(text string) transcript.Event {
	return transcript.Event{Kind: transcript.Prompt, Text: text, Pasted: markup.Images(text)}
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

// MCPClient is an agent that an MCP server can tell by the name in its clientInfo.
type MCPClient interface {
	// ReplyLimit returns how many bytes of a tool's text the client gives its model, as it is
	// set by default. It returns false for a name that is another client's.
	ReplyLimit(clientName string) (bytes int, ours bool)
}
