package claude

import (
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

var hookEvents = agent.EventNames{
	agent.Prompted: "UserPromptSubmit", agent.TurnEnded: "Stop", agent.Resumed: "SessionStart", agent.SessionEnded: "SessionEnd",
}

// DecodeHook implements agent.Hooked. The hook also runs for notifications, where
// a block would swallow one, and under -p, where it would replace a script's answer.
func (Agent) DecodeHook(input jsonl.Object, env paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.Command, e.LastReply = "/asks", input.Get("last_assistant_message").String()
	e.Attended = env.Getenv("CLAUDE_CODE_SESSION_ATTENDED") != "0" && !strings.HasPrefix(env.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	prompt := ownCommand(unwrap(e.Prompt.Text))
	if authorOf(prompt) != person {
		prompt = ""
	}
	e.Prompt = agent.Typed(prompt)
	return e, e.Kind != agent.Ignored && !isOtherClients(input)
}

// isOtherClients reports whether an event is from a client that uses the same names. Codex
// numbers its turns; Cursor and VS Code can run this client's hooks, and the
// second dates its events, as Gemini CLI does. Qwen Code keeps its transcripts in "chats".
func isOtherClients(input jsonl.Object) bool {
	qwen := filepath.Base(filepath.Dir(input.Get("transcript_path").String())) == "chats" || input.Has("submitted_prompt")
	codexOrCursor := input.Has("turn_id") || input.Has("cursor_version")
	vsCodeOrGemini := input.Has("timestamp") && !input.Has("prompt_id")
	return qwen || codexOrCursor || vsCodeOrGemini
}

// EncodeHook implements agent.Hooked. Unless a block suppresses the prompt, the
// one line that shows of it during a turn is "Original prompt: …".
func (Agent) EncodeHook(reply agent.HookReply) string {
	if !reply.Block {
		return reply.JSON()
	}
	return strings.TrimSuffix(reply.JSON(), "}") + `,"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","suppressOriginalPrompt":true}}`
}
