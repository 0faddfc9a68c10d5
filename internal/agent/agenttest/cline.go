package agenttest

import (
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/cline"
)

// ClineSession is Cline from version 3 of its command line on.
var ClineSession = Format{
	Name: "cline-session", Agent: cline.Agent{}, Variable: "CLINE_DIR", Folder: ".cline",
	path: "data/sessions/{id}/{id}.messages.json",
	steps: wrapped("", `{"id":"$ID",@,"ts":$MS}`, map[string]string{
		"user":  `"role":"user","content":[{"type":"text","text":"<user_input mode=\"act\">$TEXT</user_input>"},{"type":"file","content":"Is it added?"}]`,
		"steer": `"role":"user","content":[{"type":"text","text":"<user_input mode=\"act\">$TEXT</user_input>"}],"metadata":{"userRunSpan":0}`,
		"say":   `"role":"assistant","content":[{"type":"thinking","thinking":"Why?"},{"type":"text","text":"$TEXT"}]`,
		"pre": `"role":"assistant","content":[{"type":"text","text":"$TEXT"},{"type":"tool_use","id":"$CALL","name":"read_files"}]
			"role":"user","content":[{"type":"tool_result","tool_use_id":"$CALL","content":"Is it output?"}]`,
		"form": `"role":"assistant","content":[{"type":"tool_use","id":"$CALL","name":"ask_question","input":{"question":"Which method?","options":["Card","Invoice"]}}]
			"role":"user","content":[{"type":"tool_result","tool_use_id":"$CALL","name":"ask_question","content":"$TEXT"}]`,
		"fail": `"role":"assistant","content":"Is it a limit?","metadata":{"displayOnly":true,"displayRole":"error"}`,
		"run":  `"role":"assistant","content":[{"type":"tool_use","name":"run_commands","input":{"commands":["$TEXT"]}}]`,
		"read": `"role":"assistant","content":[{"type":"tool_use","name":"read_files","input":{"files":[{"path":"$TEXT"}]}}]`,
		"edit": `"role":"assistant","content":[{"type":"tool_use","name":"editor","input":{"path":"$TEXT","new_text":"Is it content?"}}]`,
		"noise": `"role":"user","content":[{"type":"text","text":"$TEXT"}],"metadata":{"userRunSpan":0}
			"role":"user","content":[{"type":"text","text":"<user_input>$TEXT</user_input>"}],"metadata":{"kind":"recovery_notice"}`,
	}),
	store: func(t testing.TB, path string, s Session, records []string) {
		WriteFile(t, filepath.Join(path, "..", s.ID+".json"), `{"source":"cli","interactive":true,"cwd":"`+escaped(s.Dir)+`"}`)
		WriteFile(t, path, indented(t, `{"version":1,"agent":"lead","sessionId":"`+s.ID+`","messages":`+array(records)+"}"))
	},
}

// ClineTask is Cline's older format, which Roo Code has too.
var ClineTask = Format{
	Name: "cline-task", Agent: cline.Agent{}, Variable: "CLINE_DIR", Folder: ".cline", Anonymous: true,
	path: "data/tasks/{id}/ui_messages.json",
	steps: wrapped("", `{"ts":$MS,@}`, map[string]string{
		"user": `"type":"say","say":"user_feedback","text":"$TEXT"
			"type":"say","say":"api_req_started","text":"{\"request\":\"Is it added?\"}"`,
		"say": `"type":"say","say":"completion_result","text":"$TEXTHAS_CHANGES"
			"type":"ask","ask":"completion_result","text":""`,
		"pre": `"type":"say","say":"text","text":"$TEXT"
			"type":"ask","ask":"tool","text":"{}"`,
		"stop": `"type":"ask","ask":"resume_task"`,
		"fail": `"type":"ask","ask":"api_req_failed","text":"429"`,
		"run": `"type":"ask","ask":"command","text":"$TEXT"
			"type":"say","say":"command_output","text":"Is it output?"`,
		"wait": `"type":"ask","ask":"command","text":"$TEXTREQ_APP"`,
		"read": `"type":"say","say":"tool","text":"{\"tool\":\"readFile\",\"path\":\"$INNER\"}"`,
		"edit": `"type":"say","say":"tool","text":"{\"tool\":\"newFileCreated\",\"path\":\"$INNER\",\"content\":\"Is it content?\"}"`,
		"plan": `"type":"ask","ask":"plan_mode_respond","text":"{\"response\":\"$INNER\"}"`,
		"form": `"type":"ask","ask":"followup","text":"{\"question\":\"Which method?\",\"options\":[\"Card\",\"Invoice\"]}"
			"type":"say","say":"user_feedback","text":"$TEXT"`,
		"noise": `"type":"say","say":"reasoning","text":"$TEXT"
			"type":"say","say":"command_output","text":"$TEXT"
			"type":"ask","ask":"resume_completed_task"`,
	}),
	store: func(t testing.TB, path string, s Session, records []string) {
		WriteFile(t, filepath.Join(path, "..", "history_item.json"), `{"workspace":"`+escaped(s.Dir)+`"}`)
		WriteFile(t, path, strings.Replace(array(records), "user_feedback", "task", 1))
	},
}
