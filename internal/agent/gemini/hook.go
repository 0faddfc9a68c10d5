package gemini

import (
	"archie/internal/agent"
	"archie/internal/paths"
)

const hookEvent = "BeforeAgent"

// Submission implements agent.Hooked. Nothing tells `gemini -p` from a person's session.
func (Agent) Submission(event agent.HookEvent, _ paths.Env) (agent.Submission, bool) {
	s := event.Submission()
	s.Notices = true
	return s, event.Name == hookEvent
}
