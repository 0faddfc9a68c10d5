package archie

import (
	"fmt"
	"path/filepath"
	"testing"

	"archie/internal/agent/agenttest"
)

func TestListCountsNoSubagentAmongThoseThatItDoesNotRead(t *testing.T) {
	const own, subagents = 30, 200
	home := t.TempDir()
	for i := range own + subagents {
		record := fmt.Sprintf(`{"type":"user","isSidechain":%t,"sessionId":"s%d","message":{"role":"user","content":"Why?"}}`, i >= own, i)
		agenttest.WriteFile(t, filepath.Join(home, ".claude", "projects", "shop", fmt.Sprintf("s%d.jsonl", i)), record+"\n")
	}
	a := &Archive{Home: home}
	r, err := a.List(t.Context(), ListQuery{Limit: 2})
	agenttest.Check(t, err)
	if r.Returned != 2 || r.Matched != own {
		t.Errorf("showing %d of %d, want 2 of %d", r.Returned, r.Matched, own)
	}
}
