package agent

import (
	"errors"
	"sync/atomic"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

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

// ReadSession gives every record of the transcript to decode. The transcript must be
// empty or hold a known record. The session returned still lacks its header and events.
func (s Source) ReadSession(known func(jsonl.Record) bool, decode jsonl.Decoder) (*transcript.Session, error) {
	stream, err := s.Open()
	if err != nil {
		return nil, err
	}
	var anyRecord, anyKnown atomic.Bool
	damage, err := jsonl.Read(stream, func(record jsonl.Record) func(int) {
		if !anyKnown.Load() {
			anyRecord.Store(true)
			anyKnown.CompareAndSwap(false, known(record))
		}
		return decode(record)
	})
	if err := errors.Join(err, stream.Close()); err != nil {
		return nil, err
	}
	if !anyKnown.Load() && (anyRecord.Load() || damage.Lines > 0) {
		return nil, ErrNotTranscript
	}
	return &transcript.Session{Damage: damage, Empty: !anyRecord.Load()}, nil
}

// ReadAll returns a transcript that is one JSON value, up to the length of the longest line.
func (s Source) ReadAll() ([]byte, error) {
	stream, err := s.Open()
	if err != nil {
		return nil, err
	}
	return stream.Drain()
}

// ReadMessages gives each message in such a transcript's array to add, with its
// position, and counts the damaged ones. add keeps nothing of one that turns out
// Broken. whole says whether the file was one valid value.
func ReadMessages(array jsonl.Value, whole bool, add func(position int, message jsonl.Object)) (damage transcript.Damage) {
	last := 0
	for position, message := range array.Records() {
		last = position
		add(position, message)
		if message.Broken() {
			damage.Add(position, "not a valid message")
		}
	}
	if !whole {
		damage.Add(last+1, "the file is cut short or malformed from this message on")
	}
	return damage
}

// CheckTyped marks a person's message as damaged where one of its blocks has lost its
// words: {"type":"text"}, {"text":null} or {}. Other kinds of block may have no text.
func CheckTyped(content jsonl.Value) {
	for item := range content.Items() {
		block := item.Object()
		kind := block.Get("type")
		bare := item.IsObject() && (block.Len() == 0 || block.Len() == 1 && block.Has("text"))
		if bare || kind.Is("text") || kind.Is("input_text") {
			block.Text("text")
		}
	}
}
