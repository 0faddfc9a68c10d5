package agent

import (
	"errors"
	"io"
	"sync/atomic"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// StartsWith reports whether the head of a file holds a known record. The first
// may be longer than the head, and is then judged by the fields that fit.
func StartsWith(head []byte, known func(jsonl.Record) bool) bool {
	for record := range jsonl.Records(head) {
		if known(record) {
			return true
		}
	}
	first, _ := jsonl.Parse(head)
	return known(jsonl.Record{Object: first})
}

// ReadSession is ReadLines for a transcript that must be empty or hold a known
// record. It returns a session that still lacks its header and events.
func (s Source) ReadSession(known func(jsonl.Record) bool, decode jsonl.Decoder) (*transcript.Session, error) {
	var anyRecord, anyKnown atomic.Bool
	damage, err := s.ReadLines(func(record jsonl.Record) func(int) {
		if !anyKnown.Load() {
			anyRecord.Store(true)
			anyKnown.CompareAndSwap(false, known(record))
		}
		return decode(record)
	})
	switch {
	case err != nil:
		return nil, err
	case !anyKnown.Load() && (anyRecord.Load() || damage.Lines > 0):
		return nil, ErrNotTranscript
	}
	return &transcript.Session{Damage: damage, Empty: !anyRecord.Load()}, nil
}

// ReadFile reads a file that stands beside a transcript, with the same care for
// its encoding and for pipes, up to the length of the longest line.
func ReadFile(path string) ([]byte, error) {
	stream, err := jsonl.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(stream, jsonl.MaxLine))
	return data, errors.Join(err, stream.Close())
}

// Strings reads an array of strings, or of objects that have one under key.
func Strings(array jsonl.Value, key string) (texts []string) {
	for item := range array.Items() {
		if item.IsObject() {
			item = item.Get(key)
		}
		if item.IsString() {
			texts = append(texts, item.String())
		}
	}
	return texts
}
