package opencode

import (
	"os"
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. OpenCode has no hook that can block a prompt.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	folder := filepath.Join(env.XDG("XDG_CONFIG_HOME", ".config"), "opencode")
	file := filepath.Join(folder, "opencode.json")
	if _, err := os.Stat(file); err != nil {
		if _, err := os.Stat(file + "c"); err == nil {
			file += "c"
		}
	}
	return agent.Wiring{Folder: folder, Program: "opencode", Parts: []agent.Part{{
		Name: agent.ServerPart, File: file, Form: agent.JSONMember, Key: []string{"mcp", "archie"}, Comments: true,
		Text: `{"type":"local","command":[` + agent.Quoted(archie.Path) + `,"mcp"]}`,
	}}}
}

// ReplyLimit implements agent.MCPClient. It also cuts at 2,000 lines.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 50 << 10, clientName == "opencode" || clientName == "kilo"
}
