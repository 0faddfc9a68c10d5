package opencode_test

import (
	"os"
	"path/filepath"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/opencode"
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
	const refused = "The user rejected permission to use this specific tool call with the following feedback: Why that file?"
	for _, c := range []struct{ name, script, want string }{
		{"the quotes of opencode run", `user: "Is \"it\" so?"`, `user: Is "it" so?`},
		{"a person's own quotes", `user: "a" or "b"`, `user: "a" or "b"`},
		{"a shell command", `{"role":"user","time":{"created":$MS},"parts":[{"type":"text","synthetic":true,"text":"ls ?"}]}`, ""},
		{"a plugin's reminder", "user: <system-reminder>Done?</system-reminder>", "notify"},
		{"a plugin's mode", `{"role":"user","time":{"created":$MS},"parts":[{"type":"text","text":"[deep-mode]\nSure?\n\n---\n\nWhy?"}]}`, "user: Why?"},
		{"a prompt that waited", "user: A?\nsay: a\nsteer: B?", "user: A?\nsay: a\nuser: B? (queued)"},
		{"feedback on a refusal", step + `"parts":[{"type":"tool","tool":"edit","state":{"error":"` + refused + `"}}]}`, "tool\nsteer: Why that file?"},
		{"an error", step + `"error":{"name":"APIError"},"parts":[{"type":"text","text":"It is"}]}`, "partial: It is\nfail"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, v1.Play(t, c.script).Events, c.want) })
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
