package gemini

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tailscale/hujson"

	"archie/internal/agent"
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
		Advice: "start a new session, and type asks: WORDS",
		NoHooks: agent.Switch{
			Files: []string{filepath.Join(env.Dir, ".gemini", "settings.json"), settings}, Key: []string{"hooksConfig", "enabled"},
		},
	}
}

// Retention implements agent.Expiring. An age is written like "30d".
func (Agent) Retention(env paths.Env) time.Duration {
	const day = 24 * time.Hour
	data, _ := os.ReadFile(filepath.Join(homeFolder(env), ".gemini", "settings.json"))
	data, _ = hujson.Standardize(data) // what cannot be read changes nothing
	retention := jsonl.ValueOf(bytes.TrimSpace(data)).Get("general").Get("sessionRetention")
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
