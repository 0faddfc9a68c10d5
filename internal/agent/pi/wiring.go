package pi

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. pi's hooks are TypeScript, not commands; and
// it is not looked for on PATH, where other programs have the same name.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	folder := agentFolder(env)
	return agent.Wiring{
		Folder: folder,
		Parts:  []agent.Part{archie.ServerIn(filepath.Join(folder, "mcp.json"), `,"exposure":"direct"`)},
	}
}

// ReplyLimit implements agent.MCPClient. Of a longer text it takes out the middle.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 20 << 10, clientName == "pi"
}
