package copilot

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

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
