package copilot

import (
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Submission implements agent.Hooked. The event names neither itself nor the transcript.
func (Agent) Submission(event agent.HookEvent, env paths.Env) (agent.Submission, bool) {
	s := event.Submission()
	s.Transcript = filepath.Join(homeFolder(env), sessions, filepath.Base(event.Session), eventsFile)
	return s, event.Name == "" && event.Session != ""
}
