package vscode_test

import (
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/sessions"
)

func TestCopilotsCopyCountsWhereNoChatWasSaved(t *testing.T) {
	home, id := t.TempDir(), agenttest.VSCodeLog.ID(1)
	storage := filepath.Join(home, ".config", "Code", "User", "workspaceStorage", "shop")
	path := filepath.Join(storage, "GitHub.copilot-chat", "transcripts", id+".jsonl")
	records := agenttest.Copilot.Records(t, agenttest.Session{ID: id, Script: "user: Which port?\nsay: 3000."})
	records[0] = strings.Replace(records[0], `"sessionId"`, `"vscodeVersion":"1.137.0","sessionId"`, 1)
	agenttest.WriteFile(t, path, strings.Join(records, "\n")+"\n")
	agenttest.WriteFile(t, filepath.Join(storage, "workspace.json"), `{"folder":"file:///srv/shop"}`)

	find := sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	for _, name := range []string{id, path, ""} {
		found, err := find.Resolve(sessions.Selector{Session: name, Paths: true})
		agenttest.Check(t, err)
		s, err := find.Read(found.Source)
		agenttest.Check(t, err)
		agenttest.Expect(t, s.Events, "user: Which port?\nsay: 3000.")
		if s.Agent != "vscode" || s.ID != id || s.Dir != "/srv/shop" || find.Resume(s.Header) != "" {
			t.Errorf("%q gave %+v", name, s.Header)
		}
	}

	saved := agenttest.VSCodeLog.Write(t, home, agenttest.Session{ID: id, Dir: "/srv/shop", Script: "user: Which port?"})
	agenttest.WriteFile(t, path, strings.Join(records, "\n")+"\n") // it is the newer of the two
	if all := find.All(); len(all) != 1 || all[0].Path != saved {
		t.Errorf("found %+v", all)
	}
}
