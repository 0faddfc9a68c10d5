package cursor

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. Cursor has hooks, but none has been seen to run.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	home := homeFolder(env)
	server := archie.ServerIn(filepath.Join(home, "mcp.json"), "")
	server.Comments = true
	return agent.Wiring{Folder: home, Program: "cursor-agent", Parts: []agent.Part{server}}
}

// ReplyLimit implements agent.MCPClient. Cursor publishes neither: the name is as other
// servers report it, and the limit a cautious guess.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 20 << 10, clientName == "cursor-vscode"
}

// SentHook implements agent.Borrower.
func (Agent) SentHook(input jsonl.Object) bool { return input.Has("cursor_version") }
