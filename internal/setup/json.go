package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"archie/internal/agent"
)

// A settings file is the person's own, so it is never encoded afresh. It is parsed
// for its offsets, and an edit splices bytes in or out, in the file's own style:
//
//	{                        {
//	  "theme": "dark"          "theme": "dark",
//	}                          "hooks": {…}
//	                         }

const whiteSpace = " \t\r\n"

// node is a value in a JSON text.
type node struct {
	*hujson.Value
	text   string // the whole document
	parent *node
	name   string // in an object
	start  int    // of its name, if it has one
}

func parseJSON(text string, comments bool) (*node, error) {
	if strings.Trim(text, whiteSpace) == "" {
		text = "{}\n"
	}
	root, err := hujson.Parse([]byte(text))
	switch {
	case err != nil:
		// The parser's own words would quote the file, which may hold a secret.
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return nil, fmt.Errorf("it is not valid JSON, at line %d, column %d", line, column)
	case !comments && !root.IsStandard():
		return nil, errors.New("it is not valid JSON: it has a comment or a trailing comma")
	case root.Value.Kind() != '{':
		return nil, errors.New("it is not a JSON object")
	}
	return &node{Value: &root, text: text, start: root.StartOffset}, nil
}

func (n *node) kind() hujson.Kind { return n.Value.Value.Kind() }

// value returns a string's value, and "" for any other node or none.
func (n *node) value() string {
	if n == nil || n.kind() != '"' {
		return ""
	}
	literal, _ := n.Value.Value.(hujson.Literal)
	return literal.String()
}

// children returns an object's members or a list's items. A nil node has none.
func (n *node) children() (children []*node) {
	if n == nil {
		return nil
	}
	switch value := n.Value.Value.(type) {
	case *hujson.Object:
		for i := range value.Members {
			member := &value.Members[i]
			name, _ := member.Name.Value.(hujson.Literal)
			children = append(children, &node{&member.Value, n.text, n, name.String(), member.Name.StartOffset})
		}
	case *hujson.Array:
		for i := range value.Elements {
			children = append(children, &node{&value.Elements[i], n.text, n, "", value.Elements[i].StartOffset})
		}
	}
	return children
}

// texts returns every string at or below a node.
func (n *node) texts() (texts []string) {
	if text := n.value(); text != "" {
		return []string{text}
	}
	for _, child := range n.children() {
		texts = append(texts, child.texts()...)
	}
	return texts
}

// get follows keys, and returns nil where one is missing. Of two members with one name, clients read the last.
func (n *node) get(keys ...string) *node {
	if len(keys) == 0 {
		return n
	}
	for _, child := range slices.Backward(n.children()) {
		if child.name == keys[0] {
			return child.get(keys[1:]...)
		}
	}
	return nil
}

// put returns the document with a value at keys, where there is none, or with it added to the list there.
func (n *node) put(keys []string, value string, toList bool) (string, error) {
	switch {
	case len(keys) == 0 && n.kind() == '[':
		return n.extended("", value), nil
	case len(keys) == 0:
		return "", fmt.Errorf("its %q is not a list", n.name)
	case n.kind() != '{':
		return "", fmt.Errorf("its %q is not an object", n.name)
	}
	if child := n.get(keys[0]); child != nil {
		return child.put(keys[1:], value, toList)
	}
	if toList {
		value = "[" + value + "]"
	}
	for _, key := range slices.Backward(keys[1:]) {
		value = "{" + agent.Quoted(key) + ":" + value + "}"
	}
	return n.extended(agent.Quoted(keys[0])+": ", value), nil
}

func (n *node) replaced(value string) string {
	return n.text[:n.StartOffset] + n.styled(value) + n.text[n.EndOffset:]
}

// extended returns the document with one more child at the end of this object or list.
func (n *node) extended(name, value string) string {
	end, closing, comma, trailing := n.StartOffset+1, n.EndOffset-1, "", ""
	if children := n.children(); len(children) > 0 {
		last := children[len(children)-1]
		end, comma = last.EndOffset, ","
		if last.comma() >= 0 {
			comma, trailing = "", ","
		}
	}
	comments := strings.TrimRight(n.text[end:closing], whiteSpace)
	space := n.text[end+len(comments) : closing]
	if end == n.StartOffset+1 && space == "" {
		space = n.newLine()
	}
	child := &node{text: n.text, parent: n}
	return n.text[:end] + comma + comments + child.newLine() + name + child.styled(value) + trailing + space + n.text[closing:]
}

// removed returns the document without this node, nor any object or list that held nothing else.
func (n *node) removed() string {
	siblings := n.parent.children()
	if len(siblings) == 1 && n.parent.parent != nil && n.parent.IsStandard() {
		return n.parent.removed()
	}
	before, after := n.text[:n.start], n.text[n.EndOffset:]
	if comma := n.comma(); comma >= 0 {
		after = n.text[n.EndOffset:comma] + n.text[comma+1:]
	} else if len(siblings) > 1 {
		comma = siblings[len(siblings)-2].comma()
		before = before[:comma] + before[comma+1:]
	}
	// The white space before it goes too, unless it has to end a comment.
	tight := strings.TrimRight(before, whiteSpace)
	lastLine, breakFollows := tight[strings.LastIndexByte(tight, '\n')+1:], strings.IndexAny(after, "\r\n") == 0
	if strings.Contains(lastLine, "//") && !breakFollows {
		return before + after
	}
	return tight + after
}

// comma returns the offset of the comma after this node, or -1.
func (n *node) comma() int {
	if at := n.EndOffset + len(n.AfterExtra); n.text[at] == ',' {
		return at
	}
	return -1
}

// style returns the document's line ending and unit of indentation. One on a single line has neither.
func (n *node) style() (ending, unit string) {
	text := strings.Trim(n.text, whiteSpace)
	first, second, several := strings.Cut(text, "\n")
	if !several && text != "{}" {
		return "", ""
	}
	ending = "\n"
	if strings.HasSuffix(first, "\r") {
		ending = "\r\n"
	}
	indent := second[:len(second)-len(strings.TrimLeft(second, " \t"))]
	return ending, cmp.Or(indent, "  ")
}

// newLine starts a line at this node's depth.
func (n *node) newLine() string {
	ending, unit := n.style()
	if n.parent == nil {
		return ending
	}
	return n.parent.newLine() + unit
}

// styled lays out compact JSON to stand at this node.
func (n *node) styled(value string) string {
	var indented bytes.Buffer
	if _, unit := n.style(); unit == "" || json.Indent(&indented, []byte(value), "", unit) != nil {
		return value
	}
	return strings.ReplaceAll(indented.String(), "\n", n.newLine())
}
