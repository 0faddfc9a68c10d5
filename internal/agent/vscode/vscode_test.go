package vscode_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/vscode"
	"archie/internal/transcript"
)

func read(t *testing.T, content string) *transcript.Session {
	t.Helper()
	path := filepath.Join(t.TempDir(), "chat")
	agenttest.WriteFile(t, path, content)
	return agenttest.Read(t, vscode.Agent{}, transcript.Ref{Path: path})
}

func request(text, parts, more string) string {
	return `{"message":{"text":"` + text + `"},"response":[` + parts + `]` + more + `}`
}

func document(requests ...string) string {
	return `{"version":3,"sessionId":"s","requests":[` + strings.Join(requests, ",") + `]}`
}

const (
	tool = `{"kind":"toolInvocationSerialized"}`
	edit = `{"kind":"undoStop"},{"kind":"codeblockUri","isEdit":true},{"kind":"textEditGroup"}`
)

func text(value string) string { return `{"value":"` + strings.ReplaceAll(value, "~", "`") + `"}` }

func TestResponses(t *testing.T) {
	reference := func(fields string) string {
		return text("See ") + `,{"kind":"inlineReference",` + fields + `},` + text(".")
	}
	form := func(answer string) string {
		return `{"kind":"questionCarousel","questions":[{"id":"q","title":"Size","message":"Which?","options":[{"label":"S","value":"s"},{"label":"M","value":"m"}]}],"data":{"q":` + answer + `}}`
	}
	for _, c := range []struct{ name, parts, more, want string }{
		{"a file", reference(`"inlineReference":{"path":"/srv/a.go"}`), "", "say: See a.go."},
		{"a place in a file", reference(`"inlineReference":{"uri":{"path":"/srv/a.go"}}`), "", "say: See a.go."},
		{"a symbol", reference(`"inlineReference":{"name":"Port","location":{}}`), "", "say: See Port."},
		{"an edit", text(`Editing.`) + "," + text(`\n~~~\n`) + "," + edit + "," + text(`\n~~~\n`) + "," + text("Done."), "", "pre: Editing.\ntool\nsay: Done."},
		{"an edit whose fences have run on", text(`Editing.\n~~~\n`) + "," + edit + "," + text(`\n~~~\nDone.`), "", "pre: Editing.\ntool\nsay: Done."},
		{"a code block", text(`~~~\n`) + `,{"kind":"codeblockUri"},` + text(`a\n~~~`), "", "say: ```\na\n```"},
		{"reasoning in between", text("One.") + `,{"kind":"thinking","value":"Why?"},` + text("Two."), "", "say: One.\n\nTwo."},
		{"a subagent", `{"kind":"toolInvocationSerialized","subAgentInvocationId":"a"},{"value":"Is it?","subAgentInvocationId":"a"},` + text("So."), "", "say: So."},
		{"picks", form(`{"selectedValues":["s","m"]}`), "", "form: Which?\nchoice: S, M"},
		{"a skipped form", form("null"), "", "form: Which?"},
		{"running", text("It is"), `,"modelState":{"value":0}`, "partial: It is"},
		{"cancelled in 2025", text("It is"), `,"isCanceled":true`, "partial: It is\nstop"},
		{"an error", "", `,"result":{"errorDetails":{"message":"Again?"}}`, "fail"},
	} {
		t.Run(c.name, func(t *testing.T) {
			agenttest.Expect(t, read(t, document(request("A?", c.parts, c.more))).Events, "user: A?\n"+c.want)
		})
	}
}

func TestPrompts(t *testing.T) {
	const yielded = `,"modelState":{"value":1,"completedAt":1700000005000}`
	for _, c := range []struct{ name, content, want string }{
		{"a participant and a command", document(request("@workspace /explain why is it slow", "", "")), "user: why is it slow"},
		{"a path", document(`{"message":{"text":"/tmp is full?","parts":[{"kind":"text","text":"/tmp is full?"}]}}`), "user: /tmp is full?"},
		{"a button", document(request("A?", text("Looking.")+`,{"kind":"confirmation"}`, ""), request("Continue?", text("So."), `,"confirmation":"Continue"`)),
			"user: A?\npre: Looking.\ntool\nsay: So."},
		{"the system's", document(request("Done?", "", `,"isSystemInitiated":true`)), "notify"},
		{"steering", document(request("Run.", tool, yielded), request("A?", "", `,"timestamp":1700000005010`)), "user: Run.\ntool\nsteer: A?"},
		{"a later prompt", document(request("Run.", tool, yielded), request("A?", "", `,"timestamp":1700000009000`)), "user: Run.\ntool\nuser: A?"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, read(t, c.content).Events, c.want) })
	}
}

func change(kind int, path, more string) string {
	return fmt.Sprintf(`{"kind":%d,"k":[%s]%s}`+"\n", kind, path, more)
}

func TestReplay(t *testing.T) {
	start := `{"kind":0,"v":` + document(request("A?", text("a."), "")) + "}\n"
	add := func(prompt string) string { return change(2, `"requests"`, `,"v":[`+request(prompt, "", "")+`]`) }
	answer := func(index int, reply string) string {
		return change(2, fmt.Sprintf(`"requests",%d,"response"`, index), `,"v":[`+text(reply)+`]`)
	}
	for _, c := range []struct {
		name, log, want string
		damaged         int // the first such line
	}{
		{"a deep change", start + change(1, `"requests",0,"response",0,"value"`, `,"v":"b."`), "1 A? 2 b.", 0},
		{"a deletion", start + change(3, `"requests",0,"response"`, ""), "1 A?", 0},
		{"an edited prompt", start + change(2, `"requests"`, `,"i":0`) + add("B?"), "1 B?", 0},
		{"a queue", start + change(2, `"pendingRequests"`, `,"v":[{"request":`+request("B?", "", "")+`}]`), "1 A? 2 a.", 0},
		{"a new start", start + add("B?") + start, "1 A? 2 a.", 0},
		{"half a last line", start + add("B?")[:40], "1 A? 2 a.", 0},
		{"a lost request", start + "garbage\n" + add("C?") + answer(2, "c."), "1 A? 2 a. 5 C? 6 c.", 2},
		{"a lost start", "garbage\n" + add("B?") + answer(1, "b."), "3 B? 4 b.", 1},
		{"an index from nowhere", start + answer(1<<40, "b.") + answer(-1, "b."), "1 A? 2 a.", 2},
		{"a prompt of the wrong shape", start + change(2, `"requests"`, `,"v":[{"message":7}]`) + add("C?"), "1 A? 2 a. 5 C?", 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := read(t, c.log)
			var got []string
			for _, e := range s.Events {
				if e.Text != "" {
					got = append(got, fmt.Sprint(e.Seq, " ", e.Text))
				}
			}
			if strings.Join(got, " ") != c.want || s.Damage.First != c.damaged {
				t.Errorf("got %q, with damage %+v", got, s.Damage)
			}
		})
	}
}

func TestACutDocumentKeepsItsWholeRequests(t *testing.T) {
	content := document(request("A?", text("a."), ""), request("B?", text("b."), ""))
	for cut := strings.Index(content, "B?"); cut < len(content)-2; cut++ {
		s := read(t, content[:cut])
		if agenttest.Outline(s.Events) != "user: A?\nsay: a." || s.Damage.First != 3 {
			t.Fatalf("cut at %d: got %+v", cut, s)
		}
	}
}

func TestAReplyKeepsItsFirstTimeAsItIsCompleted(t *testing.T) {
	for _, state := range []string{`{"value":0}`, `{"value":1,"completedAt":1700000005000}`} {
		reply := read(t, document(request("A?", text("a."), `,"timestamp":1700000000000,"modelState":`+state))).Events[1]
		if !reply.First.Equal(time.UnixMilli(1700000000000)) {
			t.Errorf("got %+v", reply)
		}
	}
}

func TestWhatIsListed(t *testing.T) {
	home, used := t.TempDir(), document(request("A?", "", ""))
	const mac, windows = "Library/Application Support/Code - Insiders/User/", "AppData/Roaming/VSCodium/User/"
	files := []struct{ path, content string }{ // the oldest first
		{mac + "workspaceStorage/1/chatSessions/both.jsonl", `{"kind":0,"v":` + used + "}"},
		{mac + "workspaceStorage/1/chatSessions/both.json", used},
		{mac + "workspaceStorage/1/chatSessions/unused.jsonl", `{"kind":0,"v":` + document() + "}"},
		{mac + "globalStorage/emptyWindowChatSessions/copied.json", used},
		{mac + "workspaceStorage/2/chatSessions/copied.json", used},
		{mac + "workspaceStorage/2/chatEditingSessions/state.json", used},
		{windows + "workspaceStorage/no-workspace/chatSessions/old.json", used},
	}
	for i, file := range files {
		agenttest.WriteFile(t, filepath.Join(home, file.path), file.content)
		agenttest.Check(t, os.Chtimes(filepath.Join(home, file.path), time.Time{}, agenttest.Start.Add(time.Duration(i)*time.Hour)))
	}
	got := map[string]bool{}
	for _, ref := range agenttest.List(vscode.Agent{}, agenttest.Env(home)) {
		got[filepath.ToSlash(ref.Path[len(home)+1:])] = true
	}
	if len(got) != 3 || !got[files[0].path] || !got[files[4].path] || !got[files[6].path] {
		t.Errorf("found %v", got)
	}
}

func TestACallNamesItsSession(t *testing.T) {
	id, ours := vscode.Agent{}.Calling(agent.Call{Meta: map[string]string{"vscode.conversationId": "s"}}, agenttest.Env(""))
	if id != "s" || !ours {
		t.Errorf("got %q, %t", id, ours)
	}
}

func TestARequestAddedElsewhereIsDamage(t *testing.T) {
	s := read(t, `{"kind":0,"v":{"version":3,"sessionId":"s","requests":[]}}
{"kind":2,"k":["turns"],"v":[{"requestId":"r9","message":{"text":"B?"}}]}
`)
	if s.Damage.First != 2 {
		t.Errorf("got %+v", s.Damage)
	}
}
