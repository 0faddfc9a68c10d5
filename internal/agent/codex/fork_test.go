package codex_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
)

func TestAForksCopiesAreItsParents(t *testing.T) {
	fork := agenttest.Codex.ID(5)
	context := func(n int) string {
		return `{"type":"turn_context","payload":{"turn_id":"` + agenttest.Codex.ID(n) + `"}}` + "\n"
	}
	turn := func(n int, prompt, reply string) string {
		return context(n) + message("user_message", prompt) + message("agent_message", reply)
	}
	namedLate := func(n int, prompt, reply string) string {
		return message("user_message", prompt) + context(n) + message("agent_message", reply)
	}
	const own = "user: C?\nsay: c"
	for _, c := range []struct{ name, script, want string }{
		{"copies and a turn", turn(2, "A?", "a") + turn(3, "B?", "b") + turn(6, "C?", "c"), own},
		{"turns that are named after their prompts", namedLate(2, "A?", "a") + namedLate(6, "C?", "c"), own},
		{"a copy with no reply", context(2) + message("user_message", "A?") + turn(6, "C?", "c"), own},
		{"only copies", turn(2, "A?", "a"), ""},
		{"no copies", turn(6, "C?", "c"), own},
	} {
		t.Run(c.name, func(t *testing.T) {
			home := t.TempDir()
			parent := rollout(t, home, "archived_sessions", thread, 0, twoTurns)
			records := agenttest.Codex.Records(t, agenttest.Session{ID: fork, Script: c.script})
			records[0] = strings.Replace(records[0], `"cwd"`, `"forked_from_id":"`+thread+`","cwd"`, 1)
			agenttest.WriteFile(t, filepath.Join(home, ".codex", live, "rollout-2026-03-02T09-00-00-"+fork+".jsonl"), strings.Join(records, "\n"))
			agenttest.Expect(t, load(t, home, fork).Events, c.want)

			agenttest.Check(t, os.Remove(parent))
			if got := agenttest.Outline(load(t, home, fork).Events); strings.Contains(got, "A?") != strings.Contains(c.script, "A?") {
				t.Errorf("without its parent it has\n%s", got)
			}
		})
	}
}
