package cline_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/cline"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

func sent(text string) string {
	return `{"role":"user","content":[{"type":"text","text":` + strconv.Quote(text) + "}]}\n"
}

func TestSessions(t *testing.T) {
	for _, c := range []struct{ name, script, want string }{
		{"a change of mode", sent(`<user_input mode="plan"><mode_notice>Switched?</mode_notice>` + "\nWhy?</user_input>"), "user: Why?"},
		{"a command", sent(`<user_input mode="act"><user_command slash="team">Why?</user_command></user_input>`), "user: Why?"},
		{"a resumption", sent(`<user_input mode="act">[TASK RESUMPTION] Go on?</user_input>`), "notify"},
		{"an approved plan", sent(`<user_input mode="act">The user approved switching to act mode. Ready?</user_input>`), "user"},
		{"a nudge with no mark", "user: Why?\n" + sent("[SYSTEM] Done?") + sent(`<hook_context source="x">Done?</hook_context>`), "user: Why?"},
		{"no wrapper", sent("Why?\n<environment_details>Is it?</environment_details>"), "user: Why?"},
		{"a converted task", sent("<task>\nWhy?\n</task>\nIs it added?") + sent("[read_file for 'a'] Result:\n<task>Is it?</task>") +
			"say: So.\n" + sent("[attempt_completion] Result: Done\n<feedback>\nHow?\n</feedback>"), "user: Why?\nsay: So.\nuser: How?"},
		{"a one-off", `{"role":"assistant","content":[{"type":"tool_use","name":"submit_and_exit","input":{"summary":"So."}}]}`, "say: So."},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.ClineSession.Play(t, c.script).Events, c.want) })
	}
}

func message(way, kind, text string) string {
	return `{"type":"` + way + `","` + way + `":"` + kind + `","text":` + strconv.Quote(text) + "}\n"
}

func TestTasks(t *testing.T) {
	const form = `{"question":"Which?","options":["S"]`
	for _, c := range []struct{ name, script, want string }{
		{"text before the result", message("say", "text", "Because.") + "say: Done.", "say: Because.\nsay: Done."},
		{"plan mode", message("ask", "plan_mode_respond", `{"response":"So."}`) + "stop:\nuser: B?", "say: So.\nuser: B?"},
		{"a picked option", message("ask", "followup", form+`,"selected":"S"}`) + "user: S\nsay: Done.", "form: Which?\nchoice: S\nsay: Done."},
		{"Roo's form", message("ask", "followup", `{"question":"Which?","suggest":[{"answer":"S"}]}`) + "user: S", "form: Which?\nchoice: S"},
		{"a form that was left", message("ask", "followup", form+"}") + "stop:\nuser: B?", "form: Which?\nstop\nuser: B?"},
		{"a form in plain text", message("ask", "followup", "Which?"), "form: Which?"},
		{"words in place of leave", "pre: Looking.\nuser: B?", "pre: Looking.\ntool\nsteer: B?"},
		{"cut off", message("say", "text", "It is") + `{"type":"say","say":"text","partial":true}` + "\nstop:", "partial: It is\nstop"},
		{"an error", message("ask", "api_req_failed", "Again?") + "stop:", "fail"},
	} {
		t.Run(c.name, func(t *testing.T) {
			agenttest.Expect(t, agenttest.ClineTask.Play(t, "user: A?\n"+c.script).Events, "user: A?\n"+c.want)
		})
	}
}

func TestAMessageOfNoKnownKindIsDamage(t *testing.T) {
	for _, f := range []agenttest.Format{agenttest.ClineSession, agenttest.ClineTask} {
		s := f.Play(t, "user: A?\n"+`{"role":"person","type":"person","content":"B?"}`+"\nsay: a.")
		agenttest.Expect(t, s.Events, "user: A?\nsay: a.")
		if s.Damage.Lines != 1 {
			t.Errorf("%s: got %+v", f.Name, s.Damage)
		}
	}
}

// beside reads a session again with other files in or near its folder.
func beside(t *testing.T, s *transcript.Session, files ...string) *transcript.Session {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		agenttest.WriteFile(t, filepath.Join(s.Path, "..", files[i]), files[i+1])
	}
	return agenttest.Read(t, cline.Agent{}, s.Ref)
}

func TestAManifest(t *testing.T) {
	s := agenttest.ClineSession.Play(t, "user: Why is it so?")
	s = beside(t, s, s.ID+".json", `{"status":"cancelled","interactive":false,"source":"vscode","metadata":{"title":"Why is it..."}}`)
	agenttest.Expect(t, s.Events, "user: Why is it so?\nstop")
	if !s.Scripted || s.Title != "" || (cline.Agent{}).Resume(s.Header) != nil {
		t.Errorf("got %+v", s.Header)
	}
}

func TestSubagents(t *testing.T) {
	s := agenttest.ClineSession.Play(t, "")
	s = beside(t, s, filepath.Base(s.Path), `{"agent":"subagent","sessionId":"a","messages":[`+sent("Why?")+`]}`)
	if !s.Subagent || len(s.Events) > 0 {
		t.Errorf("got %+v", s)
	}
	s = beside(t, agenttest.ClineTask.Play(t, "user: A?\nsay: a.\nuser: B?"), "history_item.json", `{"parentTaskId":"p"}`)
	agenttest.Expect(t, s.Events, "notify\nsay: a.\nuser: B?")
	if !s.Subagent {
		t.Error("a subtask is taken for the person's")
	}
}

func TestATaskFindsItsFolder(t *testing.T) {
	s := agenttest.ClineTask.Play(t, "user: A?")
	s = beside(t, s, "history_item.json", "", "api_conversation_history.json", `[{"text":"# Current Workspace Directory (C:\\a (old)) Files\n"}]`)
	if s.Dir != `C:\a (old)` {
		t.Errorf("got %q", s.Dir)
	}
	s = beside(t, s, "../../state/taskHistory.json", `[{"id":"other"},{"id":"`+s.ID+`","cwdOnTaskInitialization":"/srv/b"}]`)
	if s.Dir != "/srv/b" {
		t.Errorf("got %q", s.Dir)
	}
}

func TestExtensionsAreFoundInAnyEditor(t *testing.T) {
	home, moved := t.TempDir(), t.TempDir()
	task := "[" + message("say", "text", "Why?") + "]"
	for _, folder := range []string{
		filepath.Join(home, ".config/Code/User/globalStorage/saoudrizwan.claude-dev/tasks/1"),
		filepath.Join(home, "Library/Application Support/Cursor/User/globalStorage/rooveterinaryinc.roo-cline/tasks/2"),
		filepath.Join(home, "AppData/Roaming/Windsurf/User/globalStorage/kilocode.kilo-code/tasks/3"),
		filepath.Join(home, ".vscode-server/data/User/globalStorage/zoocodeorganization.zoo-code/tasks/4"),
		filepath.Join(moved, "tasks/5"),
	} {
		agenttest.WriteFile(t, filepath.Join(folder, "ui_messages.json"), task)
	}
	agenttest.WriteFile(t, filepath.Join(home, "Library/Application Support/Cursor/User/settings.json"),
		"{\n// mine\n\"roo-cline.customStoragePath\": "+strconv.Quote(moved)+",\n}")
	refs := agenttest.List(cline.Agent{}, agenttest.Env(home))
	if len(refs) != 5 {
		t.Fatalf("found %+v", refs)
	}
	agenttest.Expect(t, agenttest.Read(t, cline.Agent{}, refs[0]).Events, "user: Why?")
}

func TestAResumedTaskIsListedOnceAsItsSession(t *testing.T) {
	home := t.TempDir()
	path := agenttest.ClineSession.Write(t, home, agenttest.Session{ID: "1700000000000", Script: "user: A?"})
	agenttest.ClineTask.Write(t, home, agenttest.Session{ID: "1700000000000", Script: "user: A?\npre: Looking.\nsay: a.\nuser: B?\nsay: b.\nuser: C?"})
	finder := sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	if all := finder.All(); len(all) != 1 || all[0].Path != path {
		t.Errorf("found %+v", all)
	}
}

func TestTypedTextOfAnUnknownKindIsKept(t *testing.T) {
	s := agenttest.ClineSession.Play(t, `{"role":"user","content":[{"type":"input_text","text":"<user_input>Why?</user_input>"}]}`+"\nsay: So.")
	agenttest.Expect(t, s.Events, "user: Why?\nsay: So.")
}
