package codex_test

import (
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/codex"
	"archie/internal/transcript"
)

func event(payload string) string { return `{"type":"event_msg","payload":` + payload + "}\n" }

func item(fields string) string { return event(`{"type":"item_completed","item":{` + fields + `}}`) }

func TestEvents(t *testing.T) {
	const ide = `# Context from my IDE setup:\n## Open tabs:\n- why?.js\n## My request for Codex:\nWhich port?`
	const lateReply = `steer: <send_user_message_question_reply>[{"answer":"Euro","question":"Which currency?",` +
		`"questionItemId":"[\"request_user_input_async\",\"c1\",0]"}]</send_user_message_question_reply>`
	lateForm := `{"type":"response_item","payload":{"type":"function_call","name":"request_user_input_async","call_id":"c1"}}` + "\n" +
		item(`"type":"AgentMessage","id":"c1","content":[{"type":"Text","text":"Which currency?"}],"phase":"final_answer",`+
			`"delivery":"async","questions":[{"title":"Which currency?","options":["Euro","Pound"]}]`)
	twice := item(`"type":"UserMessage","id":"u1","content":[{"type":"text","text":"Why?"}]`)
	for _, c := range []struct{ name, script, want string }{
		{"an editor's context", event(`{"type":"user_message","message":"` + ide + `"}`), "user: Which port?"},
		{"injected text", "user: <subagent_notification>Done?\nuser: <hook_prompt id=1>Sure?\nuser: <skill>How?\nuser: Why?", "user: Why?"},
		{"a record written twice", twice + twice, "user: Why?"},
		{"a form that does not wait", "user: Pick.\n" + lateForm + lateReply, "user: Pick.\nform: Which currency?\nchoice: Euro"},
		{"a note on a form", "user: Pay.\nform: user_note: Is cash ok?", "user: Pay.\nform: Which method?\nchoice: Is cash ok? (free)"},
		{"a plan", "user: How?\n" + item(`"type":"Plan","text":"First this."`), "user: How?\nsay: First this."},
		{"a script as a tool", `{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","input":"a ? b : c"}}`, "tool"},
		{"a prompt that a hook blocked", event(`{"type":"task_started"}`) + event(`{"type":"task_complete"}`) + "user: Why?", "user: Why?"},
		{"a turn that nobody typed", event(`{"type":"task_started"}`) + "say: It is done.", "notify\nsay: It is done."},
		{"an error", "user: Why?\n" + event(`{"type":"task_complete","error":{"message":"Quota?"}}`), "user: Why?\nfail"},
		{"a rollback counts turns, not steering",
			"user: A?\nsay: a\nuser: B?\npre: b\nsteer: C?\nsay: c\n" + event(`{"type":"thread_rolled_back","num_turns":1}`) + "user: D?",
			"user: A?\nsay: a\nuser: B? (rewound)\npre: b (rewound)\ntool (rewound)\nsteer: C? (rewound)\nsay: c (rewound)\nuser: D?"},
		{"a rollback beyond the start", "user: A?\n" + event(`{"type":"thread_rolled_back","num_turns":9}`), "user: A? (rewound)"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.Codex.Play(t, c.script).Events, c.want) })
	}
}

func TestWhoStartedIt(t *testing.T) {
	for _, c := range []struct {
		meta               string
		scripted, subagent bool
	}{
		{`"source":"vscode"`, false, false},
		{`"source":"vscode","thread_source":"subagent"`, false, false},
		{`"source":"vscode","thread_source":"automation"`, true, false},
		{`"source":"exec"`, true, false},
		{`"thread_source":"subagent","session_id":"parent"`, false, true},
		{`"source":{"subagent":"review"}`, false, true},
	} {
		ref := transcript.Ref{Path: filepath.Join(t.TempDir(), "copy")}
		parent := agenttest.Codex.Records(t, agenttest.Session{ID: "parent", Dir: "/srv/old", Script: "user: Why?"})
		agenttest.WriteFile(t, ref.Path, `{"type":"session_meta","payload":{"id":"own","cwd":"/srv/shop",`+c.meta+"}}\n"+strings.Join(parent, "\n"))
		s := agenttest.Read(t, codex.Agent{}, ref)
		if s.ID != "own" || s.Dir != "/srv/shop" || s.Scripted != c.scripted || s.Subagent != c.subagent || (len(s.Events) == 0) != c.subagent {
			t.Errorf("%s: got %+v", c.meta, s)
		}
		if header, err := (codex.Agent{}).Peek(agent.Source{Ref: ref}); err != nil || header != s.Header {
			t.Errorf("%s: Peek gave %+v, %v", c.meta, header, err)
		}
	}
}

func TestTheLastNameIsTheTitle(t *testing.T) {
	home, id := t.TempDir(), agenttest.Codex.ID(1)
	path := agenttest.Codex.Write(t, home, agenttest.Session{ID: id, Script: "user: Why?"})
	agenttest.WriteFile(t, filepath.Join(home, ".codex", "session_index.jsonl"), strings.ReplaceAll(`{"id":"ID","thread_name":"First"}
		{"id":"ID","thread_name":"Renamed"}
		{"id":"other","thread_name":"About ID"}
		{"id":"ID","thread_na`, "ID", id))
	if title := agenttest.Read(t, codex.Agent{}, transcript.Ref{Path: path}).Title; title != "Renamed" {
		t.Errorf("got %q", title)
	}
}
