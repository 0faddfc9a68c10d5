package codex

import (
	"archie/internal/agent"
	"archie/internal/paths"
)

const hookEvent = "UserPromptSubmit"

// Submission implements agent.Hooked. Nothing tells `codex exec` from a person's session.
func (Agent) Submission(event agent.HookEvent, _ paths.Env) (agent.Submission, bool) {
	s := event.Submission()
	s.Notices = true
	return s, event.Name == hookEvent && event.Turn != ""
}

// Calling implements agent.Caller.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	thread := call.Meta["threadId"]
	return thread, thread != ""
}
