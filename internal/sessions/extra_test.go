package sessions_test

import (
	"os"
	"path/filepath"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/transcript"
)

func listedWith(archiePath string) []transcript.Ref {
	return finder("", "", "ARCHIE_PATH", archiePath).All()
}

func writeExtra(t *testing.T, format agenttest.Format, home string, n int) string {
	return format.Write(t, home, agenttest.Session{ID: format.ID(n), Dir: "/srv/shop", Script: "user: Which port?\nsay: Port 3000."})
}

func TestExtraFolderAtAnyLevel(t *testing.T) {
	for _, format := range agenttest.Formats {
		home := t.TempDir()
		path := writeExtra(t, format, home, 1)
		folders := []string{home, filepath.Join(home, format.Folder)}
		if format.Lines {
			folders = append(folders, filepath.Dir(path))
		}
		for _, folder := range folders {
			if got := listedWith(folder); len(got) != 1 || got[0].ID != format.ID(1) || got[0].Agent != format.Agent.Name() {
				t.Errorf("%s in %s: %v", format.Name, folder, got)
			}
		}
	}
}

func TestExtraFolderOfMixedFiles(t *testing.T) {
	mixed, want := t.TempDir(), map[string]string{}
	for n, format := range []agenttest.Format{agenttest.Claude, agenttest.Codex, agenttest.Gemini, agenttest.Pi} {
		path := writeExtra(t, format, t.TempDir(), n)
		if err := os.Rename(path, filepath.Join(mixed, filepath.Base(path))); err != nil {
			t.Fatal(err)
		}
		want[format.ID(n)] = format.Agent.Name()
	}
	if err := os.WriteFile(filepath.Join(mixed, "orders.jsonl"), []byte(`{"order":1}`+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got := listedWith(filepath.Join(mixed, "missing") + string(filepath.ListSeparator) + mixed)
	for _, ref := range got {
		if want[ref.ID] != ref.Agent {
			t.Errorf("unexpected: %v", ref)
		}
	}
	if len(got) != len(want) {
		t.Errorf("listed %d sessions, want %d", len(got), len(want))
	}
}
