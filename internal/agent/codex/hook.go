package codex

import (
	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

const promptEvent = "UserPromptSubmit"

// DecodeHook implements agent.Hooked. Nothing tells `codex exec` from a person's session.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.NewHookEvent(input.Get("cwd").String(), input.Get("transcript_path").String(), typedText(input.Get("prompt").String()))
	return e, input.Get("hook_event_name").Is(promptEvent)
}

// EncodeHook implements agent.Hooked.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// Calling implements agent.Caller.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	thread := call.Meta["threadId"]
	return thread, thread != ""
}
