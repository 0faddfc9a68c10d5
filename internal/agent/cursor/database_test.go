package cursor_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/cursor"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

var headers, chunks = agenttest.CursorHeaders, agenttest.CursorChunks

const twoTurns = "user: A?\nsay: a.\nuser: B?\nsay: b."

func change(t testing.TB, path, statements string, values ...string) {
	t.Helper()
	db := agenttest.OpenDatabase(t, path)
	agenttest.Exec(t, db, statements, values...)
	agenttest.Check(t, db.Close())
}

// setInChat is a statement that sets members of every chat.
func setInChat(members string) string {
	return `UPDATE cursorDiskKV SET value = json_set(value, ` + members + `) WHERE key LIKE 'composerData:%';`
}

func TestMessages(t *testing.T) {
	form := func(result string) string {
		return `{"type":2,"toolFormerData":{"name":"ask_question","params":{"questions":[{"id":"q","prompt":"Which?",` +
			`"options":[{"id":"1","label":"S"},{"id":"2","label":"M"}]}]},"result":` + result + `}}`
	}
	for _, c := range []struct{ name, script, want string }{
		{"simulated", `{"type":1,"text":"Done?","isSimulatedMsg":true}`, "notify"},
		{"a plan being run", `{"type":1,"text":"Implement the plan as specified, it is attached. Ok?","isSimulatedMsg":true}`, "user"},
		{"picks", form(`{"answers":[{"questionId":"q","selectedOptionIds":["1","2"]}]}`), "form: Which?\nchoice: S, M"},
		{"a form that waits", form("null"), "form: Which?"},
		{"an error", `{"type":2,"errorDetails":{"message":"Again?"}}`, "fail"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, headers.Play(t, c.script).Events, c.want) })
	}
}

func TestRows(t *testing.T) {
	const all = "user: A?\nsay: a.\nuser: B?\nsay: b."
	for _, c := range []struct {
		name, change, want string
		format             agenttest.Format
		damaged            int // the first such seq
	}{
		{"a row that no header names", `INSERT INTO cursorDiskKV SELECT key || 'x', value FROM cursorDiskKV WHERE key LIKE '%:b1'`, all, headers, 0},
		{"values as blobs", `UPDATE cursorDiskKV SET value = CAST(value AS BLOB)`, all, chunks, 0},
		{"a missing row", `DELETE FROM cursorDiskKV WHERE key LIKE '%:b2'`, "user: A?\nuser: B?\nsay: b.", headers, 0},
		{"a NULL", `UPDATE cursorDiskKV SET value = NULL WHERE key LIKE '%:b2'`, "user: A?\nuser: B?\nsay: b.", headers, 0},
		{"a damaged row", `UPDATE cursorDiskKV SET value = substr(value, 1, 25) WHERE key LIKE '%:b2'`, "user: A?\nuser: B?\nsay: b.", headers, 2},
		{"a damaged chat", `UPDATE cursorDiskKV SET value = substr(value, 1, instr(value, 'b3')) WHERE key LIKE 'composerData:%'`, "user: A?\nsay: a.", headers, 3},
		{"a missing chunk", `DELETE FROM cursorDiskKV WHERE key LIKE '%:000000'`, "user: B?\nsay: b.", chunks, 1},
		{"a chunk left over", setInChat(`'$.headerLog.count', 2, '$.headerLog.chunkCount', 1`), "user: A?\nsay: a.", chunks, 0},
		{"a count beyond belief", setInChat(`'$.headerLog.chunkCount', 1 << 50`), all, chunks, 5},
		{"aborted", setInChat(`'$.status', 'aborted'`) + `UPDATE cursorDiskKV SET value = json_remove(value, '$.turnDurationMs')`,
			"user: A?\nsay: a.\nuser: B?\npartial: b.\nstop", headers, 0},
		{"a side chat", setInChat(`'$.subagentInfo', json('{"parentComposerId":"p","subagentTypeName":"side-chat"}'), '$.createdAt', '2026-03-02T09:02:30Z'`),
			"user: B?\nsay: b.", headers, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := c.format.Play(t, twoTurns).Path
			change(t, path, c.change)
			listed, err := cursor.Agent{}.Sessions(path)
			if err != nil || len(listed) != 1 {
				t.Fatalf("found %v, %v", listed, err)
			}
			s := agenttest.Read(t, cursor.Agent{}, listed[0].Ref)
			agenttest.Expect(t, s.Events, c.want)
			if s.Damage.First != c.damaged {
				t.Errorf("damage %+v", s.Damage)
			}
		})
	}
}

func TestOnlyAPersonsChatsWithMessagesAreListed(t *testing.T) {
	for _, f := range []agenttest.Format{headers, chunks} {
		home := t.TempDir()
		path := f.Write(t, home, agenttest.Session{ID: "a-subagent", Script: twoTurns})
		const parent = `'$.subagentInfo', json('{"parentComposerId":"p"}')`
		change(t, path, setInChat(parent)+agenttest.CursorSummaries+`UPDATE composerHeaders SET isSubagent = 1;
			INSERT INTO cursorDiskKV VALUES ('composerData:draft', NULL), ('composerData:odd', 7)`)
		f.Write(t, home, agenttest.Session{ID: "an-empty-chat"})
		f.Write(t, home, agenttest.Session{ID: "a-used-chat", Script: twoTurns})
		if refs := agenttest.List(cursor.Agent{}, agenttest.Env(home)); len(refs) != 1 || refs[0].ID != "a-used-chat" {
			t.Errorf("%s: found %+v", f.Name, refs)
		}
	}
}

func TestAChangeShowsInItsOwnChatAlone(t *testing.T) {
	for _, f := range []agenttest.Format{agenttest.CursorInline, headers, chunks} {
		home := t.TempDir()
		f.Write(t, home, agenttest.Session{ID: f.ID(1), Script: twoTurns})
		f.Write(t, home, agenttest.Session{ID: f.ID(2), Script: "user: A?"})
		before := agenttest.List(cursor.Agent{}, agenttest.Env(home))
		f.Write(t, home, agenttest.Session{ID: f.ID(2), Script: "user: B?"})
		after := agenttest.List(cursor.Agent{}, agenttest.Env(home))
		if before[0] != after[0] || before[1] == after[1] {
			t.Errorf("%s: %+v became %+v", f.Name, before, after)
		}
	}
}

func TestAChatsTimeFollowsItsReply(t *testing.T) {
	for _, f := range []agenttest.Format{headers, chunks} {
		path := f.Play(t, twoTurns).Path
		change(t, path, setInChat(`'$.lastUpdatedAt', 1800000000000, '$.conversationCheckpointLastUpdatedAt', 1800000009000`)+
			agenttest.CursorSummaries+`UPDATE composerHeaders SET lastUpdatedAt = 1800000000000, checkpointAt = 1800000009000`)
		if listed, err := (cursor.Agent{}).Sessions(path); err != nil || !listed[0].Modified.Equal(time.UnixMilli(1800000009000)) {
			t.Errorf("%s: got %+v, %v", f.Name, listed, err)
		}
	}
}

func TestTheDatabaseIsPreferredWhereItHasMessages(t *testing.T) {
	home := t.TempDir()
	database := headers.Write(t, home, agenttest.Session{ID: "in-both-stores", Script: twoTurns})
	headers.Write(t, home, agenttest.Session{ID: "empty-in-database"})
	agenttest.CursorTranscript.Write(t, home, agenttest.Session{ID: "in-both-stores", Dir: "/srv/shop", Script: twoTurns})
	file := agenttest.CursorTranscript.Write(t, home, agenttest.Session{ID: "empty-in-database", Dir: "/srv/shop", Script: twoTurns})
	finder := sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	if all := finder.All(); len(all) != 2 || all[0].Path != file || all[1].Path != database {
		t.Errorf("found %+v", all)
	}
}

func TestAnOlderChatHasItsWindowsFolder(t *testing.T) {
	s := headers.Play(t, twoTurns)
	change(t, s.Path, `UPDATE cursorDiskKV SET value = json_remove(value, '$.workspaceIdentifier')`)
	window := filepath.Join(s.Path, "..", "..", "workspaceStorage", "0a1b")
	agenttest.WriteFile(t, filepath.Join(window, "workspace.json"), `{"folder":"file:///srv/old%20shop"}`)
	change(t, filepath.Join(window, "state.vscdb"), agenttest.CursorTables+`INSERT INTO ItemTable VALUES ('composer.composerData', ?)`,
		`{"allComposers":[{"composerId":"`+s.ID+`"}]}`)
	header, err := cursor.Agent{}.Peek(agent.Source{Ref: s.Ref})
	if dir := agenttest.Read(t, cursor.Agent{}, s.Ref).Dir; err != nil || dir != "/srv/old shop" || header.Dir != dir {
		t.Errorf("got %q and %q, %v", dir, header.Dir, err)
	}
}

// The pages of ItemTable and its index are overwritten, so that any query of it fails.
func TestTheTokensAreNeverRead(t *testing.T) {
	s := chunks.Play(t, twoTurns)
	content, err := os.ReadFile(s.Path)
	agenttest.Check(t, err)
	const pageSize = 4096
	copy(content[pageSize:], strings.Repeat("\xff", 2*pageSize))
	agenttest.WriteFile(t, s.Path, string(content))
	db := agenttest.OpenDatabase(t, s.Path)
	if err := db.QueryRow("SELECT value FROM ItemTable").Scan(new(string)); errors.Is(err, sql.ErrNoRows) {
		t.Error("ItemTable can still be read")
	}
	agenttest.Check(t, db.Close())

	listed, err := cursor.Agent{}.Sessions(s.Path)
	if err != nil || len(listed) != 1 {
		t.Fatalf("found %v, %v", listed, err)
	}
	agenttest.Expect(t, agenttest.Read(t, cursor.Agent{}, s.Ref).Events, twoTurns)
}

func TestOnlyWhatCursorHasCommittedIsRead(t *testing.T) {
	ref := headers.Play(t, twoTurns).Ref
	writer := agenttest.OpenDatabase(t, ref.Path)
	agenttest.Exec(t, writer, `UPDATE cursorDiskKV SET value = replace(value, 'A?', 'C?'); BEGIN IMMEDIATE; DELETE FROM cursorDiskKV`)
	agenttest.Expect(t, agenttest.Read(t, cursor.Agent{}, ref).Events, strings.Replace(twoTurns, "A?", "C?", 1))
	agenttest.Check(t, writer.Close())
}

func TestADatabaseThatCannotBeUsedIsAnError(t *testing.T) {
	ref := headers.Play(t, twoTurns).Ref
	expect := func(ref transcript.Ref, want string) {
		t.Helper()
		if _, err := (cursor.Agent{}).Read(agent.Source{Ref: ref}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	whole, err := os.ReadFile(ref.Path)
	agenttest.Check(t, err)
	expect(transcript.Ref{ID: "other", Path: ref.Path}, "no longer in it")
	change(t, ref.Path, "DROP TABLE cursorDiskKV")
	expect(ref, "without Cursor's tables")
	agenttest.WriteFile(t, ref.Path, string(whole[:len(whole)/2]))
	expect(ref, "malformed")
}

func TestAChatOfPlaceholdersIsNoSession(t *testing.T) {
	const blank = `{"type":1,"text":""}` + "\n" + `{"type":2,"text":" "}` + "\n"
	for _, f := range []agenttest.Format{agenttest.CursorInline, headers, chunks} {
		home := t.TempDir()
		f.Write(t, home, agenttest.Session{ID: "all-blank", Script: blank})
		f.Write(t, home, agenttest.Session{ID: "long-and-blank", Script: strings.Repeat(blank, 5)})
		f.Write(t, home, agenttest.Session{ID: "a-used-chat", Script: blank + "say: A cat."})
		if refs := agenttest.List(cursor.Agent{}, agenttest.Env(home)); len(refs) != 1 || refs[0].ID != "a-used-chat" {
			t.Errorf("%s: found %+v", f.Name, refs)
		}
	}
}

func TestAChatsBranchAndItsWaitForAnApproval(t *testing.T) {
	s := chunks.Play(t, "user: Go.\nrun: make")
	change(t, s.Path, setInChat(`'$.createdOnBranch', 'main', '$.activeBranch.branchName', 'dev'`)+
		`UPDATE composerHeaders SET value = '{"hasBlockingPendingActions":true}'`)
	s = agenttest.Read(t, cursor.Agent{}, s.Ref)
	agenttest.Expect(t, s.Events, "user: Go.\ntool (run make) (pending)")
	if s.Branch != "dev" {
		t.Errorf("its branch is %q", s.Branch)
	}
}
