package copilot

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. Every file in the hooks folder is loaded, so archie has its own.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	home := homeFolder(env)
	archie.HoldRepeats = false
	const opening = `{
  "version": 1,
  "hooks": {
    "userPromptSubmitted": [{"type": "command", "bash": `
	hook := opening + agent.Quoted(archie.Hook()) + `}]
  }
}
`
	return agent.Wiring{
		Folder: home, Program: "copilot",
		Parts: []agent.Part{
			{Name: agent.HookPart, File: filepath.Join(home, "hooks", "archie.json"), Text: hook, Mark: opening},
			archie.ServerIn(filepath.Join(home, "mcp-config.json"), `,"type":"local","tools":["*"]`),
		},
		Advice: "start a new session, and type asks: WORDS",
	}
}
