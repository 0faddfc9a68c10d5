package opencode_test

import (
	"os"
	"path/filepath"
	"testing"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/opencode"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

const twoTurns = "user: A?\nsay: a\nuser: B?\nsay: b"

var v1, v2, files = agenttest.OpenCode1, agenttest.OpenCode2, agenttest.OpenCodeFiles

// change runs statements on a database that nobody else has open.
func change(t *testing.T, path, statements string) {
	t.Helper()
	db := agenttest.OpenDatabase(t, path)
	agenttest.Exec(t, db, statements)
	agenttest.Check(t, db.Close())
}

func read(t *testing.T, ref transcript.Ref) *transcript.Session {
	t.Helper()
	return agenttest.Read(t, opencode.Agent{}, ref)
}

func TestEvents(t *testing.T) {
	const step = `{"role":"assistant","time":{"created":$MS},`
	const overflow = `{"role":"user","time":{"created":$MS},"parts":[{"type":"compaction","overflow":true}]}` + "\n"
	sent := func(text, more string) string {
		return `{"role":"user","time":{"created":$MS},"parts":[{"type":"text","text":"` + text + `"},{"type":"text","text":"` + more + `"}]}` + "\n"
	}
	const refused = "The user rejected permission to use this specific tool call with the following feedback: Why that file?"
	for _, c := range []struct{ name, script, want string }{
		{"the quotes of opencode run", `user: "Is \"it\" so?"`, `user: Is "it" so?`},
		{"a person's own quotes", `user: "a" or "b"`, `user: "a" or "b"`},
		{"a shell command", `{"role":"user","time":{"created":$MS},"parts":[{"type":"text","synthetic":true,"text":"ls ?"}]}`, ""},
		{"a plugin's reminder", "user: <system-reminder>Done?</system-reminder>", "notify"},
		{"a plugin's mode", `{"role":"user","time":{"created":$MS},"parts":[{"type":"text","text":"[deep-mode]\nSure?\n\n---\n\nWhy?"}]}`, "user: Why?"},
		{"a prompt that waited", "user: A?\nsay: a\nsteer: B?", "user: A?\nsay: a\nuser: B? (queued)"},
		{"feedback on a refusal", step + `"parts":[{"type":"tool","tool":"edit","state":{"error":"` + refused + `"}}]}`, "tool\nsteer: Why that file?"},
		{"a replay after an overflow", "user: A?\n" + overflow + sent("A?", "[Attached image/png: a.png]") + "say: a", "user: A?\nsay: a"},
		{"other words after an overflow", "user: A?\n" + overflow + sent("B?", ""), "user: A?\nuser: B?"},
		{"asked again after an overflow", "user: A?\n" + overflow + "say: a\nuser: A?", "user: A?\nsay: a\nuser: A?"},
		{"an error", step + `"error":{"name":"APIError"},"parts":[{"type":"text","text":"It is"}]}`, "partial: It is\nfail"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, v1.Play(t, c.script).Events, c.want) })
	}
}

func TestEventsOfVersion2(t *testing.T) {
	refused := func(message string) string {
		return `{"type":"assistant","content":[{"type":"tool","state":{"error":{"type":"permission.rejected","message":"` + message + `"}}}]}`
	}
	for script, want := range map[string]string{
		"user: A?\n" + `{"type":"idle","outcome":"interrupted"}`:        "user: A?\nstop",
		"user: A?\nstop:\n" + `{"type":"idle","outcome":"interrupted"}`: "user: A?\nstop",
		"user: A?\npre: a\n" + `{"type":"idle","outcome":"failed"}`:     "user: A?\npre: a\ntool\nfail",
		refused("Why that file?"):                                       "tool\nsteer: Why that file?",
		refused("Permission denied: shell"):                             "tool",
	} {
		agenttest.Expect(t, v2.Play(t, script).Events, want)
	}
}

func TestAReplyInRowsOfItsOwn(t *testing.T) {
	ref := v2.Play(t, "user: A?\n"+`{"type":"assistant","time":{"created":$MS,"completed":$SOON}}`).Ref
	if read(t, ref).Damage.First != 2 {
		t.Error("a reply with no content anywhere is not reported")
	}
	change(t, ref.Path, `CREATE TABLE session_part (message_id, session_id, ordinal, type, call_id, time_updated, data);
		INSERT INTO session_part SELECT m.id, session_id, j.key, 'text', NULL, 1900000000000, j.value
		FROM session_message m, json_each('{"10":{"text":"c"},"9":{"type":"text","text":"b"}}') j WHERE m.type = 'assistant'`)
	s := read(t, ref)
	agenttest.Expect(t, s.Events, "user: A?\nsay: b\n\nc")
	if listed, _ := (opencode.Agent{}).Sessions(ref.Path); s.Damage.Lines > 0 || listed[0].Modified.UnixMilli() != 1900000000000 {
		t.Errorf("damage %+v, listed as %+v", s.Damage, listed)
	}
}

func TestAScriptedRunOfVersion2(t *testing.T) {
	for prompt, want := range map[string]bool{`"text":"\"Is it?\""`: true, `"text":"\"Is it?\"","agents":[]`: false, `"text":"Is it?"`: false} {
		s := v2.Play(t, `{"type":"user",`+prompt+"}")
		if listed, _ := (opencode.Agent{}).Sessions(s.Path); s.Scripted != want || listed[0].Scripted != want {
			t.Errorf("%s gave %+v, listed as %+v", prompt, s.Header, listed)
		}
		change(t, s.Path, `UPDATE session_v2 SET permission = '[{"action":"question","resource":"*","effect":"deny"}]'`)
		if !read(t, s.Ref).Scripted {
			t.Error("a rule against questions does not mark it")
		}
	}
}

func TestAPartOfNoKnownKindIsReportedIfItHasWords(t *testing.T) {
	for part, want := range map[string]int{`"type":"txet","text":"A?"`: 1, `"type":"text","txet":"A?"`: 1, `"type":"step-start"`: 0} {
		if got := v1.Play(t, `{"role":"user","parts":[{`+part+`}]}`).Damage; got.Lines != want {
			t.Errorf("%s gave %+v", part, got)
		}
	}
}

func TestACallNamesItsSession(t *testing.T) {
	home := t.TempDir()
	for n := range 2 {
		v2.Write(t, home, agenttest.Session{ID: v2.ID(n), Script: twoTurns})
	}
	find := sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	if got := find.Caller(agent.Call{Meta: map[string]string{"ai.opencode/sessionID": v2.ID(0)}}); got.Session != v2.ID(0) {
		t.Errorf("got %+v", got)
	}
}

func TestTheNewestCopyOfASessionIsRead(t *testing.T) {
	home := t.TempDir()
	generations := []agenttest.Format{files, v1, v2}
	for i, f := range generations {
		for n := range len(generations) - i {
			f.Write(t, home, agenttest.Session{ID: f.ID(n), Script: "user: " + f.Name})
		}
	}
	want := map[string]string{v1.ID(0): v2.Name, v1.ID(1): v1.Name, v1.ID(2): files.Name}
	refs := agenttest.List(opencode.Agent{}, agenttest.Env(home))
	if len(refs) != len(want) {
		t.Errorf("found %v", refs)
	}
	for _, ref := range refs {
		agenttest.Expect(t, read(t, ref).Events, "user: "+want[ref.ID])
	}
}

func TestOtherDatabases(t *testing.T) {
	home := t.TempDir()
	path := v2.Write(t, home, agenttest.Session{ID: v2.ID(1), Script: twoTurns})
	data, elsewhere := filepath.Dir(path), filepath.Join(home, "my.sqlite")
	for moved, variable := range map[string]string{
		filepath.Join(data, "opencode-beta.db"): "", filepath.Join(data, "work.db"): "work.db", elsewhere: elsewhere,
	} {
		agenttest.Check(t, os.Rename(path, moved))
		if path = moved; len(agenttest.List(opencode.Agent{}, agenttest.Env(home, "OPENCODE_DB", variable))) != 1 {
			t.Errorf("%s was not found", moved)
		}
	}
}

func TestWhatASessionsRowSays(t *testing.T) {
	ref := v1.Play(t, twoTurns).Ref
	change(t, ref.Path, `UPDATE session SET title = 'Ports', permission = '[{"permission":"question","action":"deny"}]',
		revert = json_object('messageID', (SELECT id FROM message ORDER BY id LIMIT 1 OFFSET 2))`)
	s := read(t, ref)
	agenttest.Expect(t, s.Events, "user: A?\nsay: a\nuser: B? (rewound)\nsay: b (rewound)")
	if s.Title != "Ports" || !s.Scripted {
		t.Errorf("got %+v", s.Header)
	}
	change(t, ref.Path, `UPDATE session SET title = 'New session - 2026-03-02T09:00:00.000Z', parent_id = 'ses_0'`)
	if s = read(t, ref); s.Title != "" || !s.Subagent || len(s.Events) > 0 {
		t.Errorf("got %+v", s)
	}
}

func TestOrderGoesByTimeSinceIDsWrap(t *testing.T) {
	ref := v1.Play(t, twoTurns).Ref
	change(t, ref.Path, `UPDATE message SET id = 'z' || id WHERE id LIKE '%0'; UPDATE part SET message_id = 'z' || message_id WHERE message_id LIKE '%0'`)
	agenttest.Expect(t, read(t, ref).Events, twoTurns)
}

func TestADamagedMessageCostsOnlyItself(t *testing.T) {
	for _, bad := range []string{"", "garbage", "[1]", `{"type":"text","text":"cu`} {
		one, other, two, three := v1.Play(t, twoTurns), v1.Play(t, twoTurns), v2.Play(t, twoTurns), files.Play(t, twoTurns)
		change(t, one.Path, `UPDATE message SET data = '`+bad+`' WHERE id LIKE '%1'`)
		change(t, other.Path, `UPDATE part SET data = '`+bad+`' WHERE message_id LIKE '%1'`)
		change(t, two.Path, `UPDATE session_message SET data = '`+bad+`' WHERE id LIKE '%1'`)
		agenttest.WriteFile(t, filepath.Join(three.Path, "../../../message", three.ID, three.Events[1].ID+".json"), bad)
		for i, clean := range []*transcript.Session{one, other, two, three} {
			s := read(t, clean.Ref)
			agenttest.Expect(t, s.Events, "user: A?\nuser: B?\nsay: b")
			if s.Damage.Lines != 1 || s.Damage.First != 2 || s.Events[2].Seq != clean.Events[3].Seq {
				t.Errorf("%q in store %d: got %+v", bad, i, s)
			}
		}
	}
}

func TestADamagedSessionFileLeavesItsMessages(t *testing.T) {
	ref := files.Play(t, twoTurns).Ref
	agenttest.WriteFile(t, ref.Path, "\x00\x00\x00")
	agenttest.Expect(t, read(t, ref).Events, twoTurns)
}
