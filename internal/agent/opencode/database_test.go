package opencode_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/disk"
	"archie/internal/agent/opencode"
	"archie/internal/transcript"
)

// addPrompt appends a prompt to the one session of a version 2 database.
const addPrompt = `INSERT INTO session_message
	SELECT 'new' || count(*), session_id, 'user', max(seq) + 1, max(time_updated) + 1, '{"text":"C?"}' FROM session_message;`

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	agenttest.Check(t, err)
	return content
}

// filesBeside gives the name, time and size of all in a file's folder.
func filesBeside(path string) string {
	return fmt.Sprint(disk.Files(filepath.Dir(path), 0, func(string) bool { return true }))
}

func TestOnlyWhatIsCommittedIsReadAndNoFileChanges(t *testing.T) {
	ref := v2.Play(t, "user: A?").Ref
	expect := func(ref transcript.Ref) {
		t.Helper()
		before := filesBeside(ref.Path)
		agenttest.Expect(t, read(t, ref).Events, "user: A?\nuser: C?")
		if after := filesBeside(ref.Path); after != before {
			t.Errorf("%s\nbecame\n%s", before, after)
		}
	}
	writer := agenttest.OpenDatabase(t, ref.Path)
	agenttest.Exec(t, writer, addPrompt+"BEGIN IMMEDIATE;"+addPrompt)
	expect(ref)

	copied := transcript.Ref{ID: ref.ID, Path: filepath.Join(t.TempDir(), "copy.db")}
	for _, suffix := range []string{"", "-wal"} {
		agenttest.WriteFile(t, copied.Path+suffix, string(contentOf(t, ref.Path+suffix)))
	}
	expect(copied)
	agenttest.WriteFile(t, copied.Path+"-shm", "") // as a crash can leave it
	expect(copied)

	agenttest.Exec(t, writer, "ROLLBACK")
	agenttest.Check(t, writer.Close())
	expect(ref)
}

func TestReadingBesideAWriterSeesWholeTransactions(t *testing.T) {
	ref := v2.Play(t, "user: A?").Ref
	writer := agenttest.OpenDatabase(t, ref.Path)
	agenttest.Exec(t, writer, "PRAGMA wal_autocheckpoint = 5; PRAGMA busy_timeout = 5000;"+addPrompt)
	const rounds = 200
	var writing sync.WaitGroup
	var failure error
	writing.Go(func() {
		for range rounds {
			_, err := writer.Exec("BEGIN;" + addPrompt + addPrompt + "COMMIT")
			failure = errors.Join(failure, err)
		}
	})
	for seen, tries := 0, 0; seen < 2+2*rounds && tries < 1000; tries++ {
		s := read(t, ref)
		if len(s.Events) < seen || len(s.Events)%2 != 0 || s.Damage.Lines > 0 {
			t.Errorf("%d events after %d, and damage %+v", len(s.Events), seen, s.Damage)
		}
		seen = len(s.Events)
	}
	writing.Wait()
	agenttest.Check(t, errors.Join(failure, writer.Close()))
}

// The credential tables' pages are overwritten, so that any query of them fails.
func TestCredentialTablesAreNeverRead(t *testing.T) {
	home := t.TempDir()
	v1.Write(t, home, agenttest.Session{ID: v1.ID(1), Script: twoTurns})
	path := v2.Write(t, home, agenttest.Session{ID: v2.ID(2), Script: twoTurns})
	const pageSize = 4096
	tables := []string{"account", "control_account", "credential", "session_share"}
	intact := len(contentOf(t, path))
	for _, table := range tables {
		change(t, path, "CREATE TABLE "+table+" (secret)")
	}
	agenttest.WriteFile(t, path, string(contentOf(t, path)[:intact])+strings.Repeat("\xff", len(tables)*pageSize))
	db := agenttest.OpenDatabase(t, path)
	for _, table := range tables {
		if err := db.QueryRow("SELECT secret FROM " + table).Scan(new(string)); errors.Is(err, sql.ErrNoRows) {
			t.Errorf("%s can still be read", table)
		}
	}
	agenttest.Check(t, db.Close())

	headers, err := opencode.Agent{}.Sessions(path)
	if len(headers) != 2 || err != nil {
		t.Fatalf("found %v, %v", headers, err)
	}
	for _, header := range headers {
		agenttest.Expect(t, read(t, header.Ref).Events, twoTurns)
	}
}

func TestADatabaseThatCannotBeUsedIsAnError(t *testing.T) {
	ref := v1.Play(t, twoTurns).Ref
	whole := contentOf(t, ref.Path)
	expect := func(want string) {
		t.Helper()
		if _, err := (opencode.Agent{}).Read(agent.Source{Ref: ref}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	change(t, ref.Path, "DELETE FROM session")
	expect("no longer in it")
	change(t, ref.Path, "DROP TABLE session")
	expect("without OpenCode's tables")
	agenttest.WriteFile(t, ref.Path, string(whole[:len(whole)/2]))
	expect("malformed")
	agenttest.WriteFile(t, ref.Path, string(whole[:100])+strings.Repeat("\x00", len(whole)-100))
	expect("malformed")
}

func TestOneOddSessionHidesNoOther(t *testing.T) {
	path := v2.Play(t, twoTurns).Path
	change(t, path, "INSERT INTO session_v2 (id, revert, permission) VALUES ('ses_odd', '{', 7)")
	if headers, err := (opencode.Agent{}).Sessions(path); len(headers) != 2 {
		t.Errorf("found %v, %v", headers, err)
	}
}

func TestAWriteWithAJournalIsNotReadHalfDone(t *testing.T) {
	ref := v2.Play(t, "user: A?").Ref
	writer := agenttest.OpenDatabase(t, ref.Path)
	agenttest.Exec(t, writer, "PRAGMA journal_mode = DELETE; BEGIN;"+addPrompt)
	agenttest.Expect(t, read(t, ref).Events, "user: A?")

	// With so small a cache, the write reaches the file itself. A copy of both files is what a crash leaves.
	agenttest.Exec(t, writer, "PRAGMA cache_size = 1; CREATE TABLE filler AS SELECT zeroblob(1 << 20);")
	crashed := transcript.Ref{ID: ref.ID, Path: filepath.Join(t.TempDir(), "copy.db")}
	for _, suffix := range []string{"", "-journal"} {
		agenttest.WriteFile(t, crashed.Path+suffix, string(contentOf(t, ref.Path+suffix)))
	}
	agenttest.Exec(t, writer, "ROLLBACK")
	agenttest.Check(t, writer.Close())
	before := filesBeside(crashed.Path)
	if _, err := (opencode.Agent{}).Read(agent.Source{Ref: crashed}); err == nil || !strings.Contains(err.Error(), "busy") {
		t.Errorf("got %v", err)
	}
	if after := filesBeside(crashed.Path); after != before {
		t.Errorf("%s\nbecame\n%s", before, after)
	}
}
