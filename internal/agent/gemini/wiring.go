package gemini

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/tailscale/hujson"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// Wiring implements agent.Installable.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	folder := filepath.Join(homeFolder(env), ".gemini")
	settings := filepath.Join(folder, "settings.json")
	archie.HoldRepeats = false
	hook, server := archie.HookIn(settings, "gemini", hookEvents), archie.ServerIn(settings, "")
	hook.Comments, server.Comments = true, true
	hook.Extra = agent.Member{Name: "name", Value: "archie"} // shown after each message, in place of the command
	return agent.Wiring{
		Folder: folder, Program: "gemini", Parts: []agent.Part{hook, server},
		Advice: "start a new session, and type asks: WORDS", Obstacle: distrust(env, folder),
		NoHooks: agent.Switch{
			Files: []string{filepath.Join(env.Dir, ".gemini", "settings.json"), settings}, Key: []string{"hooksConfig", "enabled"},
		},
	}
}

// distrust says where the client does not trust the working folder, and so runs no hook or server in it.
func distrust(env paths.Env, config string) *agent.Obstacle {
	const variable = "GEMINI_CLI_TRUST_WORKSPACE"
	problem := "Gemini CLI runs no hook or MCP server in " + env.Dir + ", which it does not trust"
	enabled := jsonIn(filepath.Join(config, "settings.json")).Get("security").Get("folderTrust").Get("enabled")
	rules := cmp.Or(env.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(config, "trustedFolders.json"))
	switch {
	case env.Getenv(variable) == "false":
		return &agent.Obstacle{Problem: problem, Remedy: "unset " + variable}
	case env.Getenv(variable) == "true", enabled.Literal() == "false", trusts(jsonIn(rules).Object(), env.Dir):
		return nil
	}
	return &agent.Obstacle{Problem: problem, Remedy: "if you use it there, trust the folder when it asks, or with /permissions"}
}

// trusts reads rules such as {"/srv": "TRUST_FOLDER", "/srv/theirs": "DO_NOT_TRUST"}. The longest that holds the folder decides.
func trusts(rules jsonl.Object, dir string) bool {
	longest, trusted := -1, false
	for path, level := range rules.All() {
		folder := path
		if level.Is("TRUST_PARENT") {
			folder = filepath.Dir(path)
		}
		if below, err := filepath.Rel(realPath(folder), realPath(dir)); err == nil && filepath.IsLocal(below) && len(path) > longest {
			longest, trusted = len(path), !level.Is("DO_NOT_TRUST")
		}
	}
	return trusted
}

func realPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(path) // one that is gone stands as it is
	return cmp.Or(resolved, path)
}

// jsonIn reads one of the client's files, which may have comments. One that cannot be read sets nothing.
func jsonIn(file string) jsonl.Value {
	data, _ := disk.ReadFile(file)
	data, _ = hujson.Standardize(data)
	return jsonl.ValueOf(bytes.TrimSpace(data))
}

// Retention implements agent.Expiring. An age is written like "30d".
func (Agent) Retention(env paths.Env) time.Duration {
	const day = 24 * time.Hour
	retention := jsonIn(filepath.Join(homeFolder(env), ".gemini", "settings.json")).Get("general").Get("sessionRetention")
	if retention.Get("enabled").Literal() == "false" {
		return 0
	}
	count, unit := 30, 'd'
	_, _ = fmt.Sscanf(retention.Get("maxAge").String(), "%d%c", &count, &unit) // an age that cannot be read stays 30 days
	return time.Duration(count) * map[rune]time.Duration{'h': time.Hour, 'd': day, 'w': 7 * day, 'm': 30 * day}[unit]
}

var hookEvents = agent.EventNames{
	agent.Prompted: "BeforeAgent", agent.TurnEnded: "AfterAgent", agent.Resumed: "SessionStart", agent.SessionEnded: "SessionEnd",
}

// noReply is the response that a turn ends with after an error.
const noReply = "[no response text]"

// DecodeHook implements agent.Hooked. Nothing tells `gemini -p` from a person's session.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.LastReply = input.Get("prompt_response").String()
	return e, e.Kind != agent.Ignored && e.LastReply != noReply
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// ReplyLimit implements agent.MCPClient. That is its setting truncateToolOutputThreshold.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 40_000, clientName == "gemini-cli-mcp-client"
}
