package cursor_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/cursor"
	"archie/internal/sessions"
)

// field is a protobuf field that holds text or other fields.
func field(number uint64, parts ...string) string {
	value := strings.Join(parts, "")
	return string(binary.AppendUvarint(binary.AppendUvarint(nil, number<<3|2), uint64(len(value)))) + value
}

func flag(number uint64) string { return string(binary.AppendUvarint(nil, number<<3)) + "\x01" }

// writeStore writes a chat of the command line's. Each turn is a prompt and then its steps.
func writeStore(t *testing.T, home, id string, turns ...[]string) string {
	path := filepath.Join(home, ".cursor", "chats", "0a1b", id, "store.db")
	db := agenttest.OpenDatabase(t, path)
	agenttest.Exec(t, db, "CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)")
	link := func(blob string) string {
		sum := sha256.Sum256([]byte(blob))
		agenttest.Exec(t, db, "REPLACE INTO blobs VALUES (?, unhex(?))", hex.EncodeToString(sum[:]), hex.EncodeToString([]byte(blob)))
		return string(sum[:])
	}
	root := field(9, "file:///srv/shop")
	for _, turn := range turns {
		links := field(1, link(turn[0]))
		for _, step := range turn[1:] {
			links += field(2, link(step))
		}
		root += field(8, link(field(1, links)))
	}
	meta := `{"agentId":"` + id + `","name":"New Agent","latestRootBlobId":"` + hex.EncodeToString([]byte(link(root))) + `"}`
	agenttest.Exec(t, db, "INSERT INTO meta VALUES ('0', hex(?))", meta)
	agenttest.Check(t, db.Close())
	return path
}

func TestTheCommandLinesStoreIsReadWhereThereIsNoTranscript(t *testing.T) {
	home, id := t.TempDir(), agenttest.CursorTranscript.ID(1)
	reply := func(text string) string { return field(1, field(1, text)) }
	question := field(2, field(1, "q"), field(2, "Which?"), field(3, field(1, "1"), field(2, "S")))
	form := field(2, field(23, field(1, question), field(2, field(1, field(1, field(1, "q"), field(2, "1"))))))
	path := writeStore(t, home, id,
		[]string{field(1, "Why?"), field(3, field(1, "Hm?")), reply("Looking."), field(2, field(1, field(1, field(1, "make"))))},
		[]string{field(1, "And how?") + flag(24), form, reply("So.")},
		[]string{field(1, "Is it done?") + flag(5), reply("It is.")[:5]})
	writeStore(t, home, "an-empty-chat")

	find := sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	if all := find.All(); len(all) != 1 {
		t.Errorf("found %+v", all)
	}
	for _, name := range []string{id, path, ""} {
		found, err := find.Resolve(sessions.Selector{Session: name, Paths: true})
		agenttest.Check(t, err)
		s := agenttest.Read(t, find.Agent(found.Agent), found.Ref)
		agenttest.Expect(t, s.Events, "user: Why?\npre: Looking.\ntool (run make)\nsteer: And how?\nform: Which?\nchoice: S\nsay: So.\nnotify")
		if s.Dir != "/srv/shop" || s.Title != "" || s.Events[1].Seq != 3 || s.Damage.First != 9 || find.Resume(s.Header) != "cursor-agent --resume "+id {
			t.Errorf("%q gave %+v with damage %+v", name, s.Header, s.Damage)
		}
	}

	change(t, path, "DELETE FROM blobs")
	if faults := find.UnreadableDatabases(); len(faults) != 1 {
		t.Errorf("a store with no root gave %v", faults)
	}
	written := agenttest.CursorTranscript.Write(t, home, agenttest.Session{ID: id, Dir: "/srv/shop", Script: twoTurns})
	if refs := agenttest.List(cursor.Agent{}, agenttest.Env(home)); len(refs) != 1 || refs[0].Path != written {
		t.Errorf("found %+v", refs)
	}
}
