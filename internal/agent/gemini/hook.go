package gemini

import (
	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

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
