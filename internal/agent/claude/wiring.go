package claude

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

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
	settings, project := filepath.Join(config, "settings.json"), filepath.Join(env.Dir, ".claude")
	archie.Shell = agent.POSIX // Git Bash, on Windows
	server := archie.ServerIn(filepath.Join(env.Folder("CLAUDE_CONFIG_DIR"), ".claude.json"), "")
	server.Add = []string{"claude", "mcp", "add", "--scope", "user", "archie", "--", archie.Path, "mcp"}
	server.Remove = []string{"claude", "mcp", "remove", "--scope", "user", "archie"}
	return agent.Wiring{
		Folder: config, Program: "claude",
		Parts: []agent.Part{
			archie.HookIn(settings, "claude", hookEvents),
			{Name: agent.CommandPart, File: filepath.Join(config, "commands", "asks.md"), Text: asksCommand, Mark: "# Written by archie,"},
			server,
			{Name: agent.StatusLinePart, File: settings, Form: agent.JSONStatusLine, Key: []string{"statusLine"}, Text: archie.Command("statusline")},
		},
		Advice: "start a new session, and type /asks",
		NoHooks: agent.Switch{
			Files: []string{filepath.Join(project, "settings.local.json"), filepath.Join(project, "settings.json"), settings},
			Key:   []string{"disableAllHooks"}, When: true,
		},
	}
}

// userSettings is what archie reads of the person's settings.
type userSettings struct {
	EnabledPlugins    map[string]bool
	CleanupPeriodDays int
}

func settingsOf(env paths.Env) userSettings {
	s := userSettings{CleanupPeriodDays: 30}
	data, _ := os.ReadFile(filepath.Join(configFolder(env), "settings.json"))
	_ = json.Unmarshal(data, &s) // what cannot be read changes nothing
	return s
}

// Retention implements agent.Expiring.
func (Agent) Retention(env paths.Env) time.Duration {
	const century = 36_500 // days; a Duration holds less than three
	return time.Duration(min(settingsOf(env).CleanupPeriodDays, century)) * 24 * time.Hour
}

// HasPlugin implements agent.Pluggable.
func (Agent) HasPlugin(env paths.Env) bool {
	for plugin, on := range settingsOf(env).EnabledPlugins {
		if on && strings.HasPrefix(plugin, "archie@") {
			return true
		}
	}
	return false
}

// InPlugin implements agent.Pluggable.
func (Agent) InPlugin(env paths.Env) bool { return env.Getenv("CLAUDE_PLUGIN_ROOT") != "" }
