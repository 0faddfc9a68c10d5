package agenttest

import "archie/internal/agent/codex"

// Codex is Codex 0.169, whose messages are completed items.
var Codex = codexFormat("codex", `"ordinal":$N,`,
	`{"type":"item_completed","item":{"type":"UserMessage","id":"$ID","content":[{"type":"text","text":"$TEXT"}]}}`,
	func(phase string) string {
		return `{"type":"item_completed","item":{"type":"AgentMessage","id":"$ID","content":[{"type":"Text","text":"$TEXT"}],"phase":"` + phase + `"}}`
	})

// CodexEvents is Codex 0.120, whose messages are events.
var CodexEvents = codexFormat("codex-events", "", `{"type":"user_message","message":"$TEXT"}`,
	func(phase string) string { return `{"type":"agent_message","message":"$TEXT","phase":"` + phase + `"}` })

// CodexBare is Codex 0.29, which has no envelopes.
var CodexBare = Format{
	Name: "codex-bare", Agent: codex.Agent{}, Variable: "CODEX_HOME", Folder: ".codex", Lines: true, Untimed: true,
	path: rolloutPath,
	steps: map[string]string{
		"open": `{"id":"$SESSION","timestamp":"$TIME","instructions":null}
			{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context><cwd>$DIR</cwd></environment_context>"}]}`,
		"user": userItem,
		"say":  assistantItem,
		"run":  `{"type":"function_call","name":"shell","arguments":"{\"command\":[\"bash\",\"-lc\",\"$INNER\"]}"}`,
		"pre":  assistantItem + "\n" + callItem + "\n" + outputItem,
		"noise": `{"record_type":"state"}
			{"type":"message","role":"user","content":[{"type":"input_text","text":"<user_instructions>$TEXT</user_instructions>"}]}`,
	},
}

const (
	rolloutPath   = "sessions/2026/03/02/rollout-2026-03-02T09-00-00-{id}.jsonl"
	userItem      = `{"type":"message","role":"user","content":[{"type":"input_text","text":"$TEXT"}]}`
	assistantItem = `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"$TEXT"}]}`
	callItem      = `{"type":"function_call","name":"shell","arguments":"{}","call_id":"$CALL"}`
	outputItem    = `{"type":"function_call_output","call_id":"$CALL","output":"Is it output?"}`
)

func codexFormat(name, ordinal, user string, assistant func(phase string) string) Format {
	const event, item = `"event_msg","payload":`, `"response_item","payload":`
	const next = "\n"
	envelope := `{"timestamp":"$TIME",` + ordinal + `"type":`
	typed := item + userItem + next + event + user
	return Format{
		Name: name, Agent: codex.Agent{}, Variable: "CODEX_HOME", Folder: ".codex", Lines: true, path: rolloutPath,
		steps: wrapped(envelope+`"session_meta","payload":{"id":"$SESSION","cwd":"$DIR","source":"cli"}}`, envelope+"@}", map[string]string{
			"user":  event + `{"type":"task_started"}` + next + typed,
			"steer": typed,
			"pre":   event + assistant("commentary") + next + item + assistantItem + next + item + callItem + next + item + outputItem,
			"say": event + assistant("final_answer") + next + item + assistantItem + next +
				event + `{"type":"task_complete","last_agent_message":"$TEXT"}`,
			"stop": event + `{"type":"turn_aborted"}`,
			"fail": event + `{"type":"task_complete","error":{"codex_error_info":"usage_limit_exceeded"}}`,
			"run":  item + `{"type":"function_call","name":"exec_command","arguments":"{\"cmd\":\"$INNER\"}"}`,
			"read": item + `{"type":"function_call","name":"view_image","arguments":"{\"path\":\"$INNER\"}"}`,
			"edit": item + `{"type":"custom_tool_call","name":"apply_patch","input":"` + escaped(patch) + `"}`,
			"plan": event + `{"type":"item_completed","item":{"type":"Plan","text":"$TEXT"}}`,
			"form": item + `{"type":"function_call","name":"request_user_input","call_id":"$CALL","arguments":"` +
				escaped(`{"questions":[{"id":"m","question":"Which method?","options":[{"label":"Card"},{"label":"Invoice"}]}]}`) + `"}` + next +
				item + `{"type":"function_call_output","call_id":"$CALL","output":"{\"answers\":{\"m\":{\"answers\":[\"$INNER\"]}}}"}`,
			"noise": item + userItem + next + item + assistantItem + next + `"compacted","payload":{"replacement_history":[` + userItem + `]}`,
		}),
	}
}
