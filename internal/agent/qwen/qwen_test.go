package qwen_test

import (
	"path/filepath"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/qwen"
	"archie/internal/transcript"
)

var format = agenttest.Qwen

func record(fields string) string { return `{"uuid":"$ID",` + fields + "}\n" }

func system(subtype, more string) string {
	return record(`"type":"system","subtype":"` + subtype + `",` + more)
}

func form(args, result string) string {
	return record(`"type":"assistant","message":{"parts":[{"functionCall":{"id":"c","name":"ask_user_question","args":`+args+`}}]}`) +
		record(`"type":"tool_result","message":{"parts":[{"functionResponse":{"id":"c","name":"ask_user_question",`+result)
}

func TestEvents(t *testing.T) {
	const questions = `{"questions":[{"question":"Which size?","header":"Size","options":[{"label":"S"}]},{"question":"Which day?","header":"Day"}]}`
	apiError := system("ui_telemetry", `"systemPayload":{"uiEvent":{"event.name":"qwen-code.api_error"}}`)
	rewindTo := func(parent string) string { return system("rewind", `"parentUuid":`+parent+`,"systemPayload":{}`) }
	const twoTurns = "user: A?\nsay: a.\nuser: B?\nsay: b.\n"
	for _, c := range []struct{ name, script, want string }{
		{"a notification", record(`"type":"user","subtype":"notification","message":{"parts":[{"text":"Done?"}]}`), "notify"},
		{"a goal", record(`"type":"user","provenance":"goal_runtime","message":{"parts":[{"text":"Done?"}]}`), "notify"},
		{"a new kind of typed text", record(`"type":"user","subtype":"spoken","provenance":"real_user","message":{"parts":[{"text":"Why?"}]}`), "user: Why?"},
		{"a reminder first", record(`"type":"user","message":{"parts":[{"text":"<system-reminder>Is it?</system-reminder>"},{"text":"Why?"}]}`), "user: Why?"},
		{"an image first", record(`"type":"user","message":{"parts":[{"inlineData":{}},{"text":"Why?"}]}`), "user: Why?"},
		{"an error", "user: A?\n" + apiError + "user: B?\n" + apiError + apiError, "user: A?\nfail\nuser: B?\nfail"},
		{"an error that is retried", "user: A?\n" + apiError + "say: a.", "user: A?\nsay: a."},
		{"an error between turns", "user: A?\nsay: a.\n" + apiError, "user: A?\nsay: a."},
		{"a rewind", twoTurns + rewindTo(`"r2"`) + "user: C?", "user: A?\nsay: a.\nuser: B? (rewound)\nsay: b. (rewound)\nuser: C?"},
		{"a rewind to the start", "user: A?\n" + rewindTo("null") + "user: C?", "user: A? (rewound)\nuser: C?"},
		{"a rewind to a lost line", "user: A?\n" + rewindTo(`"lost"`), "user: A?"},
		{"answers by header", form(questions, `"response":{"output":"Answers:\n\n**Size**: S\n**Day**: Any\nweekday"}}}]}`),
			"form: Which size?\nform: Which day?\nchoice: S\nchoice: Any\nweekday (free)"},
		{"a form that was refused", form(questions, `"response":{"error":"Too long."}}}]}`), "tool\ntool"},
		{"a form that was dismissed", form(questions, `"response":{"error":"No."}}}]},"toolCallResult":{"status":"cancelled"}`), "form: Which size?\nform: Which day?"},
		{"questions as a string", form(`{"questions":"Which?"}`, `"response":{"error":"No array."}}}]}`), "tool"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, format.Play(t, c.script).Events, c.want) })
	}
}

func TestWhatIsListed(t *testing.T) {
	home := t.TempDir()
	chats := filepath.Dir(format.Write(t, home, agenttest.Session{ID: "live-one", Dir: "/srv/shop", Script: "user: Why?"}))
	subagent := record(`"sessionId":"live-one","isSidechain":true,"type":"user","message":{"parts":[{"text":"Which?"}]}`)
	for _, file := range []string{"archive/old.jsonl", "live-one.runtime.json", "live-one.ledger.jsonl", "../subagents/live-one/agent-1.jsonl"} {
		agenttest.WriteFile(t, filepath.Join(chats, file), subagent)
	}
	env := agenttest.Env("", "QWEN_HOME", t.TempDir(), "QWEN_RUNTIME_DIR", filepath.Join(home, ".qwen"))
	if refs := agenttest.List(qwen.Agent{}, env); len(refs) != 2 || refs[0].ID != "old" || refs[1].ID != "live-one" {
		t.Errorf("found %+v", refs)
	}
	s := agenttest.Read(t, qwen.Agent{}, transcript.Ref{Path: filepath.Join(chats, "../subagents/live-one/agent-1.jsonl")})
	if s.ID != "agent-1" || !s.Subagent || len(s.Events) > 0 {
		t.Errorf("a subagent's file gave %+v", s)
	}
}

func TestASettingMovesTheSessions(t *testing.T) {
	for _, moved := range []string{"~/out/.qwen", "out/.qwen", "$OUT/.qwen"} {
		home := t.TempDir()
		format.Write(t, home, agenttest.Session{ID: format.ID(1), Dir: "/shop", Script: "user: A?"})
		format.Write(t, filepath.Join(home, "out"), agenttest.Session{ID: format.ID(2), Dir: "/shop", Script: "user: B?"})
		agenttest.WriteFile(t, filepath.Join(home, ".qwen", "settings.json"), "// Mine\n"+`{"advanced":{"runtimeOutputDir":"`+moved+`"}}`)
		if refs := agenttest.List(qwen.Agent{}, agenttest.Env(home, "OUT", filepath.Join(home, "out"))); len(refs) != 2 {
			t.Errorf("%s: found %+v", moved, refs)
		}
	}
}
