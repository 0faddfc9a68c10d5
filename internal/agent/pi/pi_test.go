package pi_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/pi"
)

// message is an entry in the tree. A parent of "" is the root.
func message(id, parent, role, text string) string {
	link := "null"
	if parent != "" {
		link = `"` + parent + `"`
	}
	return fmt.Sprintf(`{"type":"message","id":%q,"parentId":%s,"message":{"role":%q,"content":%q}}`+"\n", id, link, role, text)
}

func TestEvents(t *testing.T) {
	asked := message("a", "", "user", "A?")
	for _, c := range []struct{ name, script, want string }{
		{"an answer after another branch",
			asked + message("b", "a", "user", "B?") + message("b1", "b", "assistant", "b") + message("a1", "a", "assistant", "a"),
			"user: A?\nsay: a\nuser: B? (rewound)\nsay: b (rewound)"},
		{"an answer given again", asked + message("a1", "a", "assistant", "old") + message("a2", "a", "assistant", "new"),
			"user: A?\nsay: old (rewound)\nsay: new"},
		{"a second root", asked + message("b", "", "user", "B?"), "user: A? (rewound)\nuser: B?"},
		{"a branch below a summary", asked + message("b", "a", "user", "B?") +
			`{"type":"branch_summary","id":"s","parentId":"a","summary":"Was it B?"}` + "\n" + message("c", "s", "user", "C?"),
			"user: A?\nuser: B? (rewound)\nuser: C?"},
		{"an entry written twice", asked + asked, "user: A?"},
		{"parents in a circle", message("a", "b", "user", "A?") + message("b", "a", "assistant", "a"), "user: A?\nsay: a"},
		{"version 1", `{"type":"message","message":{"role":"user","content":"A?"}}
			{"type":"message","message":{"role":"hookMessage","content":"Sure?"}}
			{"type":"message","message":{"role":"assistant","content":"a"}}`, "user: A?\nsay: a"},
		{"a skill", `user: <skill name="review" location="/s">Is it good?</skill> Why?`, "user: Why?"},
		{"an extension's reminder", "user: <system-reminder>Done?</system-reminder>", "notify"},
		{"oh-my-pi's own prompt", `{"type":"message","message":{"role":"user","content":"Done?","synthetic":true}}`, "notify"},
		{"a command's template, which has no mark", "user: Review this. Is it safe?", "user: Review this. Is it safe?"},
		{"a follow-up that waited", "user: A?\nsay: a\nsteer: B?", "user: A?\nsay: a\nuser: B? (queued)"},
		{"an error", `{"type":"message","message":{"role":"assistant","content":"It is","stopReason":"error"}}`, "partial: It is\nfail"},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.Pi.Play(t, c.script).Events, c.want) })
	}
}

func TestASessionFolderOfItsOwn(t *testing.T) {
	id := agenttest.Pi.ID(1)
	path := agenttest.Pi.Write(t, t.TempDir(), agenttest.Session{ID: id, Dir: "/srv/shop", Script: "user: Why?"})
	agenttest.WriteFile(t, filepath.Join(filepath.Dir(path), "notes.jsonl"), "{}")
	for variable, value := range map[string]string{"PI_CODING_AGENT_SESSION_DIR": filepath.Dir(path), "PI_SESSION_FILE": path} {
		if refs := agenttest.List(pi.Agent{}, agenttest.Env(t.TempDir(), variable, value)); len(refs) != 1 || refs[0].ID != id {
			t.Errorf("%s: found %v", variable, refs)
		}
	}
}
