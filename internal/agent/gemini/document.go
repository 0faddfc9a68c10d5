package gemini

// Before 0.39 a session is one object, {"sessionId",…,"messages":[…]}. The client
// rewrites the file whole, so a fault leaves all that came before it good.

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"archie/internal/agent"
	"archie/internal/jsonl"
)

// isDocument reports whether a stream is in that format. It looks ahead
// until its first object has messages, or has ended without them.
func isDocument(stream *jsonl.Stream) bool {
	const farthest = 4 << 20
	for size := headSize; ; size *= 8 {
		head := stream.Head(size)
		if fields, _ := jsonl.Salvage(head); fields.Get("messages").IsArray() {
			return true
		}
		err := json.NewDecoder(bytes.NewReader(head)).Decode(new(json.RawMessage))
		if len(head) < size || size >= farthest || !errors.Is(err, io.ErrUnexpectedEOF) {
			return false
		}
	}
}

// matchDocument is Certain where head is the start of a document that holds a known message.
func matchDocument(head []byte) agent.Match {
	fields, _ := jsonl.Salvage(head) // head ends anywhere
	for _, message := range fields.Get("messages").Records() {
		if known(jsonl.Record{Object: message}) {
			return agent.Certain
		}
	}
	return agent.NoMatch
}
