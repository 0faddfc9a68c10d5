package claude

import (
	"encoding/json"
	"strings"

	"archie/internal/agent"
	"archie/internal/paths"
)

const hookEvent = "UserPromptSubmit"

// Without this, the one line that shows of a block during a turn is "Original prompt: …".
const withoutPrompt = `{"hookEventName":"` + hookEvent + `","suppressOriginalPrompt":true}`

// Submission implements agent.Hooked. The hook also runs for notifications, where
// a block would swallow one, and under -p, where it would replace a script's answer.
func (Agent) Submission(event agent.HookEvent, env paths.Env) (agent.Submission, bool) {
	s := event.Submission()
	s.Prompt = ownCommand(unwrap(s.Prompt))
	if authorOf(s.Prompt) != person {
		s.Prompt = ""
	}
	s.Command, s.Notices, s.BlockOutput = "/asks", true, json.RawMessage(withoutPrompt)
	s.Attended = env.Getenv("CLAUDE_CODE_SESSION_ATTENDED") != "0" && !strings.HasPrefix(env.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	return s, event.Name == hookEvent && event.Turn == ""
}
