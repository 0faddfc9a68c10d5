package codex_test

import (
	"strconv"
	"testing"

	"archie/internal/agent/agenttest"
)

func message(kind, text string) string {
	return event(`{"type":"` + kind + `","message":` + strconv.Quote(text) + `}`)
}

func TestWhatWasTypedUnderAWrapper(t *testing.T) {
	const annotations = "# Response annotations:\n<response-annotations>\n" +
		`[{"text":"Shall I?"},{"text":"ten days","annotation":"Why ten?"}]` + "\n</response-annotations>\n\n## My request:\n"
	for text, want := range map[string]string{
		"# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request for Codex:\nWhy?":  "user: Why?",
		"# Selected text:\n\n## My request:\nIs it?\n\n## My request:\nWhy?":                    "user: Why?",
		"# A section never seen:\nIs it?\n\n## User question:\nWhy?":                            "user: Why?",
		"<new-panel>Is it?</new-panel>\n## My request: Why?":                                    "user: Why?",
		"# Context from my IDE setup:\n\n## Open tabs:\n- a?.js\n\nWhy?":                        "user: Why?",
		"# Context from my IDE setup:\n\n## Open tabs:\n- a?.js":                                "user",
		"<environment_context>Is it?</environment_context>\nWhy?":                               "user: Why?",
		"# Diff comments:\n\n## Comment 1\nFile: a.go\nComment:\nWhy here?\n\n## My request:\n": "user: Why here?",
		annotations:                     "user: Why ten?",
		"Why?\n## My request:\nFix it.": "user: Why?\n## My request:\nFix it.",
		"<realtime_delegation>\n<input>Is a &lt; b &amp;amp; c?</input>\n<transcript_delta>user: Hello?</transcript_delta>\n</realtime_delegation>": "user: Is a < b &amp; c?",
		"<realtime_delegation><source>transcript_tail_flush</source><input>Anything left?</input></realtime_delegation>":                            "notify",
		"PLEASE IMPLEMENT THIS PLAN:\nIs it safe? Yes.":           "user",
		"<heartbeat><instructions>Up?</instructions></heartbeat>": "notify",
		"Automation: Nightly\nAutomation ID: n1\n\nIs it up?":     "notify",
	} {
		agenttest.Expect(t, agenttest.Codex.Play(t, message("user_message", text)).Events, want)
	}
}

func TestMarkupIsNoPartOfAReply(t *testing.T) {
	for text, want := range map[string]string{
		"Port 80 \ue200cite\ue202turn1\ue201, I think.\n\n<oai-mem-citation>a</oai-mem-citation>": "say: Port 80, I think.",
		`Port 80 :codex-file-citation{path="a}.md" page_number="3"}, I think.`:                    "say: Port 80, I think.",
		"Port 80.:codex-file-citation[codex-file-citation]{line_range_start=1 path=a.md}":         "say: Port 80.",
		"Pushed.\n\n::git-push{cwd=\"/shop\"}":                                                    "say: Pushed.",
		"Looking.\n[external_agent_tool_call: Bash]\nls\n[/external_agent_tool_call]":             "say: Looking.\ntool",
		"[external_agent_tool_result: error]\nWhy?\n[/external_agent_tool_result]":                "",
		"<EXTERNAL SESSION IMPORTED>":                                                             "",
		"<think>Is it 81?</think>Port 80.":                                                        "say: Port 80.",
	} {
		agenttest.Expect(t, agenttest.Codex.Play(t, message("agent_message", text)).Events, want)
	}
}

func TestAGoalIsTypedOnce(t *testing.T) {
	goal := func(status string) string {
		return event(`{"type":"thread_goal_updated","goal":{"objective":"Why?","status":"` + status + `"}}`)
	}
	start := event(`{"type":"task_started"}`)
	for script, want := range map[string]string{
		goal("active") + start + "say: So.\n" + goal("paused") + goal("active") + start + "say: More.": "user: Why?\nsay: So.\nnotify\nsay: More.",
		goal("active") + "user: /goal Why?":            "user: Why?",
		"user: Go.\npre: Planning.\n" + goal("active"): "user: Go.\npre: Planning.\ntool",
	} {
		agenttest.Expect(t, agenttest.Codex.Play(t, script).Events, want)
	}
}
