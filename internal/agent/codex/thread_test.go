package codex_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/codex"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

const (
	live     = "sessions/2026/03/02"
	twoTurns = "user: A?\nsay: a\nuser: B?\nsay: b"
	secondAt = 7 // the ordinal at which the second turn starts
)

var thread, second, third = agenttest.Codex.ID(1), agenttest.Codex.ID(2), agenttest.Codex.ID(3)

// rollout writes the file whose name ends in ids. It takes over base ordinals from the thread.
func rollout(t *testing.T, home, folder, ids string, base int, script string) string {
	own, _, _ := strings.Cut(ids, "_")
	records := agenttest.Codex.Records(t, agenttest.Session{ID: own, Dir: "/srv/shop", Script: script})
	if base > 0 {
		history := fmt.Sprintf(`"history_base":{"thread_id":%q,"end_ordinal_exclusive":%d},"cwd"`, thread, base)
		records[0] = strings.Replace(records[0], `"cwd"`, history, 1)
	}
	path := filepath.Join(home, ".codex", folder, "rollout-2026-03-02T09-00-00-"+ids+".jsonl")
	agenttest.WriteFile(t, path, strings.Join(records, "\n")+"\n")
	return path
}

func load(t *testing.T, home, name string) *transcript.Session {
	t.Helper()
	find := sessions.Finder{Env: agenttest.Env(home, "CODEX_THREAD_ID", thread), Agents: sessions.Agents()}
	found, err := find.Resolve(sessions.Selector{Session: name, Paths: true})
	agenttest.Check(t, err)
	return agenttest.Read(t, codex.Agent{}, found.Ref)
}

func TestEachFileOfARewoundThreadIsASession(t *testing.T) {
	home := t.TempDir()
	first := rollout(t, home, live, thread, 0, twoTurns)
	before := load(t, home, thread)
	rollout(t, home, "sessions/2026/03/03", thread+"_"+second, secondAt, "user: C?")
	newest := rollout(t, home, "archived_sessions", thread+"_"+third, secondAt+100, "user: D?")
	for _, c := range []struct {
		names    []string
		id, want string
	}{
		{[]string{"first_", first}, "first_" + thread, "user: A?\nsay: a\nuser: B? (rewound)\nsay: b (rewound)"},
		{[]string{second}, second, "user: C?"},
		{[]string{third, thread, thread[:8], newest, ""}, third, "user: D?"},
	} {
		for _, name := range c.names {
			s := load(t, home, name)
			agenttest.Expect(t, s.Events, c.want)
			if resume := (codex.Agent{}).Resume(s.Header); s.ID != c.id || resume[2] != thread {
				t.Errorf("%q is %s, and is resumed by %q", name, s.ID, resume)
			}
		}
	}
	if after := load(t, home, "first_"); after.Former != thread || after.Revision == before.Revision {
		t.Errorf("nothing in %+v shows that it was rewound", after.Ref)
	}
}

func TestGoingBackToTheStartRewindsAll(t *testing.T) {
	home := t.TempDir()
	first := rollout(t, home, live, thread, 0, "user: A?")
	rollout(t, home, live, thread+"_"+second, 0, "user: B?")
	agenttest.Expect(t, load(t, home, first).Events, "user: A? (rewound)")
}

func TestAForkLeavesItsSourceAlone(t *testing.T) {
	home := t.TempDir()
	rollout(t, home, live, thread, 0, twoTurns)
	rollout(t, home, live, second, secondAt, "user: C?")
	agenttest.Expect(t, load(t, home, thread).Events, twoTurns)
	agenttest.Expect(t, load(t, home, second).Events, "user: C?")
}

func TestAPackedFileIsReadUnlessThePlainOneIsThere(t *testing.T) {
	home := t.TempDir()
	path := rollout(t, home, "archived_sessions", thread, 0, "user: A?")
	plain, err := os.ReadFile(path)
	agenttest.Check(t, err)
	agenttest.WriteFile(t, path+".zst", string(zstd.EncodeTo(nil, plain)))
	rollout(t, home, "archived_sessions", thread, 0, twoTurns)
	agenttest.Expect(t, load(t, home, thread).Events, twoTurns)
	agenttest.Check(t, os.Remove(path))
	agenttest.Expect(t, load(t, home, thread).Events, "user: A?")
}
