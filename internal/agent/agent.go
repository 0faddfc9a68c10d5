// Package agent says what a reader of one client's transcripts must offer, and
// holds the little that all of them share. Everything special to a client is in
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
	// Recognises reports whether a file that starts with head is this client's.
	Recognises(head []byte) bool
	// Peek reads only as much of a session as gives its ID, Dir, Scripted and Subagent.
	Peek(source Source) (transcript.Header, error)
	// Read reads a whole session.
	Read(source Source) (*transcript.Session, error)
}

// ErrNotTranscript is returned for a file that holds none of an agent's records.
var ErrNotTranscript = errors.New("it is not a transcript of any agent that archie knows")

// Source is a session to be read. A file that was named by its path has no ID yet.
type Source struct {
	transcript.Ref
	// Stream, where set, is read in place of Path: standard input cannot be opened twice.
	Stream *jsonl.Stream
}

// Open returns the transcript's bytes.
func (s Source) Open() (*jsonl.Stream, error) {
	if s.Stream != nil {
		return s.Stream, nil
	}
	return jsonl.Open(s.Path)
}

// ReadLines gives every record of the transcript to decode.
func (s Source) ReadLines(decode jsonl.Decoder) (transcript.Damage, error) {
	stream, err := s.Open()
	if err != nil {
		return transcript.Damage{}, err
	}
	damage, err := jsonl.Read(stream, decode)
	return damage, errors.Join(err, stream.Close())
}

// PeekLines gives the transcript's records to found, until it returns true.
func (s Source) PeekLines(found func(jsonl.Record) bool) error {
	stream, err := s.Open()
	if err != nil {
		return err
	}
	for record := range jsonl.Peek(stream) {
		if found(record) {
			break
		}
	}
	return stream.Close()
}

// Store is an agent that keeps many sessions in one file.
type Store interface {
	// Sessions lists those in a file that the agent recognises, the newest first.
	Sessions(path string) ([]transcript.Header, error)
}

// Host is an agent that tells the commands it runs which session they are in.
type Host interface {
	// Current returns that session's id, or "".
	Current(env paths.Env) string
}

// Resumer is an agent whose sessions can safely be reopened.
type Resumer interface {
	// Resume returns the words of the command that reopens a session.
	Resume(session transcript.Header) []string
}
