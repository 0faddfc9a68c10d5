package vscode

import (
	"path/filepath"
	"slices"
	"strings"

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

// ReplyLimit implements agent.MCPClient. A longer text goes to a file. Each build goes by
// its product's name, such as "Visual Studio Code - Insiders".
func (Agent) ReplyLimit(clientName string) (int, bool) {
	builds := []string{"Visual Studio Code", "Code - OSS", "VSCodium", "code-server", "Positron"}
	return 8 << 10, slices.Contains(builds, strings.TrimSuffix(clientName, " - Insiders"))
}
