package pi

import (
	_ "embed"
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

//go:embed extension.js
var extension string

// Wiring implements agent.Installable. pi is not looked for on PATH, where other programs have the same name.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	folder := agentFolder(env)
	return agent.Wiring{Folder: folder, Parts: []agent.Part{
		archie.ScriptIn(filepath.Join(folder, "extensions", "archie.ts"), name, extension),
		archie.ServerIn(filepath.Join(folder, "mcp.json"), `,"exposure":"direct"`),
	}}
}

// DecodeHook implements agent.Hooked, for the event that the extension sends.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, agent.EventNames{agent.TurnEnded: "agent_settled"})
	e.Command = ""
	return e, e.Kind != agent.Ignored
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// ReplyLimit implements agent.MCPClient. Of a longer text it takes out the middle.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 20 << 10, clientName == "pi"
}
