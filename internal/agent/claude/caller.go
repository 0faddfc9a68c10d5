package claude

import (
	"bytes"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// Calling implements agent.Caller. An MCP server's CLAUDE_CODE_SESSION_ID goes
// stale after /clear or /resume, so the session is the one whose transcript ends
// with this call. The call can reach the disk some 40 ms after it reaches the
// server; the client's note of its session, an internal file, saves that wait.
func (a Agent) Calling(call agent.Call, env paths.Env) (string, bool) {
	const patience, pause = 150 * time.Millisecond, 25 * time.Millisecond
	noted, toolUse := noteOf(call.Client, env).Get("sessionId").String(), call.Meta["claudecode/toolUseId"]
	if toolUse == "" {
		return noted, noted != ""
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(pause) {
		if id := a.sessionWith(toolUse, env); id != "" {
			return id, true
		}
		if noted != "" || time.Now().After(deadline) {
			return noted, true
		}
	}
}

// sessionWith looks for a tool call in the sessions that were written last, and in their subagents.
func (a Agent) sessionWith(toolUse string, env paths.Env) string {
	const recent, tailSize = 16, 512 << 10
	var refs []transcript.Ref
	for _, root := range slices.Compact(a.Roots(env)) {
		refs = append(refs, a.List(root)...)
	}
	for _, ref := range newest(refs, recent) {
		subagents := disk.Files(filepath.Join(filepath.Dir(ref.Path), ref.ID, "subagents"), 0, func(name string) bool {
			return strings.HasSuffix(name, ".jsonl")
		})
		for _, file := range append([]transcript.Ref{ref}, newest(subagents, recent)...) {
			if bytes.Contains(disk.Tail(file, tailSize), []byte(strconv.Quote(toolUse))) {
				return ref.ID
			}
		}
	}
	return ""
}

func newest(refs []transcript.Ref, n int) []transcript.Ref {
	slices.SortStableFunc(refs, func(a, b transcript.Ref) int { return b.Modified.Compare(a.Modified) })
	return refs[:min(n, len(refs))]
}
