// Package agent says what a reader of one client's transcripts must offer, what it
// is given (Source) and what it fills (Log). Everything special to a client is in
// its own package below this one.
package agent

import (
	"errors"

	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// Agent reads the sessions of one coding client.
type Agent interface {
	// Name is the adapter's name in JSON and for --agent: "claude_code".
	Name() string
	// Label is the client's name for people: "Claude Code".
	Label() string
	// Roots are the places where the client keeps sessions, whether or not they exist.
	Roots(env paths.Env) []string
	// List finds the sessions under one root, without reading their transcripts.
	// What cannot be listed is passed over.
	List(root string) []transcript.Ref
	// Recognises says how sure it is that a file which starts with head is this client's.
	Recognises(head []byte) Match
	// Peek reads only as much of a session as gives its ID, Dir, Scripted and Subagent.
	Peek(source Source) (transcript.Header, error)
	// Read reads a whole session.
	Read(source Source) (*transcript.Session, error)
}

// Match is how well an agent recognises a file. The file goes to the best match.
type Match uint8

// The matches, from worst to best.
const (
	NoMatch  Match = iota
	Possible       // the client writes such files, but so may others: any SQLite database
	Certain
)

// StartsWith is Certain where the head of a file holds a known record. The first
// may be longer than the head, and is then judged by the fields that fit.
func StartsWith(head []byte, known func(jsonl.Record) bool) Match {
	for record := range jsonl.Records(head) {
		if known(record) {
			return Certain
		}
	}
	if first, _ := jsonl.Parse(head); known(jsonl.Record{Object: first}) {
		return Certain
	}
	return NoMatch
}

// ErrNotTranscript is returned for a file that holds none of an agent's records.
var ErrNotTranscript = errors.New("it is not a transcript of any agent that archie knows")

// Store is an agent that keeps many sessions in one file.
type Store interface {
	// Databases returns the files of that kind under one root.
	Databases(root string) []string
	// Sessions lists those in a file that the agent recognises, the newest first.
	Sessions(path string) ([]transcript.Header, error)
}

// MultiFile is an agent whose sessions can change while the file at their Path does not.
type MultiFile interface {
	// WatchPaths returns a few other files and folders, which need not exist. The next
	// change to the session changes the size or time of one of them, or of its own file.
	WatchPaths(session transcript.Ref) []string
}

// Aliased is an agent that people also know by other names.
type Aliased interface {
	// Aliases returns those that --agent takes, in lower case and with underscores.
	Aliases() []string
}

// Host is an agent that tells the commands it runs which session they are in.
type Host interface {
	// Current returns that session's id, or "".
	Current(env paths.Env) string
}

// Resumer is an agent whose sessions can safely be reopened.
type Resumer interface {
	// Resume returns the words of the command that reopens a session, or none where no command does.
	Resume(session transcript.Header) []string
}
