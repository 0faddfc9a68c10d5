package copilot

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// Wiring implements agent.Installable. Every file in the hooks folder is loaded, so archie has its own.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	home := homeFolder(env)
	return agent.Wiring{
		Folder: home, Program: "copilot",
		Parts: []agent.Part{
			archie.CopilotHooksIn(filepath.Join(home, "hooks", "archie.json"), "copilot", archie.Events(hookEvents)),
			archie.ServerIn(filepath.Join(home, "mcp-config.json"), `,"type":"local","tools":["*"]`),
		},
		Advice: "start a new session, and type asks: WORDS",
		NoHooks: agent.Switch{
			Files: []string{filepath.Join(home, "settings.json"), filepath.Join(home, "config.json")}, Key: []string{"disableAllHooks"}, When: true,
		},
	}
}

var hookEvents = agent.EventNames{
	agent.Prompted: "userPromptSubmitted", agent.TurnEnded: "agentStop", agent.Resumed: "sessionStart", agent.SessionEnded: "sessionEnd",
}

// DecodeHook implements agent.Hooked. An event does not name itself, so it is told
// by its fields. VS Code runs this client's hooks too, and does name its events.
func (Agent) DecodeHook(input jsonl.Object, env paths.Env) (agent.HookEvent, bool) {
	id := input.Get("sessionId").String()
	e := agent.HookEvent{SessionID: id, Dir: input.Get("cwd").String(), Prompt: agent.Typed(input.Get("prompt").String()), Command: "asks:"}
	e.Transcript = filepath.Join(homeFolder(env), sessions, filepath.Base(id), eventsFile)
	switch {
	case input.Has("stopReason"):
		e.Kind = agent.TurnEnded
	case input.Has("prompt"):
		e.Kind = agent.Prompted
	case input.Get("source").Is("resume"):
		e.Kind = agent.Resumed
	case input.Has("reason"):
		e.Kind = agent.SessionEnded
	}
	named := input.Has("hook_event_name") || input.Has("hookEventName")
	return e, e.Kind != agent.Ignored && id != "" && !named
}

// EncodeHook implements agent.Hooked. The client shows no systemMessage, but a line of progress stays on screen.
func (Agent) EncodeHook(reply agent.HookReply) string {
	if reply.Block {
		return reply.JSON()
	}
	return `{"type":"progress","message":` + agent.Quoted(reply.Text) + `}`
}

// ReplyLimit implements agent.MCPClient. A longer text goes to a file. The second name is as other servers have logged it.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 20 << 10, clientName == "copilot-cli" || clientName == "github-copilot-developer"
}
