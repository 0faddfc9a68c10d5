package archie

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/index"
)

func TestARepositoryIsLetInOnceWhereTheIndexProvesCorrupt(t *testing.T) {
	a := &Archive{Home: t.TempDir()}
	path := filepath.Join(a.Home, ".claude", "projects", "shop", "s.jsonl")
	agenttest.WriteFile(t, path, string(claudetest.Transcript("s", filepath.Join(a.Home, "shop"), "user: Which port?\nsay: 8080.")))
	if _, err := a.Forget(t.Context(), ForgetQuery{Repo: "shop"}, nil); err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile(index.Path(a.env()))
	if err != nil {
		t.Fatal(err)
	}
	const page = 4096
	clear(stored[page : 2*page]) // the table of sessions, which is not read until the repository has been let in
	agenttest.WriteFile(t, index.Path(a.env()), string(stored))

	r, err := a.Scan(t.Context(), ScanQuery{Repo: "shop"})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := strings.Join(r.Receipt.Warnings, "\n"); r.Index.Sessions != 1 || strings.Contains(warnings, "nothing to let in") {
		t.Errorf("%d sessions, and warnings %q", r.Index.Sessions, warnings)
	}
}
