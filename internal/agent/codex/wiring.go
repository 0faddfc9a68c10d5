package codex

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. Codex passes a server only the variables that are named.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	home := homeFolder(env)
	archie.HoldRepeats = false
	server := "command = " + agent.Quoted(archie.Path) + `
args = ["mcp"]
env_vars = ["CODEX_HOME", "XDG_DATA_HOME", "ARCHIE_PATH"]
`
	return agent.Wiring{
		Folder: home, Program: "codex",
		Parts: []agent.Part{
			archie.HookIn(filepath.Join(home, "hooks.json"), "codex", hookEvents),
			{
				Name: agent.ServerPart, File: filepath.Join(home, "config.toml"),
				Form: agent.TOMLTable, Key: []string{"mcp_servers", "archie"}, Text: server,
			},
		},
		Advice: "start a new session, trust the hooks when asked, and type asks: WORDS",
	}
}
