package copilot

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// DecodeHook implements agent.Hooked. The event names neither itself nor the transcript.
func (Agent) DecodeHook(input jsonl.Object, env paths.Env) (agent.HookEvent, bool) {
	id := input.Get("sessionId").String()
	path := filepath.Join(homeFolder(env), sessions, filepath.Base(id), eventsFile)
	e := agent.NewHookEvent(input.Get("cwd").String(), path, input.Get("prompt").String())
	return e, id != "" && !input.Has("hook_event_name")
}

// EncodeHook implements agent.Hooked. The client shows no systemMessage.
func (Agent) EncodeHook(reply agent.HookReply) string {
	if !reply.Block {
		return ""
	}
	return reply.JSON()
}
