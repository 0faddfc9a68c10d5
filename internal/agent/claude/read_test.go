package claude

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/agent"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

func sourceOf(t rapid.TB, data []byte) agent.Source {
	t.Helper()
	stream, err := jsonl.NewStream(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return agent.Source{Stream: stream}
}

func read(t rapid.TB, data []byte) *transcript.Session {
	t.Helper()
	session, err := Agent{}.Read(sourceOf(t, data))
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// script is a transcript of the given lines of a claudetest script.
func script(lines ...string) []byte {
	return claudetest.Transcript("s1", "/shop", strings.Join(lines, "\n"))
}

var kindNames = map[transcript.Kind]string{
	transcript.Prompt: "prompt", transcript.Steer: "steer", transcript.Reply: "reply", transcript.ToolCall: "call", transcript.Form: "form",
	transcript.Choice: "choice", transcript.Notification: "notice", transcript.Schedule: "schedule", transcript.Interrupt: "interrupt",
	transcript.Failure: "failure",
}

// told spells events out: "1 prompt+queued Which port? | 2 call t1".
func told(events []transcript.Event) string {
	var parts []string
	for _, e := range events {
		name := kindNames[e.Kind]
		for i, set := range []bool{e.Queued, e.Free, e.Rewound} {
			if set {
				name += []string{"+queued", "+free", "+rewound"}[i]
			}
		}
		if e.Kind == transcript.ToolCall || e.Kind == transcript.Notification {
			e.Text += e.Link
		}
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%d %s %s", e.Seq, name, e.Text)))
	}
	return strings.Join(parts, " | ")
}

type eventCase struct {
	name, want string
	data       []byte
}

func checkEvents(t *testing.T, cases []eventCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			session := read(t, c.data)
			if got := told(session.Events); got != c.want || session.Damage.Lines > 0 {
				t.Errorf("got %q with damage %v, want %q", got, session.Damage, c.want)
			}
		})
	}
}

// These build the records that a script has no word for. fields are further members, as JSON.

func quote(text string) string {
	encoded, _ := json.Marshal(text) // a string always can be
	return string(encoded)
}

func object(fields ...string) string { return "{" + strings.Join(fields, ",") + "}" }

func userWith(content string, fields ...string) string {
	return object(append(fields, `"type":"user","message":{"role":"user","content":`+content+`}`)...)
}

func user(text string, fields ...string) string { return userWith(quote(text), fields...) }

func assistant(blocks string, fields ...string) string {
	return object(append(fields, `"type":"assistant","message":{"content":[`+blocks+`]}`)...)
}

func textBlock(text string) string { return `{"type":"text","text":` + quote(text) + `}` }

func attachment(fields ...string) string {
	return `{"type":"attachment","sessionId":"s1","attachment":` + object(fields...) + `}`
}

func queued(operation, text string) string {
	if text == "" {
		return `{"type":"queue-operation","operation":"` + operation + `"}`
	}
	return `{"type":"queue-operation","operation":"` + operation + `","content":` + quote(text) + `}`
}

func slash(name, arguments string, fields ...string) string {
	return user("<command-name>"+name+"</command-name>\n<command-args>"+arguments+"</command-args>", fields...)
}

func failed(output string, fields ...string) string {
	return userWith(`[{"type":"tool_result","tool_use_id":"t1","is_error":true,"content":`+quote(output)+`}]`, fields...)
}

func answered(answer string) string {
	return userWith(`[{"type":"tool_result","tool_use_id":"t1","content":"Noted."}]`, `"toolUseResult":{"answers":{"Which?":`+answer+`}}`)
}

const (
	human   = `"origin":{"kind":"human"}`
	refusal = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
	form    = `{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t1","name":"AskUserQuestion",` +
		`"input":{"questions":[{"question":"Which?","options":[{"label":"Red"},{"label":"Blue"}]}]}}]}}`
)
