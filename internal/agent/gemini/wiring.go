package gemini

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Wiring implements agent.Installable.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	folder := filepath.Join(homeFolder(env), ".gemini")
	settings := filepath.Join(folder, "settings.json")
	archie.HoldRepeats = false
	hook, server := archie.HookIn(settings, promptEvent), archie.ServerIn(settings, "")
	hook.Comments, server.Comments = true, true
	return agent.Wiring{
		Folder: folder, Program: "gemini", Parts: []agent.Part{hook, server},
		Advice: "start a new session, and type asks: WORDS",
	}
}
