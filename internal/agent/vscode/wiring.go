package vscode

import (
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// Wiring implements agent.Installable, for each build that is installed. All of them read Copilot
// CLI's folder of hooks. Each of the two runs the other's hook as well, which then says nothing.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	users := editor.Code(env)
	if len(users) == 0 {
		users = []string{editor.Usual(env, "Code")}
	}
	hook := archie.CopilotHooksIn(env.InHome(".copilot", "hooks", "archie-vscode.json"), name, []string{hookEvents[agent.TurnEnded]})
	wiring := agent.Wiring{Folder: users[0], Program: "code", Parts: []agent.Part{hook}}
	for _, user := range users {
		server := archie.ServerIn(filepath.Join(user, "mcp.json"), `,"type":"stdio"`)
		server.Key, server.Comments = []string{"servers", "archie"}, true
		wiring.Parts = append(wiring.Parts, server)
	}
	return wiring
}

var hookEvents = agent.EventNames{agent.TurnEnded: "Stop"}

// DecodeHook implements agent.Hooked. The transcript that an event names has just been written out.
// There is none where no folder is open, and the chat's own file may then be a turn behind.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.Command, e.Handle = "", e.Transcript // the id means the chat's own file
	return e, e.Kind != agent.Ignored && e.Transcript != "" && isOurs(input)
}

// isOurs tells an event from a Stop of the other clients, each of which adds a field. The first is Copilot CLI's.
func isOurs(input jsonl.Object) bool {
	return input.Has("timestamp") && !slices.ContainsFunc([]string{"stop_reason", "permission_mode", "prompt_id"}, input.Has)
}

// EncodeHook implements agent.Hooked. The chat shows the message folded, as a warning from the hook.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// ReplyLimit implements agent.MCPClient. A longer text goes to a file. Each build goes by
// its product's name, such as "Visual Studio Code - Insiders".
func (Agent) ReplyLimit(clientName string) (int, bool) {
	builds := []string{"Visual Studio Code", "Code - OSS", "VSCodium", "code-server", "Positron"}
	return 8 << 10, slices.Contains(builds, strings.TrimSuffix(clientName, " - Insiders"))
}
