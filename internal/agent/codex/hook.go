package codex

import (
	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

var hookEvents = agent.EventNames{
	agent.Prompted: "UserPromptSubmit", agent.TurnEnded: "Stop", agent.Resumed: "SessionStart", agent.SessionEnded: "SessionEnd",
}

// DecodeHook implements agent.Hooked. Nothing tells `codex exec` from a person's session.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.Prompt = agent.Typed(typedText(e.Prompt.Text))
	e.LastReply = input.Get("last_assistant_message").String()
	return e, e.Kind != agent.Ignored && !input.Has("timestamp") && !input.Has("cursor_version")
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// Calling implements agent.Caller.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	thread := call.Meta["threadId"]
	return thread, thread != ""
}
