package vscode

// A log is replayed to get the session's object. k is a path of keys and indexes into it:
//
//	{"kind":0,"v":{…}}                                    all of it
//	{"kind":1,"k":["customTitle"],"v":"Ports"}            set a value
//	{"kind":2,"k":["requests",0,"response"],"v":[…],"i":4}  cut an array to i elements, then append
//	{"kind":3,"k":["customTitle"]}                        delete a value

import (
	"bytes"
	"slices"
	"strconv"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

const (
	replaceAll = "0"
	set        = "1"
	push       = "2"
	remove     = "3"
)

func isChange(record jsonl.Record) bool {
	switch record.Get("kind").Literal() {
	case replaceAll:
		return record.Get("v").IsObject()
	case set, push, remove:
		return record.Get("k").IsArray()
	}
	return false
}

// change is one line of a log.
type change struct {
	kind  string // "" for a record that is no change
	path  []string
	value []byte
	keep  int // the length to cut an array to; -1 to leave it whole
}

func decodeChange(line jsonl.Record) change {
	if !isChange(line) {
		if slices.Contains([]string{replaceAll, set, push, remove}, line.Get("kind").Literal()) {
			line.Reject()
		}
		return change{}
	}
	c := change{kind: line.Get("kind").Literal(), value: bytes.Clone(line.Get("v").Bytes()), keep: -1}
	for step := range line.Get("k").Items() {
		if step.IsString() {
			c.path = append(c.path, step.String())
		} else {
			c.path = append(c.path, step.Literal())
		}
	}
	// Requests that are added anywhere else would vanish, and later ones would get their replies.
	if c.kind == push && len(c.path) == 1 && c.path[0] != "requests" && holdsRequest(line.Get("v")) {
		line.Reject()
	}
	if length := line.Get("i"); length.Exists() {
		c.keep = length.Int()
	}
	return c
}

func holdsRequest(list jsonl.Value) bool {
	for item := range list.Items() {
		if object := item.Object(); object.Has("requestId") && object.Has("message") {
			return true
		}
	}
	return false
}

func readLog(source agent.Source) (*transcript.Session, error) {
	var r replay
	session, err := source.ReadSession(isChange, func(line jsonl.Record) func(int) {
		c := decodeChange(line)
		return func(seq int) { r.apply(seq, c) }
	})
	if err != nil {
		return nil, err
	}
	var b builder
	for i, request := range r.requests().items {
		object, _ := jsonl.Parse(request.encoded())
		b.add(i+1, object)
		if object.Broken() {
			r.unfit.Add(request.line, "it holds a request that is not valid")
		}
	}
	if session.Damage.Lines == 0 {
		session.Damage = r.unfit
	}
	session.Header, session.Events = headerOf(source.Ref, r.text("sessionId")), b.Events
	session.Title = r.text("customTitle")
	return session, nil
}

// replay is the session's object as far as the log has been read.
type replay struct {
	root  node
	line  int               // the last that was applied
	unfit transcript.Damage // lines that are valid JSON, and yet make no sense

	// A line that was lost may have added requests, and then later ones would get one
	// another's replies. lostAt is how many requests there were before such a line.
	lost   bool
	lostAt int
}

func (r *replay) requests() *node { return r.root.child("requests").opened() }

func (r *replay) text(key string) string { return jsonl.ValueOf(r.root.child(key).encoded()).String() }

func (r *replay) apply(line int, c change) {
	if line > r.line+1 {
		r.lost, r.lostAt = true, len(r.requests().items)
	}
	r.line = line
	if c.kind == replaceAll {
		r.root, r.lost = node{raw: c.value, line: line}, false
		return
	}
	if c.kind == "" || len(c.path) == 0 {
		return
	}
	if len(c.path) > 1 && c.path[0] == "requests" {
		r.makeRoomFor(c.path[1])
	}
	switch target := r.root.find(c.path); {
	case target == nil:
		r.unfit.Add(line, "it changes something that no line before it has added")
	case c.kind == push:
		target.push(c.keep, node{raw: c.value, line: line})
	default:
		*target = node{raw: c.value, line: line}
	}
}

// makeRoomFor puts empty requests in place of lost ones, once a change names an index beyond the last.
func (r *replay) makeRoomFor(step string) {
	const mostLost = 1 << 12
	requests := r.requests()
	index, _ := strconv.Atoi(step) // anything else is 0
	missing := index + 1 - len(requests.items)
	if !r.lost || missing <= 0 || missing > mostLost {
		return
	}
	standIns := make([]*node, missing)
	for i := range standIns {
		standIns[i] = &node{raw: []byte(`{"message":""}`)}
	}
	requests.items = slices.Insert(requests.items, min(r.lostAt, len(requests.items)), standIns...)
}
