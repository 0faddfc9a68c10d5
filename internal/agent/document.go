package agent

import (
	"errors"
	"io"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// ReadAll returns a transcript that is one JSON value, up to the length of the longest line.
func (s Source) ReadAll() ([]byte, error) {
	stream, err := s.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(stream, jsonl.MaxLine))
	return data, errors.Join(err, stream.Close())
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
