package index

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

const pageSize = 4096

// overwrite fills some of the index's file with one byte.
func (h home) overwrite(start, length int, with byte) {
	data := h.read(h.path)
	copy(data[start:], bytes.Repeat([]byte{with}, length))
	h.check(os.WriteFile(h.path, data, 0o600))
}

// damage overwrites the first page of a table or an index.
func (h home) damage(name string) {
	db, page := h.database(), 0
	_, _ = db.ExecContext(h.Context(), `PRAGMA writable_schema = ON`) // which only matters once it is damaged
	h.check(db.QueryRowContext(h.Context(), `SELECT rootpage FROM sqlite_schema WHERE name = ?`, name).Scan(&page))
	h.check(db.Close())
	h.overwrite((page-1)*pageSize, pageSize, 0xff)
}

// withHistory has what no transcript can give back: a session that is gone, one that
// is forgotten, a repository that is excluded, and an ask that is dismissed.
func withHistory(t *testing.T) home {
	h := newHome(t)
	h.write("gone", aboutPort)
	h.write("forgotten", aboutQuokka)
	h.write("dismissed", "user: Build it.\nsay: Shall I deploy the shop now?")
	h.put("excluded", claudetest.Transcript("excluded", "/srv/blog", aboutTax))
	h.forget(Forgetting{Repo: h.finder.Env.RepoOf("/srv/blog")}, "excluded")
	h.forget(Forgetting{}, "forgotten")
	r := h.load("dismissed")
	var chosen Dismissal
	chosen.AddAsks(r, []string{r.Asks[0].ID})
	h.use(Write, func(x *Index) error { return x.Dismiss(chosen, false) })
	h.remove("gone")
	h.scan()
	return h
}

func (h home) expectDecisionsHold() {
	h.Helper()
	h.put("later", claudetest.Transcript("later", "/srv/blog", aboutTax))
	h.expect("quokka", "")
	h.expect("tax", "")
	if ask := h.stored("dismissed").Asks[0]; ask.Open || !ask.Dismissed {
		h.Errorf("the dismissed ask is %+v", ask.State)
	}
}

func TestAFileThatCannotBeReadIsMovedAside(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("junk"), pageSize) },
		"cut short":      func(data []byte) []byte { return data[:2*pageSize] },
		"overwritten": func(data []byte) []byte {
			return append(data[:pageSize], bytes.Repeat([]byte{0xff}, len(data)-pageSize)...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withHistory(t)
			damaged := damage(h.read(h.path))
			h.check(os.WriteFile(h.path, damaged, 0o600))
			got, warnings := h.search("deploy")
			aside, _ := filepath.Glob(h.path + asideInfix + "*[0-9]")
			if got != "dismissed:2" || len(aside) != 1 || !strings.Contains(warnings, aside[0]) {
				t.Fatalf("found %q, moved to %q, warnings %q", got, aside, warnings)
			}
			if !bytes.Equal(h.read(aside[0]), damaged) {
				t.Error("the file was changed before it was moved")
			}
			h.expectDecisionsHold()
		})
	}
}

func TestADeletedIndexKeepsTheDecisions(t *testing.T) {
	h := withHistory(t)
	h.check(os.Remove(h.path))
	h.expectDecisionsHold()
}

func TestDamageToWhatIsDerivedLosesNothing(t *testing.T) {
	for _, part := range []string{"header", "search_data", "search_idx", "search_config", "search_docsize", "turns", "scrubs"} {
		t.Run(part, func(t *testing.T) {
			h := withHistory(t)
			if part == "header" {
				h.overwrite(0, 100, 0)
			} else {
				h.damage(part)
			}
			h.write("new", aboutMail)
			h.expect("port", "gone:1 (gone)")
			h.expectDecisionsHold()
			if aside := SetAside(h.finder.Env); len(aside) > 0 {
				t.Errorf("nothing was lost, but %s is left", aside)
			}
		})
	}
}

func TestAllThatCanBeReadIsCarriedOver(t *testing.T) {
	for _, table := range []string{"sessions", "messages", "asks_by_origin"} {
		t.Run(table, func(t *testing.T) {
			h := withHistory(t)
			h.damage(table)
			h.write("new", aboutMail)
			h.expect("port", "gone:1 (gone)")
			h.expectDecisionsHold()
			if aside := SetAside(h.finder.Env); len(aside) != 1 {
				t.Errorf("the old file is kept as %q", aside)
			}
		})
	}
}

func TestOneDamagedPageCostsOnlyItsRows(t *testing.T) {
	const sessions = 100
	h := newHome(t)
	for i := range sessions {
		h.write(fmt.Sprint("s", i), fmt.Sprintf("user: Where is parcel%dx?\nsay: It is in the depot. %s", i, strings.Repeat("The van comes daily. ", 20)))
	}
	h.scan()
	h.check(os.RemoveAll(filepath.Dir(h.transcript("s0"))))
	h.sql(`VACUUM`)
	ask := bytes.Index(h.read(h.path), []byte("Where is parcel30x?It is"))
	h.overwrite(ask/pageSize*pageSize, pageSize, 0xff)
	if found, _ := h.search("depot"); strings.Count(found, ":") < sessions*4/5 || strings.Contains(found, "s30:") {
		t.Errorf("what is left is %s", found)
	}
	if said := h.stored("s30").Said; len(said) != 2 {
		t.Errorf("beside the lost ask there is %+v", said)
	}
}

func TestAFileThatAnotherArchieHasReplacedIsNotMovedAside(t *testing.T) {
	h := newHome(t)
	agenttest.WriteFile(t, h.path, strings.Repeat("junk", pageSize))
	slower := &Index{finder: h.finder, path: h.path}
	if err := slower.openFile(); !corrupt(err) {
		t.Fatalf("got %v", err)
	}
	h.write("a", aboutPort)
	h.scan()
	h.check(slower.salvage(slower.file))
	if h.scan().Read > 0 {
		t.Error("the sound file was replaced")
	}
}

func TestSetAsideNamesNoFileOfThePersons(t *testing.T) {
	h := newHome(t)
	folder := filepath.Dir(h.path)
	agenttest.WriteFile(t, filepath.Join(folder, "notes"+asideInfix+"1"), "")
	agenttest.WriteFile(t, h.path+asideInfix+"1", "")
	if got := SetAside(h.finder.Env); !slices.Equal(got, []string{h.path + asideInfix + "1"}) {
		t.Errorf("beside the index, it finds %q", got)
	}
	t.Chdir(folder)
	if got := SetAside(agenttest.Env("")); got != nil {
		t.Errorf("with no home, it finds %q in the working folder", got)
	}
}
