package agenttest

import (
	"archie/internal/agent/claude"
	"archie/internal/agent/copilot"
	"archie/internal/agent/pi"
	"archie/internal/agent/qwen"
)

// Claude is Claude Code.
var Claude = Format{
	Name: "claude", Agent: claude.Agent{}, Variable: "CLAUDE_CONFIG_DIR", Folder: ".claude", Lines: true,
	path: "projects/{dir}/{id}.jsonl",
	steps: wrapped(`{"type":"permission-mode","sessionId":"$SESSION"}`,
		`{@,"uuid":"$ID","parentUuid":$PARENT,"timestamp":"$TIME","sessionId":"$SESSION","cwd":"$DIR"}`, map[string]string{
			"user":   `"type":"user","message":{"content":"$TEXT"}`,
			"steer":  `"type":"attachment","attachment":{"type":"queued_command","commandMode":"prompt","prompt":"$TEXT"}`,
			"say":    `"type":"assistant","message":{"content":[{"type":"text","text":"$TEXT"}],"stop_reason":"end_turn"}`,
			"stop":   `"type":"user","message":{"content":"[Request interrupted by user]"}`,
			"fail":   `"type":"assistant","isApiErrorMessage":true,"error":"rate_limit","message":{"model":"<synthetic>","content":"Is it a limit?"}`,
			"run":    claudeCall(`"Bash","input":{"command":"$TEXT"}`),
			"read":   claudeCall(`"Read","input":{"file_path":"$TEXT"}`),
			"edit":   claudeCall(`"Write","input":{"file_path":"$TEXT","content":"Is it content?"}`),
			"plan":   claudeCall(`"ExitPlanMode","input":{"plan":"$TEXT"}`),
			"name":   `"type":"custom-title","customTitle":"$TEXT"`,
			"branch": `"type":"user","gitBranch":"$TEXT","message":{"content":"Go on."}`,
			"pre": `"type":"assistant","message":{"content":[{"type":"text","text":"$TEXT"},{"type":"tool_use","id":"$CALL"}],"stop_reason":"tool_use"}
				"type":"user","message":{"content":[{"type":"tool_result","content":"Is it output?"}]}`,
			"form": `"type":"assistant","message":{"content":[{"type":"tool_use","id":"$CALL","name":"AskUserQuestion","input":` + methodForm + `}]}
				"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"$CALL"}]},"toolUseResult":{"answers":{"Which method?":"$TEXT"}}`,
			"noise": `"type":"user","isMeta":true,"message":{"content":"$TEXT"}
				"type":"user","isCompactSummary":true,"message":{"content":"$TEXT"}
				"type":"user","isSidechain":true,"message":{"content":"$TEXT"}`,
		}),
}

func claudeCall(tool string) string {
	return `"type":"assistant","message":{"content":[{"type":"tool_use","id":"$CALL","name":` + tool + `}]}`
}

const methodForm = `{"questions":[{"question":"Which method?","options":[{"label":"Card"},{"label":"Invoice"}]}]}`

// Pi is pi, which has no form.
var Pi = Format{
	Name: "pi", Agent: pi.Agent{}, Variable: "PI_CODING_AGENT_DIR", Folder: ".pi/agent", Lines: true,
	path: "sessions/--{dir}--/2026-03-02T09-00-00-000Z_{id}.jsonl",
	steps: wrapped(`{"type":"session","version":3,"id":"$SESSION","timestamp":"$TIME","cwd":"$DIR"}`,
		`{@,"id":"$ID","parentId":$PARENT,"timestamp":"$TIME"}`, map[string]string{
			"user":  `"type":"message","message":{"role":"user","content":[{"type":"text","text":"$TEXT"}],"timestamp":$MS}`,
			"steer": `"type":"message","message":{"role":"user","content":"$TEXT","timestamp":$EARLIER}`,
			"say":   `"type":"message","message":{"role":"assistant","content":[{"type":"text","text":"$TEXT"}],"stopReason":"stop"}`,
			"stop":  `"type":"message","message":{"role":"assistant","content":[],"stopReason":"aborted"}`,
			"fail":  `"type":"message","message":{"role":"assistant","content":[],"stopReason":"error","errorMessage":"429"}`,
			"run":   piCall(`"bash","arguments":{"command":"$TEXT"}`),
			"read":  piCall(`"read","arguments":{"path":"$TEXT"}`),
			"edit":  piCall(`"write","arguments":{"path":"$TEXT","content":"Is it content?"}`),
			"name":  `"type":"session_info","name":"$TEXT"`,
			"pre": `"type":"message","message":{"role":"assistant","content":[{"type":"thinking","thinking":"Why?"},{"type":"text","text":"$TEXT"},{"type":"toolCall","id":"$CALL"}],"stopReason":"toolUse"}
				"type":"message","message":{"role":"toolResult","content":[{"type":"text","text":"Is it output?"}]}`,
			"noise": `"type":"compaction","summary":"$TEXT"
				"type":"custom_message","content":"$TEXT"
				"type":"message","message":{"role":"system","content":"$TEXT"}
				"type":"message","message":{"role":"bashExecution","output":"$TEXT"}`,
		}),
}

func piCall(tool string) string {
	return `"type":"message","message":{"role":"assistant","content":[{"type":"toolCall","id":"$CALL","name":` + tool + `}],"stopReason":"toolUse"}`
}

// Copilot is Copilot CLI.
var Copilot = Format{
	Name: "copilot", Agent: copilot.Agent{}, Variable: "COPILOT_HOME", Folder: ".copilot", Lines: true,
	path: "session-state/{id}/events.jsonl",
	steps: wrapped(`{"type":"session.start","data":{"sessionId":"$SESSION","context":{"cwd":"$DIR"}},"id":"$ID"}`,
		`{@,"id":"$ID","timestamp":"$TIME","parentId":$PARENT}`, map[string]string{
			"user":  `"type":"user.message","data":{"content":"$TEXT","transformedContent":"Is it added? $TEXT","delivery":"idle"}`,
			"steer": `"type":"user.message","data":{"content":"$TEXT","delivery":"steering"}`,
			"say":   `"type":"assistant.message","data":{"content":"$TEXT","toolRequests":[]}`,
			"stop":  `"type":"abort","data":{}`,
			"fail":  `"type":"session.error","data":{"errorType":"rate_limit"}`,
			"run": copilotCall(`"bash","arguments":{"command":"$TEXT"}`) + `
				"type":"permission.requested","data":{"requestId":"q$CALL","permissionRequest":{"toolCallId":"$CALL"}}
				"type":"permission.completed","data":{"requestId":"q$CALL"}`,
			"wait": copilotCall(`"bash","arguments":{"command":"$TEXT"}`) + `
				"type":"permission.requested","data":{"requestId":"q$CALL","permissionRequest":{"toolCallId":"$CALL"}}`,
			"read":   copilotCall(`"view","arguments":{"path":"$TEXT"}`),
			"edit":   copilotCall(`"apply_patch","arguments":"` + escaped(patch) + `"`),
			"plan":   copilotCall(`"exit_plan_mode","arguments":{"summary":"$TEXT"}`),
			"branch": `"type":"session.resume","data":{"context":{"branch":"$TEXT"}}`,
			"pre": `"type":"assistant.message","data":{"content":"$TEXT","toolRequests":[{"toolCallId":"$CALL","name":"bash","arguments":{"description":"Run it"}}]}
				"type":"tool.execution_complete","data":{"result":{"content":"Is it output?"}}`,
			"form": `"type":"assistant.message","data":{"content":"","toolRequests":[{"toolCallId":"$CALL","name":"ask_user","arguments":{"message":"Which method?","requestedSchema":{"properties":{"m":{"enum":["Card","Invoice"]}}}}}]}
				"type":"human_response.recorded","data":{"toolCallId":"$CALL","response":{"content":{"m":"$TEXT"}}}`,
			"noise": `"type":"user.message","agentId":"helper","data":{"content":"$TEXT"}
				"type":"assistant.message","agentId":"helper","data":{"content":"$TEXT"}
				"type":"user.message","data":{"content":"$TEXT","source":"skill-review"}
				"type":"hook.start","data":{"input":{"prompt":"$TEXT"}}
				"type":"session.compaction_complete","data":{"summaryContent":"$TEXT"}`,
		}),
}

func copilotCall(tool string) string {
	return `"type":"assistant.message","data":{"content":"","toolRequests":[{"toolCallId":"$CALL","name":` + tool + `}]}`
}

const patch = "*** Begin Patch\n*** Update File: $TEXT\n+Is it content?\n*** End Patch"

// Qwen is Qwen Code, which records no interruption.
var Qwen = Format{
	Name: "qwen", Agent: qwen.Agent{}, Variable: "QWEN_HOME", Folder: ".qwen", Lines: true,
	path: "projects/{dir}/chats/{id}.jsonl",
	steps: wrapped("", `{"uuid":"$ID","parentUuid":$PARENT,"sessionId":"$SESSION","timestamp":"$TIME","cwd":"$DIR",@}`, map[string]string{
		"user":  `"type":"user","message":{"role":"user","parts":[{"text":"$TEXT"},{"text":"Is it added?"}]}`,
		"steer": `"type":"user","subtype":"mid_turn_user_message","message":{"parts":[{"text":"Is it added?"}]},"systemPayload":{"displayText":"$TEXT"}`,
		"say":   `"type":"assistant","message":{"role":"model","parts":[{"text":"Why?","thought":true},{"text":"$TEXT"}]}`,
		"fail":  `"type":"system","subtype":"ui_telemetry","systemPayload":{"uiEvent":{"event.name":"qwen-code.api_error"}}`,
		"run":   qwenCall(`"run_shell_command","args":{"command":"$TEXT"}`),
		"read":  qwenCall(`"read_file","args":{"file_path":"$TEXT"}`),
		"edit":  qwenCall(`"edit","args":{"file_path":"$TEXT","new_string":"Is it content?"}`),
		"plan":  qwenCall(`"exit_plan_mode","args":{"plan":"$TEXT"}`),
		"name": `"type":"system","subtype":"custom_title","systemPayload":{"customTitle":"$TEXT","titleSource":"manual"}
			"type":"system","subtype":"custom_title","systemPayload":{"customTitle":"Generated","titleSource":"auto"}`,
		"branch": `"type":"system","gitBranch":"$TEXT"`,
		"pre": `"type":"assistant","message":{"parts":[{"text":"$TEXT"},{"functionCall":{"id":"$CALL","name":"read_file"}}]}
			"type":"tool_result","message":{"role":"user","parts":[{"functionResponse":{"id":"$CALL","response":{"output":"Is it output?"}}}]}`,
		"form": `"type":"assistant","message":{"parts":[{"functionCall":{"id":"$CALL","name":"ask_user_question","args":` + methodForm + `}}]}
			"type":"tool_result","message":{"parts":[{"functionResponse":{"id":"$CALL","name":"ask_user_question"}}]},` +
			`"toolCallResult":{"resultDisplay":{"answers":[{"question":"Which method?","answer":"$TEXT"}]}}`,
		"noise": `"type":"system","subtype":"at_command","systemPayload":{"userText":"$TEXT"}
			"type":"system","subtype":"chat_compression","systemPayload":{"compressedHistory":[{"role":"user","parts":[{"text":"$TEXT"}]}]}
			"type":"user","isSidechain":true,"message":{"parts":[{"text":"$TEXT"}]}`,
	}),
}

func qwenCall(tool string) string {
	return `"type":"assistant","message":{"parts":[{"functionCall":{"id":"$CALL","name":` + tool + `}}]}`
}
