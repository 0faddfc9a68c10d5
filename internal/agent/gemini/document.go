package gemini

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"archie/internal/agent"
	"archie/internal/jsonl"
)

var errNoObject = errors.New("not a JSON object")

// readDocument reads the older format, {"sessionId",…,"messages":[…]}. It gives
// each message to visit with its position, and returns the other fields. The
// client rewrites the file whole, so a fault leaves all that came before it good.
func readDocument(r io.Reader, visit func(position int, message jsonl.Object)) (jsonl.Object, error) {
	fields := map[string]json.RawMessage{}
	err := walkDocument(json.NewDecoder(r), fields, visit)
	joined, _ := json.Marshal(fields) // the decoder has checked each of them
	object, _ := jsonl.Parse(joined)
	return object, err
}

func walkDocument(in *json.Decoder, fields map[string]json.RawMessage, visit func(int, jsonl.Object)) error {
	if open, err := in.Token(); err != nil || open != json.Delim('{') {
		return errNoObject
	}
	for in.More() {
		token, err := in.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // a key always is one
		value := json.RawMessage("[]")
		if key == "messages" {
			fields[key] = value
			err = walkMessages(in, visit)
		} else {
			err = in.Decode(&value)
		}
		if err != nil {
			return err
		}
		fields[key] = value
	}
	_, err := in.Token()
	return err
}

func walkMessages(in *json.Decoder, visit func(int, jsonl.Object)) error {
	if open, err := in.Token(); err != nil || open != json.Delim('[') {
		return errNoObject
	}
	var raw json.RawMessage
	for position := 1; in.More(); position++ {
		if err := in.Decode(&raw); err != nil {
			return err
		}
		message, _ := jsonl.Parse(raw) // anything but an object has no fields
		visit(position, message)
	}
	_, err := in.Token()
	return err
}

// isDocument reports whether a stream is in the older format. It looks ahead
// until its first object has messages, or has ended without them.
func isDocument(stream *jsonl.Stream) bool {
	const farthest = 4 << 20
	for size := headSize; ; size *= 8 {
		head := stream.Head(size)
		fields, err := readDocument(bytes.NewReader(head), func(int, jsonl.Object) {})
		goesOn := len(head) == size && size < farthest && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
		if found := fields.Get("messages").Exists(); found || !goesOn {
			return found
		}
	}
}

// matchDocument is Certain where head is the start of a document that holds a known message.
func matchDocument(head []byte) (match agent.Match) {
	_, _ = readDocument(bytes.NewReader(head), func(_ int, message jsonl.Object) { // head ends anywhere
		if known(jsonl.Record{Object: message}) {
			match = agent.Certain
		}
	})
	return match
}
