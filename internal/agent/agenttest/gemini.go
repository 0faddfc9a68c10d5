package agenttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"archie/internal/agent/gemini"
)

// Gemini is Gemini CLI from 0.39 on.
var Gemini = geminiFormat("gemini", ".jsonl", writeLines)

// GeminiDocument is Gemini CLI before 0.39, where a session is one indented object.
var GeminiDocument = geminiFormat("gemini-document", ".json", func(t testing.TB, path string, _ Session, records []string) {
	messages := slices.DeleteFunc(records[1:], func(record string) bool { return strings.HasPrefix(record, `{"$set"`) })
	WriteFile(t, path, indented(t, strings.TrimSuffix(records[0], "}")+`,"messages":`+array(messages)+"}"))
})

func geminiFormat(name, extension string, store func(testing.TB, string, Session, []string)) Format {
	const user, reply = `{"id":"$ID","timestamp":"$TIME","type":"user",`, `{"id":"$CALL","timestamp":"$TIME","type":"gemini",`
	const call = reply + `"content":"","toolCalls":[{"id":"$CALL","name":`
	const result = `{"functionResponse":{"response":{"output":"Is it output?"}}}`
	return Format{
		Name: name, Agent: gemini.Agent{}, Variable: "GEMINI_CLI_HOME", Lines: extension == ".jsonl",
		path: ".gemini/tmp/{dir}/chats/session-2026-03-02T09-00-{id8}" + extension,
		steps: map[string]string{
			"open":  `{"sessionId":"$SESSION","projectHash":"00","startTime":"$TIME","kind":"main"}`,
			"user":  user + `"content":[{"text":"$TEXT"}]}` + "\n" + `{"$set":{"lastUpdated":"$TIME"}}`,
			"steer": user + `"content":[{"text":"User steering update:\n<user_input>\n$TEXT\n</user_input>\nIs it added?"},` + result + `]}`,
			"say":   reply + `"content":"$TEXT"}`,
			"stop":  `{"id":"$ID","timestamp":"$TIME","type":"info","content":"Request cancelled."}`,
			"fail":  `{"id":"$ID","timestamp":"$TIME","type":"error","content":"[API Error: 429]"}`,
			"run":   call + `"run_shell_command","args":{"command":"$TEXT"}}]}`,
			"read":  call + `"read_file","args":{"file_path":"$TEXT"}}]}`,
			"edit":  call + `"replace","args":{"file_path":"$TEXT","new_string":"Is it content?"}}]}`,
			"pre": reply + `"content":"$TEXT"}` + "\n" + reply + `"content":"$TEXT","toolCalls":[{"id":"$CALL","name":"ls"}]}` + "\n" +
				user + `"content":[` + result + `]}`,
			"form": reply + `"content":"","toolCalls":[{"id":"$CALL","name":"ask_user","args":` + methodForm +
				`,"result":[{"functionResponse":{"response":{"output":"{\"answers\":{\"0\":\"$INNER\"}}"}}}]}]}`,
			"noise": `{"$set":{"messages":[{"id":"copy","type":"user","content":[{"text":"$TEXT"}]}]}}` + "\n" +
				user + `"content":[{"text":"I ran the following shell command:\n$TEXT"}]}` + "\n" +
				`{"id":"$ID","type":"warning","content":"$TEXT"}`,
		},
		store: func(t testing.TB, path string, s Session, records []string) {
			WriteFile(t, filepath.Join(path, "..", "..", ".project_root"), s.Dir)
			store(t, path, s, records)
		},
	}
}
