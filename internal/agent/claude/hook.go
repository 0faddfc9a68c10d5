package claude

import (
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

const promptEvent = "UserPromptSubmit"

// DecodeHook implements agent.Hooked. The hook also runs for notifications, where
// a block would swallow one, and under -p, where it would replace a script's answer.
func (Agent) DecodeHook(input jsonl.Object, env paths.Env) (agent.HookEvent, bool) {
	prompt := ownCommand(unwrap(input.Get("prompt").String()))
	if authorOf(prompt) != person {
		prompt = ""
	}
	e := agent.NewHookEvent(input.Get("cwd").String(), input.Get("transcript_path").String(), prompt)
	e.Command = "/asks"
	e.Attended = env.Getenv("CLAUDE_CODE_SESSION_ATTENDED") != "0" && !strings.HasPrefix(env.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	return e, input.Get("hook_event_name").Is(promptEvent) && !input.Has("turn_id")
}

// EncodeHook implements agent.Hooked. Unless a block suppresses the prompt, the
// one line that shows of it during a turn is "Original prompt: …".
func (Agent) EncodeHook(reply agent.HookReply) string {
	if !reply.Block {
		return reply.JSON()
	}
	return strings.TrimSuffix(reply.JSON(), "}") + `,"hookSpecificOutput":{"hookEventName":"` + promptEvent + `","suppressOriginalPrompt":true}}`
}
