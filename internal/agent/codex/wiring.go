package codex

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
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

var hookEvents = agent.EventNames{
	agent.Prompted: "UserPromptSubmit", agent.TurnEnded: "Stop", agent.Resumed: "SessionStart", agent.SessionEnded: "SessionEnd",
}

// DecodeHook implements agent.Hooked. Nothing tells `codex exec` from a person's session.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.Prompt = agent.Typed(typedText(e.Prompt.Text))
	e.LastReply = input.Get("last_assistant_message").String()
	return e, e.Kind != agent.Ignored && !input.Has("timestamp")
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// Calling implements agent.Caller.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	thread := call.Meta["threadId"]
	return thread, thread != ""
}

// ReplyLimit implements agent.MCPClient. It cuts at 10,000 tokens, which it takes to be four bytes each.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 40_000, clientName == "codex-mcp-client"
}
