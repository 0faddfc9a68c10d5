package copilot_test

import (
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/copilot"
)

func record(kind, data string) string {
	return `{"type":"` + kind + `","data":{` + data + "}}\n"
}

func form(fields, answers string) string {
	return record("assistant.message", `"toolRequests":[{"toolCallId":"c","name":"ask_user","arguments":{"message":"Which?","requestedSchema":{"properties":{`+fields+`}}}}]`) +
		record("human_response.recorded", `"toolCallId":"c","response":{"content":{`+answers+`}}`)
}

func TestEvents(t *testing.T) {
	const twice = `{"type":"user.message","id":"u","data":{"content":"Why?"}}` + "\n"
	queued := func(text string) string { return record("user.message", `"content":"`+text+`","delivery":"queued"`) }
	stop := func(active string) string {
		return record("hook.start", `"hookType":"agentStop","input":{"stop_hook_active":`+active+`}`)
	}
	block := record("hook.end", `"hookType":"agentStop","output":{"decision":"block","reason":"Tested?"}`)
	result := func(text string) string {
		return record("assistant.message", `"toolRequests":[{"toolCallId":"c","name":"ask_user","arguments":{"question":"Which?","choices":["S"]}}]`) +
			record("tool.execution_complete", `"toolCallId":"c","result":{"content":"`+text+`"}`)
	}
	complete := record("assistant.message", `"toolRequests":[{"name":"task_complete","arguments":{"summary":"So."}}]`)
	for _, c := range []struct{ name, script, want string }{
		{"a choice in a result", result("User selected: S"), "form: Which?\nchoice: S"},
		{"words in a result", result("User responded: Is M ok?"), "form: Which?\nchoice: Is M ok? (free)"},
		{"a hook's reason", stop("false") + block + queued("Why?") + queued("Tested?") + stop("true"), "user: Why? (queued)\nnotify"},
		{"a hook's reason, told by the next stop", stop("false") + queued("Tested?") + stop("true"), "notify"},
		{"a prompt queued at a stop", stop("false") + queued("Why?") + stop("false"), "user: Why? (queued)"},
		{"a prompt only as it was sent", record("user.message", `"content":"","transformedContent":"<current_datetime>1</current_datetime>Why?<reminder>Sure?</reminder>"`), "user: Why?"},
		{"a task's summary", complete, "say: So."},
		{"a task's summary, twice", complete + record("session.task_complete", `"summary":"So."`), "say: So."},
		{"a queued prompt", record("user.message", `"content":"Why?","delivery":"queued"`), "user: Why? (queued)"},
		{"autopilot", record("user.message", `"content":"Done?","isAutopilotContinuation":true`), "notify"},
		{"another agent's words", record("user.message", `"content":"Done?","source":"agent-7"`), "notify"},
		{"a record written twice", twice + twice, "user: Why?"},
		{"a phase", record("assistant.message", `"content":"Looking.","phase":"commentary"`), "pre: Looking."},
		{"an error", record("session.error", `"message":"Quota?"`), "fail"},
		{"yes or no", form(`"a":{"type":"boolean"}`, `"a":false`), "form: Which?\nchoice: No"},
		{"several picks", form(`"a":{"type":"array","items":{"anyOf":[{"const":"S"},{"const":"M"}]}}`, `"a":["S","M"]`), "form: Which?\nchoice: S, M"},
		{"a number", form(`"a":{"type":"number"}`, `"a":3000`), "form: Which?\nchoice: 3000 (free)"},
		{"words typed on a refusal", record("tool.execution_complete", `"error":{"message":"The user rejected this tool call. User feedback: Why push?"}`), "steer: Why push?"},
		{"a refusal with no words", record("tool.execution_complete", `"error":{"message":"The user rejected this tool call."}`), ""},
		{"a declined form", form(`"a":{"type":"string"}`, ``), "form: Which?"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.Copilot.Play(t, c.script).Events, c.want) })
	}
}

func TestANotificationNamesItsCall(t *testing.T) {
	events := agenttest.Copilot.Play(t, "pre: Running.\n"+record("system.notification", `"kind":{"description":"Run it"}`)).Events
	agenttest.Expect(t, events, "pre: Running.\ntool\nnotify")
	if link := events[2].Link; link == "" || link != events[1].Link {
		t.Errorf("its link is %q", link)
	}
}

func TestTitle(t *testing.T) {
	s := agenttest.Copilot.Play(t, "user: Is the  key abcdef still good?")
	for yaml, want := range map[string]string{
		"name: Ports\r\nuser_named: true": "Ports",
		`name: "A: \"b\""`:                `A: "b"`,
		`name: 'Sam''s'`:                  "Sam's",
		"name: |-\n  Two\n  lines":        "",
		"name: Is the key abc...":         "", // cut from the prompt, perhaps inside a secret
		"name: Is the  key abc":           "",
	} {
		agenttest.WriteFile(t, filepath.Join(filepath.Dir(s.Path), "workspace.yaml"), yaml)
		if got := agenttest.Read(t, copilot.Agent{}, s.Ref); got.Called() != want || (got.Name != "") != strings.Contains(yaml, "user_named") {
			t.Errorf("%q gave %+v", yaml, got.Header)
		}
	}
}
