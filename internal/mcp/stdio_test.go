package mcp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// exchange pipes lines into a server, and returns the lines that it answers with.
func exchange(t *testing.T, lines ...string) []string {
	t.Helper()
	const opening = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	var out strings.Builder
	if err := Serve(t.Context(), nil, nil, "1", strings.NewReader(opening+strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(slices.Collect(strings.Lines(out.String())), func(line string) bool { return strings.Contains(line, `"hello"`) })
}

func ping(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id) }

// outcome boils an answer down to its id and its error code, which is 0 for success.
func outcome(t *testing.T, answer []byte) string {
	t.Helper()
	var batch []json.RawMessage
	if json.Unmarshal(answer, &batch) == nil {
		var outcomes []string
		for _, one := range batch {
			outcomes = append(outcomes, outcome(t, one))
		}
		slices.Sort(outcomes)
		return fmt.Sprint(outcomes)
	}
	var one struct {
		ID    json.RawMessage
		Error struct{ Code int }
	}
	if err := json.Unmarshal(answer, &one); err != nil {
		t.Fatalf("%s: %v", answer, err)
	}
	return fmt.Sprintf("%s:%d", one.ID, one.Error.Code)
}

func TestAnOddLineCostsOnlyItself(t *testing.T) {
	const notification = `{"jsonrpc":"2.0","method":"notifications/unknown"}`
	for _, c := range []struct{ line, want string }{
		{ping(1) + " ", "1:0"},
		{"\t" + ping(1) + " \r", "1:0"},
		{" ", ""},
		{"hello", "null:-32700"},
		{"\xff\x00", "null:-32700"},
		{`{"jsonrpc":"2.0","id":1,`, "null:-32700"},
		{ping(1) + ping(2), "null:-32700"},
		{"42", "null:-32600"},
		{"null", "null:-32600"},
		{"{}", "null:-32600"},
		{"[]", "null:-32600"},
		{`{"id":1,"method":"ping"}`, "1:-32600"},
		{`{"jsonrpc":"2.0","id":"a"}`, `"a":-32600`},
		{`{"jsonrpc":"2.0","id":1,"method":7}`, "1:-32600"},
		{`{"jsonrpc":"2.0","id":{},"method":"ping"}`, "null:-32600"},
		{`{"jsonrpc":"2.0","id":1,"method":"unknown"}`, "1:-32601"},
		{`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"unknown"}}`, "1:-32602"},
		{`{"jsonrpc":"2.0","id":1,"result":{}}`, ""},
		{`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"what?"}}`, ""},
		{notification, ""},
		{"[" + notification + "]", ""},
		{"[" + ping(1) + "," + notification + ",7," + ping(2) + "]", "[1:0 2:0 null:-32600]"},
		{"[" + ping(1) + "," + ping(1) + "]", "[1:0 null:-32600]"},
		{strings.Repeat("x", longestLine+1), "null:-32600"},
	} {
		var got []string
		for _, answer := range exchange(t, c.line, ping(99)) {
			got = append(got, outcome(t, []byte(answer)))
		}
		want := slices.DeleteFunc([]string{c.want, "99:0"}, func(s string) bool { return s == "" })
		slices.Sort(got)
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%.60q: got %q, want %q", c.line, got, want)
		}
	}
}

// schema fails to decode where a type is a list.
type schema struct {
	Type       string
	Properties map[string]schema
	Items      *schema
}

func TestEveryInputHasOneType(t *testing.T) {
	var list struct {
		Result struct {
			Tools []struct {
				Name        string
				InputSchema schema
			}
		}
	}
	answer := exchange(t, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)[0]
	if err := json.Unmarshal([]byte(answer), &list); err != nil || len(list.Result.Tools) == 0 {
		t.Fatalf("%v in %s", err, answer)
	}
	for _, tool := range list.Result.Tools {
		for name, input := range tool.InputSchema.Properties {
			if input.Type == "" || input.Type == "null" {
				t.Errorf("%s: %s has the type %q", tool.Name, name, input.Type)
			}
		}
	}
}

func TestACancelledCallGetsNoAnswer(t *testing.T) {
	// In one batch, the cancellation is read before the call can have been answered.
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`
	answers := exchange(t, "["+ping(1)+","+ping(2)+","+cancel+"]")
	if len(answers) != 1 || outcome(t, []byte(answers[0])) != "[2:0]" {
		t.Errorf("got %q", answers)
	}
}
