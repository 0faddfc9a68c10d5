package agent

import (
	"fmt"
	"strings"
	"testing"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

func TestCall(t *testing.T) {
	tools := Tools{"sh": transcript.Run, "cat": transcript.Read, "ed": transcript.Edit}
	const patch = `*** Begin Patch\n*** Add File: a.js\n+*** Add File: no\n*** Update File: b.js\n*** Move to: c.js\n*** End Patch`
	for _, c := range []struct{ tool, arguments, want string }{
		{"other", `{"command":"ls","path":"a.js"}`, "[]"},
		{"sh", `{"command":7}`, "[]"},
		{"sh", `"{\"cmd\":\"ls\",\"cut"`, "[{run ls}]"},
		{"sh", `{"command":["git","log","-c","x"]}`, "[{run git log -c x}]"},
		{"sh", `{"command":["pwsh.exe","-NoProfile","-Command","dir"]}`, "[{run dir}]"},
		{"sh", `{"commands":["ls",{"command":"pwd"}," "]}`, "[{run ls} {run pwd}]"},
		{"sh", `{"command":"cat > .env <<'EOF'\nKEY=1\nEOF\nmake"}`, "[{run cat > .env <<'EOF'\nEOF\nmake}]"},
		{"sh", `{"command":"tee a <<-END\n\tKEY=1"}`, "[{run tee a <<-END}]"},
		{"sh", `{"command":"@'\r\nKEY=1\r\n'@ > a\r\ndir"}`, "[{run @'\r\n'@ > a\r\ndir}]"},
		{"sh", `{"command":"wc <<<word\nls"}`, "[{run wc <<<word\nls}]"},
		{"sh", `{"command":["apply_patch","` + patch + `"]}`, "[{run apply_patch} {edit a.js} {edit b.js} {edit c.js}]"},
		{"sh", `{"command":"echo ` + strings.Repeat("x", longestObject) + `"}`, "[{run echo}]"},
		{"cat", `{"files":["a.js",{"path":"b.js"}]}`, "[{read a.js} {read b.js}]"},
		{"ed", `{"path":"a.md","content":"` + patch + `"}`, "[{edit a.md}]"},
		{"ed", `"` + patch + `"`, "[{edit a.js} {edit b.js} {edit c.js}]"},
	} {
		call := tools.Call("1", jsonl.ValueOf([]byte(`"`+c.tool+`"`)), jsonl.ValueOf([]byte(c.arguments)))
		if got := fmt.Sprint(call.Actions); got != c.want {
			t.Errorf("%s %.80s gave %q, want %q", c.tool, c.arguments, got, c.want)
		}
	}
}
