package gemini_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/gemini"
	"archie/internal/transcript"
)

var id = agenttest.Gemini.ID(1)

func TestEvents(t *testing.T) {
	const prompt = `{"id":"p","type":"user","content":"B?"}` + "\n"
	const compressed = `{"$set":{"messages":[{"id":"s","type":"user","content":"<state_snapshot>Why?"},{"id":"new","type":"user","content":"B?"}]}}` + "\n"
	asked := func(id, text string) string { return `{"id":"` + id + `","type":"user","content":"` + text + `"}` }
	snapshot := func(messages ...string) string {
		return `{"$set":{"messages":[` + strings.Join(messages, ",") + "]}}\n"
	}
	const yesNo = `{"id":"f","type":"gemini","toolCalls":[{"name":"ask_user","args":{"questions":[{"question":"Go on?","type":"yesno"}]},` +
		`"result":[{"functionResponse":{"response":{"output":"OUTPUT"}}}]}]}`
	for _, c := range []struct{ name, script, want string }{
		{"what was shown", `{"id":"p","type":"user","content":[{"text":"Why a?b:c"}],"displayContent":[{"text":"Why @a.js?"}]}`, "user: Why @a.js?"},
		{"a file's content", `{"id":"p","type":"user","content":[{"text":"Why @a.js?"},{"text":"--- Content from referenced files ---"},{"text":"a?b:c"}]}`, "user: Why @a.js?"},
		{"a hook's context", `{"id":"p","type":"user","content":[{"text":"Why?"},{"text":"<hook_context>Sure?</hook_context>"}]}`, "user: Why?"},
		{"the client's nudge", "user: Why?\nuser: Please continue.", "user: Why?"},
		{"a hook's context in one part", "user: <hook_context>Sure?</hook_context> Why?", "user: Why?"},
		{"the editor's context", "user: Here is the user's editor context as JSON: a?b:c", ""},
		{"a nudge in brackets", "user: Why?\nuser: [System: Was that all?]", "user: Why?"},
		{"loop recovery", "user: Why?\n" + `{"id":"p","type":"user","content":"System: Potential loop detected.","displayContent":"Why?"}`, "user: Why?"},
		{"a hook's reason", "user: Why?\n" + `{"id":"p","type":"user","content":"Test it.","displayContent":"Why?"}`, "user: Why?\nnotify"},
		{"asked again", "user: Why @a?\n" + `{"id":"p","type":"user","content":"Why @src/a?","displayContent":"Why @a?"}`, "user: Why @a?\nuser: Why @a?"},
		{"a placeholder", `{"id":"g","type":"gemini","content":[{"text":"[The reply was cut.]"}]}`, ""},
		{"a model's own brackets", `{"id":"g","type":"gemini","content":"[1, 2]","model":"m"}`, "say: [1, 2]"},
		{"thoughts", `{"id":"g","type":"gemini","content":[{"text":"Hm?","thought":true},{"text":"So."}]}`, "say: So."},
		{"an error", `{"id":"e","type":"error","content":"Quota?"}`, "fail"},
		{"yes or no", strings.Replace(yesNo, "OUTPUT", `{\"answers\":{\"0\":\"Yes\"}}`, 1), "form: Go on?\nchoice: Yes"},
		{"a form that was refused", strings.Replace(yesNo, `"args"`, `"status":"error","args"`, 1), "tool"},
		{"words typed on a plan", strings.NewReplacer("ask_user", "exit_plan_mode", "OUTPUT",
			`Plan rejected. User feedback: Why not Redis?\n\nThe plan is stored at: p.md\nRevise it.`).Replace(yesNo), "tool\nsteer: Why not Redis?"},
		{"a dismissed form", strings.Replace(yesNo, "OUTPUT", "It was dismissed.", 1), "form: Go on?"},
		{"a rewind", "user: A?\n" + prompt + "say: b\n" + `{"$rewindTo":"p"}` + "\nuser: C?", "user: A?\nuser: B? (rewound)\nsay: b (rewound)\nuser: C?"},
		{"a rewind after compression", "user: A?\n" + prompt + compressed + `{"$rewindTo":"new"}`, "user: A?\nuser: B? (rewound)"},
		{"only a snapshot", snapshot(asked("1", "A?"), `{"id":"2","type":"gemini","content":[{"text":"a"}]}`), "user: A?\nsay: a"},
		{"snapshots that grow", snapshot(asked("1", "A?")) + snapshot(asked("1", "A?"), asked("2", "A?")), "user: A?\nuser: A?"},
		{"a compressed snapshot", snapshot(asked("1", "A?"), asked("2", "B?")) + compressed + compressed, "user: A?\nuser: B?"},
		{"a snapshot and then lines", snapshot(asked("1", "A?"), asked("p", "B?")) + prompt + "user: C?", "user: A?\nuser: B?\nuser: C?"},
		{"a rewind to nothing known", prompt + `{"$rewindTo":"other"}`, "user: B?"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.Gemini.Play(t, c.script).Events, c.want) })
	}
}

func TestTitleAndSubagent(t *testing.T) {
	s := agenttest.Gemini.Play(t, "user: Why?\n"+`{"$set":{"summary":"Ports"}}`+"\nsay: So.\nuser: How?")
	if s.Title != "Ports" {
		t.Errorf("the title is %q", s.Title)
	}
	child := transcript.Ref{Path: filepath.Join(filepath.Dir(s.Path), s.ID, "child.jsonl")}
	agenttest.WriteFile(t, child.Path, `{"sessionId":"child","projectHash":"00","kind":"subagent"}`+"\n"+`{"id":"p","type":"user","content":"Why?"}`)
	if got := agenttest.Read(t, gemini.Agent{}, child); !got.Subagent || len(got.Events) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestFilesThatShareAnID(t *testing.T) {
	home := t.TempDir()
	expect := func(want ...string) {
		t.Helper()
		var got []string
		for _, ref := range agenttest.List(gemini.Agent{}, agenttest.Env(home)) {
			got = append(got, ref.ID, ref.Path)
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	session := agenttest.Session{ID: id, Dir: "/srv/shop", Script: "user: Why?"}
	document := agenttest.GeminiDocument.Write(t, home, session)
	expect(id, document)
	lines := agenttest.Gemini.Write(t, home, session)
	expect(id, lines)
	later, records := strings.Replace(lines, "T09-00", "T10-00", 1), agenttest.Gemini.Records(t, session)
	agenttest.WriteFile(t, later, records[0]+"\n") // the stub that resuming leaves
	expect(id, lines)
	earlier := strings.Replace(lines, "T09-00", "T08-00", 1)
	agenttest.WriteFile(t, earlier, records[0]+"\n"+`{"id":"c","type":"user","content":"<session_context>Is it?</session_context>"}`+"\n")
	agenttest.WriteFile(t, strings.TrimSuffix(later, "l"), `{"sessionId":"`+id+`","projectHash":"00","messages":[]}`)
	expect(id, lines)
	agenttest.WriteFile(t, later, strings.Join(records, "\n"))
	expect(id, lines, "part2_"+id, later)
}

func TestTheProjectsFolderComesFromTheRegistry(t *testing.T) {
	for _, folder := range []string{"shop", fmt.Sprintf("%x", sha256.Sum256([]byte("/srv/shop")))} {
		home := t.TempDir()
		sandbox := filepath.Join(home, ".cache")
		agenttest.Gemini.Write(t, sandbox, agenttest.Session{ID: id, Dir: folder, Script: "user: Why?"})
		agenttest.Check(t, os.Remove(filepath.Join(sandbox, ".gemini", "tmp", folder, ".project_root")))
		agenttest.WriteFile(t, filepath.Join(sandbox, ".gemini", "projects.json"), `{"projects":{"/srv/blog":"blog","/srv/shop":"shop"}}`)
		if dir := agenttest.Read(t, gemini.Agent{}, agenttest.List(gemini.Agent{}, agenttest.Env(home))[0]).Dir; dir != "/srv/shop" {
			t.Errorf("%s is %q", folder, dir)
		}
	}
}

func TestDamageInADocumentIsCounted(t *testing.T) {
	ref := transcript.Ref{Path: filepath.Join(t.TempDir(), "copy.json")}
	agenttest.WriteFile(t, ref.Path, `{"projectHash":"00","messages":[{"type":"user","content":"A?"},7,{"type":"user","content":"B?"},{"type":"us`)
	s := agenttest.Read(t, gemini.Agent{}, ref)
	agenttest.Expect(t, s.Events, "user: A?\nuser: B?")
	if s.Damage.Lines != 2 || s.Damage.First != 2 || s.Events[1].Seq != 3 {
		t.Errorf("got %+v", s)
	}
}

func TestDamageInASnapshotThatIsAllThereIsIsCounted(t *testing.T) {
	session := agenttest.Gemini.Play(t, `{"$set":{"messages":[{"id":"1","type":"user","content":7},{"id":"2","type":"user","content":"B?"}]}}`)
	agenttest.Expect(t, session.Events, "user: B?")
	if session.Damage.Lines != 1 {
		t.Errorf("got %+v", session.Damage)
	}
}
