package cline

import (
	"cmp"
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/paths"
)

// Wiring implements agent.Installable, for Cline's own folder and each extension that is installed.
// There is no hook: the command line runs its own for no ordinary prompt, and does not wait for it.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	wiring := agent.Wiring{Folder: env.Folder("CLINE_DIR", ".cline"), Program: "cline"}
	for _, s := range storages(env) {
		folder := cmp.Or(s.moved, s.folder)
		settings := filepath.Join(folder, "settings")
		if len(disk.Existing(settings, filepath.Join(folder, "tasks"))) > 0 { // newer builds keep neither here
			wiring.Parts = append(wiring.Parts, archie.ServerIn(filepath.Join(settings, s.servers), ""))
			wiring.Folder = folder
		}
	}
	if data := dataFolder(env); len(wiring.Parts) == 0 || len(disk.Existing(data)) > 0 {
		wiring.Parts = append(wiring.Parts, archie.ServerIn(filepath.Join(data, "settings", "cline_mcp_settings.json"), ""))
	}
	return wiring
}

// ReplyLimit implements agent.MCPClient. The first name is the extension's, and the second the command line's.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 8_000, clientName == "Cline" || clientName == "@cline/core"
}
