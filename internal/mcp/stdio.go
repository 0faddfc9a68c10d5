package mcp

// The transport: JSON-RPC over a pair of streams, one message or batch a line. The SDK has one too, but it ends at the
// first line that it cannot read, it answers a call that was cancelled, and it drops the calls in hand when the input
// closes, which a script that pipes its requests in does at once. stdio_test.go shows each.

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	longestLine = 16 << 20
	patience    = 10 * time.Second // how long the next answer is waited for once the input has ended
)

// stdio is an sdk.Transport, and its one sdk.Connection.
type stdio struct {
	in  io.Reader
	out io.Writer

	incoming chan jsonrpc.Message // closed when the input has ended and was answered
	readErr  error                // why it ended
	answered chan struct{}        // signalled after each answer
	closed   context.Context
	close    context.CancelFunc

	mutex      sync.Mutex // guards out and unanswered
	unanswered map[jsonrpc.ID]*replyLine
}

// A replyLine gathers the answers to the calls of one line.
type replyLine struct {
	isBatch   bool
	missing   int
	answers   [][]byte
	cancelled []jsonrpc.ID // of its calls, those that are to get no answer
}

func (s *stdio) Connect(ctx context.Context) (sdk.Connection, error) {
	s.incoming, s.answered = make(chan jsonrpc.Message), make(chan struct{}, 1)
	s.unanswered = map[jsonrpc.ID]*replyLine{}
	s.closed, s.close = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		s.readErr = s.readLines()
		s.awaitAnswers()
		close(s.incoming)
	}()
	return s, nil
}

func (s *stdio) SessionID() string { return "" }

func (s *stdio) Close() error {
	s.close()
	return nil
}

func (s *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-s.incoming:
		if !ok {
			return nil, s.readErr
		}
		return message, nil
	case <-s.closed.Done():
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	reply, wanted := &replyLine{}, true
	if response, ok := message.(*jsonrpc.Response); ok && s.unanswered[response.ID] != nil {
		reply = s.unanswered[response.ID]
		reply.missing--
		wanted = !slices.Contains(reply.cancelled, response.ID)
		delete(s.unanswered, response.ID)
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	if wanted {
		reply.answers = append(reply.answers, encoded)
	}
	return s.sendIfComplete(reply)
}

func (s *stdio) sendIfComplete(reply *replyLine) error {
	if reply.missing > 0 || len(reply.answers) == 0 {
		return nil
	}
	line := bytes.Join(reply.answers, []byte(","))
	if reply.isBatch {
		line = append(append([]byte("["), line...), ']')
	}
	_, err := s.out.Write(append(line, '\n'))
	return err
}

// readLines passes on the requests of every line, until the input ends or the connection is closed.
func (s *stdio) readLines() error {
	lines := bufio.NewReader(s.in)
	for {
		line, readErr := readLine(lines)
		requests, err := s.admit(line)
		if err != nil {
			return err
		}
		for _, request := range requests {
			select {
			case s.incoming <- request:
			case <-s.closed.Done():
				return io.EOF
			}
		}
		if readErr != nil {
			return readErr
		}
	}
}

// readLine returns the next line. Of one that is too long it keeps only enough to show that.
func readLine(lines *bufio.Reader) (line []byte, err error) {
	for {
		part, err := lines.ReadSlice('\n')
		if len(line) <= longestLine {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// admit returns the requests of a line, and answers whatever else is in it with an error.
func (s *stdio) admit(line []byte) (requests []*jsonrpc.Request, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	messages, reply := splitLine(line)
	for _, message := range messages {
		request, refusal := decodeRequest(message)
		switch {
		case refusal != nil:
			reply.answers = append(reply.answers, refusal)
		case request == nil:
		case s.unanswered[request.ID] != nil:
			reply.answers = append(reply.answers, errorReply(nil, jsonrpc.CodeInvalidRequest, "a call with this id is still being answered"))
		default:
			requests = append(requests, request)
			s.noteCancellation(request)
			// A subscription is a call that is meant to stay open.
			if request.IsCall() && request.Method != "subscriptions/listen" {
				s.unanswered[request.ID] = reply
				reply.missing++
			}
		}
	}
	return requests, s.sendIfComplete(reply)
}

// noteCancellation marks the call that a request cancels, if it does. The SDK stops the work.
func (s *stdio) noteCancellation(request *jsonrpc.Request) {
	var params sdk.CancelledParams
	if request.Method != "notifications/cancelled" || json.Unmarshal(request.Params, &params) != nil {
		return
	}
	if id, err := jsonrpc.MakeID(params.RequestID); err == nil && s.unanswered[id] != nil {
		s.unanswered[id].cancelled = append(s.unanswered[id].cancelled, id)
	}
}

// awaitAnswers returns when every call has its answer, or none has come for too long.
func (s *stdio) awaitAnswers() {
	for {
		s.mutex.Lock()
		left := len(s.unanswered)
		s.mutex.Unlock()
		if left == 0 {
			return
		}
		select {
		case <-s.answered:
		case <-s.closed.Done():
			return
		case <-time.After(patience):
			return
		}
	}
}

// splitLine returns the messages of a line, and the start of its reply: an error, where the line is not JSON.
func splitLine(line []byte) (messages []json.RawMessage, reply *replyLine) {
	refuse := func(code int64, why string) *replyLine {
		return &replyLine{answers: [][]byte{errorReply(nil, code, why)}}
	}
	switch {
	case len(line) > longestLine:
		return nil, refuse(jsonrpc.CodeInvalidRequest, "the line is longer than 16 MiB")
	case len(bytes.TrimSpace(line)) == 0:
		return nil, &replyLine{}
	case !json.Valid(line):
		return nil, refuse(jsonrpc.CodeParseError, "the line is not JSON: send one whole message on each line")
	case json.Unmarshal(line, &messages) == nil && len(messages) > 0:
		return messages, &replyLine{isBatch: true}
	}
	return []json.RawMessage{line}, &replyLine{}
}

// decodeRequest returns the request that a message is, or else the error to answer it with. A response gives neither:
// the server asks nothing, and to answer an error with another could go on for ever.
func decodeRequest(message json.RawMessage) (request *jsonrpc.Request, refusal []byte) {
	decoded, _ := jsonrpc.DecodeMessage(message) // its error quotes the input
	if request, ok := decoded.(*jsonrpc.Request); ok {
		return request, nil
	}
	var fields struct{ ID, Method, Result, Error json.RawMessage }
	_ = json.Unmarshal(message, &fields) // anything but an object has no fields
	if fields.Method == nil && (fields.Result != nil || fields.Error != nil) {
		return nil, nil
	}
	isStringOrNumber := fields.ID != nil && bytes.ContainsAny(fields.ID[:1], `"-0123456789`)
	if !isStringOrNumber {
		fields.ID = nil
	}
	return nil, errorReply(fields.ID, jsonrpc.CodeInvalidRequest, `a request is an object with "jsonrpc": "2.0" and a "method"`)
}

// errorReply encodes a JSON-RPC error. A nil id is sent as null, which the SDK would leave out.
func errorReply(id json.RawMessage, code int64, why string) []byte {
	encoded, _ := json.Marshal(struct { // id is valid JSON, and the rest always can be
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   jsonrpc.Error   `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: why}})
	return encoded
}
