package vscode

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/agent/editor"
	"archie/internal/paths"
)

// Wiring implements agent.Installable, for each build that is installed. VS Code has hooks, but none has been seen to run.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	users := editor.Code(env)
	if len(users) == 0 {
		users = []string{editor.Usual(env, "Code")}
	}
	wiring := agent.Wiring{Folder: users[0], Program: "code"}
	for _, user := range users {
		server := archie.ServerIn(filepath.Join(user, "mcp.json"), `,"type":"stdio"`)
		server.Key, server.Comments = []string{"servers", "archie"}, true
		wiring.Parts = append(wiring.Parts, server)
	}
	return wiring
}
