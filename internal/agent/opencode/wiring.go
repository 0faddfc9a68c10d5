package opencode

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// The two versions share a folder of plugins, and each has its own way to show a toast.
var (
	//go:embed plugin1.js
	plugin1 string
	//go:embed plugin2.js
	plugin2 string
)

// Wiring implements agent.Installable. OpenCode has no hook that can block a prompt. Kilo is a fork of it.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	config := env.XDG("XDG_CONFIG_HOME", ".config")
	wiringOf := func(label, program, database string, files ...string) agent.Wiring {
		folder := filepath.Join(config, program)
		server := agent.Part{
			Name: agent.ServerPart, File: settingsIn(folder, files), Form: agent.JSONMember, Key: []string{"mcp", "archie"}, Comments: true,
			Text: `{"type":"local","command":[` + agent.Quoted(archie.Path) + `,"mcp"]}`,
		}
		plugins := filepath.Join(folder, "plugins")
		first := archie.ScriptIn(filepath.Join(plugins, "archie.js"), name, plugin1)
		first.Unwanted = archie.NoRecap // with any plugin, version 1 waits for npm as it starts
		second := archie.ScriptIn(filepath.Join(plugins, "archie", "tui.js"), name, plugin2)
		return agent.Wiring{
			Label: label, Folder: folder, Program: program, Roots: rootsOf(env, program, database),
			Parts: []agent.Part{first, second, server},
		}
	}
	wiring := wiringOf("OpenCode", "opencode", "OPENCODE_DB", "opencode.json", "opencode.jsonc")
	wiring.Forks = []agent.Wiring{wiringOf("Kilo", "kilo", "KILO_DB", "kilo.jsonc", "kilo.json")}
	return wiring
}

// settingsIn picks one of the files that a program merges: that which has archie already, or
// else the first that exists, or else the first.
func settingsIn(folder string, names []string) string {
	existing := ""
	for _, name := range names {
		text, err := disk.ReadFile(filepath.Join(folder, name))
		if bytes.Contains(text, []byte(`"archie"`)) {
			return filepath.Join(folder, name)
		}
		if existing == "" && !errors.Is(err, fs.ErrNotExist) {
			existing = name
		}
	}
	return filepath.Join(folder, cmp.Or(existing, names[0]))
}

// DecodeHook implements agent.Hooked, for the event that both plugins send. A session has no file to name.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, agent.EventNames{agent.TurnEnded: "session.idle"})
	e.Command = ""
	return e, e.Kind != agent.Ignored
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// ReplyLimit implements agent.MCPClient. It also cuts at 2,000 lines.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 50 << 10, clientName == "opencode" || clientName == "kilo"
}
