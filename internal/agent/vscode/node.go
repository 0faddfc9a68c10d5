package vscode

import (
	"encoding/json"
	"strconv"

	"archie/internal/jsonl"
)

// node is a JSON value that can be changed. It stays as it was written until a
// change reaches into it, since most of a session is never looked at. The zero node is null.
type node struct {
	raw     []byte
	members map[string]*node // of an object that has been opened
	items   []*node          // of an array that has been opened
	line    int              // of the log, where it was written
}

// opened splits an object or an array into its parts.
func (n *node) opened() *node {
	if len(n.raw) == 0 {
		return n
	}
	switch value := jsonl.ValueOf(n.raw); {
	case value.IsObject():
		n.members = map[string]*node{}
		for key, member := range value.Object().All() {
			n.members[key] = &node{raw: member.Bytes(), line: n.line}
		}
	case value.IsArray():
		n.items = []*node{}
		for item := range value.Items() {
			n.items = append(n.items, &node{raw: item.Bytes(), line: n.line})
		}
	}
	n.raw = nil
	return n
}

// child returns an object's member, which it adds if there is none.
func (n *node) child(key string) *node {
	if n.opened().members == nil {
		n.members = map[string]*node{}
	}
	if n.members[key] == nil {
		n.members[key] = &node{line: n.line}
	}
	return n.members[key]
}

// find follows a path of keys and indexes. It returns nil for an index that its array lacks.
func (n *node) find(path []string) *node {
	if len(path) > jsonl.MaxDepth {
		return nil
	}
	for _, step := range path {
		index, err := strconv.Atoi(step)
		switch {
		case err != nil, n.opened().members != nil:
			n = n.child(step)
		case index < 0 || index >= len(n.items):
			return nil
		default:
			n = n.items[index]
		}
	}
	return n
}

// push cuts an array to keep elements, unless that is negative, and appends those of another.
func (n *node) push(keep int, more node) {
	n.opened()
	if keep >= 0 && keep < len(n.items) {
		n.items = n.items[:keep]
	}
	n.items = append(n.items, more.opened().items...)
}

// encoded returns the value as JSON.
func (n *node) encoded() []byte {
	if len(n.raw) > 0 {
		return n.raw
	}
	return n.appendTo(nil)
}

func (n *node) appendTo(out []byte) []byte {
	switch {
	case len(n.raw) > 0:
		return append(out, n.raw...)
	case len(n.items) > 0:
		separator := byte('[')
		for _, item := range n.items {
			out, separator = item.appendTo(append(out, separator)), ','
		}
		return append(out, ']')
	case len(n.members) > 0:
		separator := byte('{')
		for key, member := range n.members {
			quoted, _ := json.Marshal(key) // a string always can be
			out = append(append(out, separator), quoted...)
			out, separator = member.appendTo(append(out, ':')), ','
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}
