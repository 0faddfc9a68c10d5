package sessions_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/transcript"
)

func TestSessionsInOtherFolders(t *testing.T) {
	for _, c := range []struct {
		format         agenttest.Format
		folder, file   string // "" keeps the file's name
		settings, json string
		resume         string
	}{
		{format: agenttest.Claude, folder: "Library/Application Support/Claude/local-agent-mode-sessions/o/w/local_1/.claude/projects/p"},
		{format: agenttest.Claude, folder: ".config/Claude/local-agent-mode-sessions/o/w/local_1/.claude/projects/p"},
		{format: agenttest.OpenCode1, folder: ".local/share/kilo", file: "kilo.db", resume: "kilo -s "},
		{format: agenttest.Pi, folder: ".omp/agent/sessions/p", resume: "omp --resume "},
		{format: agenttest.Pi, folder: ".omp/profiles/work/agent/sessions/p", resume: "omp --resume "},
		{format: agenttest.Pi, folder: "chats", settings: ".pi/agent/settings.json", json: `{"sessionDir":"~/chats"}`, resume: "pi --session "},
		{format: agenttest.Pi, folder: "shop/chats", settings: "shop/.pi/settings.json", json: `{"sessionDir":"chats"}`, resume: "pi --session "},
	} {
		w, id := newWorld(t), c.format.ID(1)
		written := c.format.Write(t, t.TempDir(), agenttest.Session{ID: id, Dir: w.at("shop"), Script: turn})
		agenttest.Check(t, os.MkdirAll(w.at(c.folder), 0o700))
		agenttest.Check(t, os.Rename(written, filepath.Join(w.at(c.folder), cmp.Or(c.file, filepath.Base(written)))))
		if c.settings != "" {
			agenttest.WriteFile(t, w.at(c.settings), c.json)
		}
		find := w.from("shop")
		all := find.All()
		if len(all) != 1 || all[0].ID != id {
			t.Fatalf("%s: found %v", c.folder, all)
		}
		if got := find.Resume(transcript.Header{Ref: all[0]}); strings.TrimSuffix(got, id) != c.resume {
			t.Errorf("%s: it is resumed by %q", c.folder, got)
		}
	}
}
