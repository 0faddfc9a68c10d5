package claude

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/paths"
)

// asksCommand makes the client accept /asks. The model reads it only where the hook is missing.
//
//go:embed asks.md
var asksCommand string

// Wiring implements agent.Installable. A running client keeps rewriting .claude.json, so only the client may change it.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	config := configFolder(env)
	server := archie.ServerIn(filepath.Join(env.Folder("CLAUDE_CONFIG_DIR"), ".claude.json"), "")
	server.Add = []string{"claude", "mcp", "add", "--scope", "user", "archie", "--", archie.Path, "mcp"}
	server.Remove = []string{"claude", "mcp", "remove", "--scope", "user", "archie"}
	return agent.Wiring{
		Folder: config, Program: "claude",
		Parts: []agent.Part{
			archie.HookIn(filepath.Join(config, "settings.json"), promptEvent),
			{Name: agent.CommandPart, File: filepath.Join(config, "commands", "asks.md"), Text: asksCommand, Mark: "# Written by archie,"},
			server,
		},
		Advice: "start a new session, and type /asks",
	}
}

// HasPlugin implements agent.Pluggable.
func (Agent) HasPlugin(env paths.Env) bool {
	var settings struct{ EnabledPlugins map[string]bool }
	data, _ := os.ReadFile(filepath.Join(configFolder(env), "settings.json"))
	_ = json.Unmarshal(data, &settings) // what cannot be read switches nothing on
	for plugin, on := range settings.EnabledPlugins {
		if on && strings.HasPrefix(plugin, "archie@") {
			return true
		}
	}
	return false
}

// InPlugin implements agent.Pluggable.
func (Agent) InPlugin(env paths.Env) bool { return env.Getenv("CLAUDE_PLUGIN_ROOT") != "" }
