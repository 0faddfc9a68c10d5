package indexer

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/store"
)

// These tests hold the index to its rule: what it once held stays until it is forgotten.

const aboutMail = "user: Who sends the receipts?\nsay: The mailer sends the receipts, once a minute.\n"

func (h home) content(id string) []byte {
	data, err := os.ReadFile(h.transcript(id))
	agenttest.Check(h, err)
	return data
}

func TestWhatATranscriptLosesStays(t *testing.T) {
	lines := func(data []byte, from, to int) []byte {
		return bytes.Join(bytes.SplitAfter(data, []byte("\n"))[from:to], nil)
	}
	for name, c := range map[string]struct {
		change func([]byte) []byte
		tax    string
	}{
		"emptied":          {func([]byte) []byte { return nil }, "a:3 (gone)"},
		"filled with NULs": {func(data []byte) []byte { return make([]byte, len(data)) }, "a:3 (gone)"},
		"overwritten":      {func([]byte) []byte { return []byte(`{"name":"something else"}` + "\n") }, "a:3 (gone)"},
		"cut to its tail":  {func(data []byte) []byte { return lines(data, 2, 4) }, "a:1"},
		"NULs at its start": {func(data []byte) []byte {
			return append(make([]byte, len(lines(data, 0, 2))-1), append([]byte("\n"), lines(data, 2, 4)...)...)
		}, "a:2"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("a", aboutPort+aboutTax)
			whole := h.content("a")
			h.scan()
			agenttest.WriteFile(t, h.transcript("a"), string(c.change(whole)))
			h.expect("port", "a:1 (gone)")
			h.expect("tax", c.tax)

			agenttest.WriteFile(t, h.transcript("a"), string(whole))
			h.expect("port", "a:1")
			h.expect("tax", "a:3")
			if parts := h.use(Options{}, func(context.Context, *Index) error { return nil }).Sessions(); len(parts) != 1 {
				t.Errorf("once it is back it has %d parts", len(parts))
			}
		})
	}
}

func TestADeletedSessionThatGoesOnKeepsBothParts(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		h := newHome(t)
		h.write("a", aboutPort)
		h.scan()
		agenttest.Check(t, os.Remove(h.transcript("a")))
		if noticed {
			h.scan()
		}
		h.write("a", aboutTax+aboutMail)
		h.expect("port", "a:1 (gone)")
		h.expect("tax", "a:1")
		h.forget("a")
		if h.holds("3000") || h.holds("mailer") {
			t.Error("a part was not forgotten")
		}
	}
}

func TestAnOlderCopyKeepsTheAnswerThatItLacks(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	h.write("a", aboutPort+"user: What is the tax rate?")
	h.expect("port", "a:1")
	h.expect("cart module", "a:3 (gone)")
}

func TestTheFullerCopyIsRead(t *testing.T) {
	for _, folder := range []string{".claude/projects/other", "synced"} {
		h := newHome(t)
		h.finder.Env = agenttest.Env(h.finder.Env.Home, "ARCHIE_PATH", h.finder.Env.InHome("synced"))
		h.write("a", aboutPort+aboutTax)
		stub, later := h.finder.Env.InHome(folder, "a.jsonl"), time.Now().Add(time.Hour)
		agenttest.WriteFile(t, stub, string(claudetest.Transcript("a", "/srv/shop", aboutPort)))
		agenttest.Check(t, os.Chtimes(stub, later, later))
		h.expect("tax", "a:3")

		agenttest.Check(t, os.Remove(h.transcript("a")))
		h.expect("tax", "a:3 (gone)")
		h.expect("port", "a:1")
	}
}

func TestADiskThatComesBackIsLiveAgain(t *testing.T) {
	h := newHome(t)
	home, disk := h.finder.Env.Home, h.finder.Env.InHome("disk")
	agenttest.WriteFile(t, filepath.Join(disk, "a.jsonl"), string(claudetest.Transcript("a", "/srv/shop", aboutPort)))
	h.finder.Env = agenttest.Env(home, "ARCHIE_PATH", disk)
	h.scan()
	h.finder.Env = agenttest.Env(home)
	agenttest.Check(t, os.Rename(disk, disk+"-away"))
	h.expect("port", "a:1 (gone)")
	agenttest.Check(t, os.Rename(disk+"-away", disk))
	h.expect("port", "a:1")
}

func TestAPaddedStubIsNotTheFullerCopy(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	padding := `{"type":"file-history-snapshot","files":"` + strings.Repeat("x", 9000) + `"}`
	agenttest.WriteFile(t, h.finder.Env.InHome(".claude/projects/other/a.jsonl"), string(claudetest.Transcript("a", "/srv/shop", aboutPort+padding)))
	h.expect("tax", "a:3")
}

func TestAnOutdatedIndexLosesNothingEither(t *testing.T) {
	untimed := func(role, text string) string {
		return fmt.Sprintf(`{"type":%q,"message":{"role":%[1]q,"content":%q}}`+"\n", role, text)
	}
	h := newHome(t)
	h.write("a", aboutPort+untimed("user", "What is the tax rate?")+untimed("assistant", "The tax rate is 20%."))
	h.scan()
	h.sql(`UPDATE sessions SET rules = 'older'`)
	h.write("a", aboutPort+untimed("user", "Is sam@example.com on call?")+untimed("assistant", "No, kim@example.com is.")+aboutMail)
	h.expect("tax", "a:3 (gone)")
}

func TestAPromptThatIsWrittenAgainIsNotLost(t *testing.T) {
	const queue = `{"type":"queue-operation","timestamp":"2026-03-02T10:00:00Z","content":"Which database is it?","operation":`
	h, start := newHome(t), "user: Go on.\npre: Let me look.\ntool: t1\n"+queue+`"enqueue"}`+"\n"+queue+`"remove"}`+"\n"
	h.write("a", start)
	h.scan()
	h.write("a", start+"steer: Which database is it?\nsay: The database is SQLite.")
	h.expect("database", "a:6")
}

func TestASecretStaysMaskedAcrossParts(t *testing.T) {
	secret := strings.Repeat("q7z", 5)
	named, bare := "user: DB_PASSWORD="+secret+"\nsay: Noted.\n", "user: Why does "+secret+" fail on login?\nsay: It expired on Monday.\n"

	h := newHome(t)
	h.write("a", named+bare)
	h.scan()
	tail := bytes.Join(bytes.SplitAfter(h.content("a"), []byte("\n"))[2:], nil)
	for _, content := range []string{string(tail), string(tail) + string(claudetest.Transcript("b", "/srv/shop", "user: So "+secret+" is dead."))} {
		agenttest.WriteFile(t, h.transcript("a"), content)
		h.expect("login", "a:1")
		if h.holds(secret) {
			t.Error("the secret is in clear once the message that named it is lost")
		}
	}

	h = newHome(t)
	h.write("a", bare)
	h.scan()
	h.write("a", named)
	h.expect("login", "a:1 (gone)")
	if h.holds(secret) {
		t.Error("the lost part keeps a secret that is named later")
	}
}

func TestWhatOnlyOlderRulesFoundGoes(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	h.sql(`UPDATE sessions SET rules = 'older'; UPDATE messages SET seq = 9, hash = 0, text = 'A zebra?' WHERE seq = 3;
		UPDATE asks SET seq = 9, hash = 0, question = 'A zebra?' WHERE seq = 3`)
	h.expect("zebra", "")
	h.expect("tax", "a:3")
	if h.holds("zebra") {
		t.Error("it is still in the file")
	}
}

func TestAGrownTranscriptWritesOnlyItsNewRows(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	h.sql(`CREATE TRIGGER keep_messages BEFORE DELETE ON messages BEGIN SELECT raise(FAIL, 'a message was rewritten'); END;
		CREATE TRIGGER keep_asks BEFORE DELETE ON asks BEGIN SELECT raise(FAIL, 'an ask was rewritten'); END`)
	h.write("a", aboutPort+aboutTax+aboutMail)
	h.scan()
	h.expect("receipts", "a:5")
}

func TestASecretThatIsNamedLaterLeavesTheFile(t *testing.T) {
	h, secret := newHome(t), strings.Repeat("q7z", 5)
	bare := "user: Does " + secret + " work?\nsay: Yes, it works on the staging server.\n"
	h.write("a", bare)
	h.scan()
	h.write("a", bare+"user: DB_PASSWORD="+secret)
	h.expect("staging", "a:1")
	if h.holds(secret) {
		t.Error("the file still holds it")
	}
}

// damage overwrites the first page of a table or an index.
func (h home) damage(name string) {
	const pageSize = 4096
	db, page := h.database(), 0
	_, _ = db.ExecContext(h.Context(), `PRAGMA writable_schema = ON`)
	agenttest.Check(h, db.QueryRowContext(h.Context(), `SELECT rootpage FROM sqlite_schema WHERE name = ?`, name).Scan(&page))
	agenttest.Check(h, db.Close())
	data := h.bytes()
	copy(data[(page-1)*pageSize:], bytes.Repeat([]byte{0xff}, pageSize))
	agenttest.WriteFile(h, h.path, string(data))
}

// withHistory gives a home an index that has a gone session and a forgotten one.
func withHistory(t *testing.T) home {
	h := newHome(t)
	h.write("gone", aboutPort)
	h.write("forgotten", aboutTax)
	h.forget("forgotten")
	agenttest.Check(t, os.Remove(h.transcript("gone")))
	h.scan()
	return h
}

func TestADamagedSearchTableIsRebuilt(t *testing.T) {
	for _, table := range []string{"search_data", "search_idx", "search_config", "search_docsize", "said_data", "said_config"} {
		h := withHistory(t)
		h.damage(table)
		h.write("new", aboutMail)
		h.expect("port", "gone:1 (gone)")
		h.expect("tax", "")
		if aside := store.SetAside(h.path); len(aside) > 0 {
			t.Errorf("%s: nothing was lost, but %s is left", table, aside)
		}
	}
}

func TestAllThatCanBeReadIsCarriedOver(t *testing.T) {
	for _, table := range []string{"sessions", "messages", "asks_by_session", "unscrubbed", "forgotten"} {
		t.Run(table, func(t *testing.T) {
			h := withHistory(t)
			h.damage(table)
			h.write("new", aboutMail)
			h.expect("port", "gone:1 (gone)")
			h.expect("tax", "")
			if aside := store.SetAside(h.path); len(aside) != 1 {
				t.Errorf("the old file is kept as %q", aside)
			}
		})
	}
}

func TestOneDamagedPageCostsOnlyItsRows(t *testing.T) {
	const sessions, pageSize = 60, 4096
	h := newHome(t)
	for i := range sessions {
		h.write(fmt.Sprint("s", i), fmt.Sprintf("user: Where is parcel%dx?\nsay: It is in the depot. %s", i, strings.Repeat("The van comes daily. ", 20)))
	}
	h.scan()
	agenttest.Check(t, os.RemoveAll(filepath.Dir(h.transcript("s0"))))
	data := h.bytes()
	page := bytes.Index(data, []byte("Where is parcel30x?It is")) / pageSize * pageSize // of its ask
	copy(data[page:], bytes.Repeat([]byte{0xff}, pageSize))
	agenttest.WriteFile(t, h.path, string(data))
	h.search("parcel30x")
	if found, _ := h.search("depot"); strings.Count(found, ":") < sessions*3/4 || strings.Contains(found, "s30:") {
		t.Errorf("what is left is %s", found)
	}
}
