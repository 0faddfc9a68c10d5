package agenttest

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/vscode"
	"archie/internal/jsonl"
)

// VS Code's two formats. A record is a request without its response, a part of
// the last request's response, or {"modelState":…}, which says how that ended.
var (
	VSCodeLog      = vscodeFormat("vscode-log", ".jsonl", vscodeLog)
	VSCodeDocument = vscodeFormat("vscode-document", ".json", vscodeDocument)
)

type vscodeRequest struct {
	start, state string
	parts        []string
}

func vscodeFormat(name, extension string, encode func(testing.TB, Session, []vscodeRequest) string) Format {
	const terminal = `{"kind":"toolInvocationSerialized","toolSpecificData":{"kind":"terminal","commandLine":{"original":"$TEXT"}}}`
	const text = `{"value":"$TEXT"}` + "\n"
	return Format{
		Name: name, Agent: vscode.Agent{}, Variable: "XDG_CONFIG_HOME", Folder: ".config", ByTurn: true,
		path: "Code/User/workspaceStorage/{dir}/chatSessions/{id}" + extension,
		steps: map[string]string{
			"user": `{"requestId":"$ID","message":{"text":"$TEXT"},"variableData":{"variables":[{"value":"Is it added?"}]},"timestamp":$MS}`,
			"say":  text + `{"modelState":{"value":1,"completedAt":$MS}}`,
			"pre":  text + `{"kind":"toolInvocationSerialized","toolCallId":"$CALL","invocationMessage":{"value":"Is it output?"}}`,
			"stop": `{"modelState":{"value":2,"completedAt":$MS}}`,
			"fail": `{"modelState":{"value":3,"completedAt":$MS}}`,
			"run":  terminal,
			"wait": terminal + "\n" + `{"modelState":{"value":4}}`,
			"read": `{"kind":"toolInvocationSerialized","toolId":"copilot_readFile","invocationMessage":{"value":"Reading [](file://$TEXT#1-9), lines 1 to 9"}}`,
			"edit": `{"kind":"textEditGroup","uri":{"path":"$TEXT"},"edits":[[{"text":"Is it content?"}]]}`,
			"form": `{"kind":"questionCarousel","questions":[{"id":"q","message":"Which method?","options":[{"label":"Card"},{"label":"Invoice"}]}],` +
				`"data":{"q":{"freeformValue":"$TEXT"}}}`,
			"noise": `{"kind":"thinking","value":"$TEXT"}` + "\n" + `{"kind":"progressMessage","content":{"value":"$TEXT"}}`,
		},
		store: func(t testing.TB, path string, s Session, records []string) {
			folder := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.Dir), "/")}
			WriteFile(t, filepath.Join(path, "..", "..", "workspace.json"), `{"folder":"`+folder.String()+`"}`)
			WriteFile(t, path, encode(t, s, vscodeRequests(records)))
		},
	}
}

func vscodeRequests(records []string) (requests []vscodeRequest) {
	for _, record := range records {
		switch fields, _ := jsonl.Parse([]byte(record)); {
		case fields.Has("timestamp"):
			requests = append(requests, vscodeRequest{start: record, state: `{"value":0}`})
		case fields.Has("modelState"):
			requests[len(requests)-1].state = fields.Get("modelState").Literal()
		default:
			last := &requests[len(requests)-1]
			last.parts = append(last.parts, record)
		}
	}
	return requests
}

func vscodeDocument(t testing.TB, s Session, requests []vscodeRequest) string {
	var whole []string
	for _, r := range requests {
		whole = append(whole, strings.TrimSuffix(r.start, "}")+`,"response":`+array(r.parts)+`,"modelState":`+r.state+"}")
	}
	return indented(t, `{"version":3,"responderUsername":"","requests":`+array(whole)+`,"sessionId":"`+s.ID+`"}`)
}

// vscodeLog writes each response in part first, as happens to one that is saved while it grows.
func vscodeLog(_ testing.TB, s Session, requests []vscodeRequest) string {
	lines := []string{`{"kind":0,"v":{"version":3,"sessionId":"` + s.ID + `","requests":[]}}`}
	for i, r := range requests {
		lines = append(lines, `{"kind":2,"k":["requests"],"v":[`+r.start+`]}`,
			fmt.Sprintf(`{"kind":2,"k":["requests",%d,"response"],"v":[{"value":"Is it half"}]}`, i),
			fmt.Sprintf(`{"kind":1,"k":["requests",%d,"modelState"],"v":%s}`, i, r.state),
			fmt.Sprintf(`{"kind":2,"k":["requests",%d,"response"],"v":%s,"i":0}`, i, array(r.parts)))
	}
	return strings.Join(append(lines, `{"kind":1,"k":["inputState","inputText"],"v":"Is it a draft?"}`, ""), "\n")
}
