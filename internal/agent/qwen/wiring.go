package qwen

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

// Wiring implements agent.Installable.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	home := homeFolder(env)
	settings := filepath.Join(home, "settings.json")
	archie.HoldRepeats = false
	hook, server := archie.HookIn(settings, name, hookEvents), archie.ServerIn(settings, "")
	hook.Comments, server.Comments = true, true
	if archie.Shell == agent.PowerShell {
		hook.Extra = agent.Member{Name: "shell", Value: "powershell"} // or else it is cmd
	}
	return agent.Wiring{
		Folder: home, Program: "qwen", Parts: []agent.Part{hook, server},
		Advice:  "start a new session, and type asks: WORDS",
		NoHooks: agent.Switch{Files: []string{filepath.Join(env.Dir, ".qwen", "settings.json"), settings}, Key: []string{"disableAllHooks"}, When: true},
	}
}

// DecodeHook implements agent.Hooked. The prompt's event also comes after tool calls, where
// a block would end the turn. Only one that starts a turn has the prompt as it was submitted.
func (Agent) DecodeHook(input jsonl.Object, _ paths.Env) (agent.HookEvent, bool) {
	e := agent.CommonEvent(input, hookEvents)
	e.Prompt, e.LastReply = agent.Typed(input.Get("submitted_prompt").String()), input.Get("last_assistant_message").String()
	return e, e.Kind != agent.Ignored && isOurs(input, e.Transcript) && !input.Has("agent_id")
}

// isOurs tells an event from those of Claude Code, which has no timestamp, and of the editors, which have no permission_mode.
func isOurs(input jsonl.Object, transcriptPath string) bool {
	inChats := filepath.Base(filepath.Dir(transcriptPath)) == "chats"
	return inChats || input.Has("submitted_prompt") || input.Has("timestamp") && input.Has("permission_mode")
}

// EncodeHook implements agent.Hooked. The client shows a message that does not block only at the end of a turn.
func (Agent) EncodeHook(reply agent.HookReply) string { return reply.JSON() }

// ReplyLimit implements agent.MCPClient. It also cuts at 1,000 lines. The first name ends in the server's.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 25_000, strings.HasPrefix(clientName, "qwen-cli-mcp-client") || clientName == "qwen-code-mcp-client"
}
