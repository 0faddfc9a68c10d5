package claude

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
)

// asksCommand makes the client accept /asks. The model reads it only where the hook is missing.
//
//go:embed asks.md
var asksCommand string

// Wiring implements agent.Installable. A running client keeps rewriting .claude.json, so only the client may change it.
func (Agent) Wiring(env paths.Env, archie agent.Archie) agent.Wiring {
	config := configFolder(env)
	settings, project := filepath.Join(config, "settings.json"), filepath.Join(env.Dir, ".claude")
	shellName := agent.Member{} // of which only Windows has a choice
	if archie.Shell == agent.PowerShell {
		shellName = agent.Member{Name: "shell", Value: "powershell", Binding: true}
		if hasGitBash(env) {
			archie.Shell, shellName.Value = agent.POSIX, "bash"
		}
	}
	hook := archie.HookIn(settings, "claude", hookEvents)
	hook.Extra = shellName
	status := agent.Part{
		Name: agent.StatusLinePart, File: settings, Form: agent.JSONStatusLine, Key: []string{"statusLine"},
		Text: archie.Command("statusline"), Shell: archie.Shell,
	}
	server := archie.ServerIn(filepath.Join(env.Folder("CLAUDE_CONFIG_DIR"), ".claude.json"), "")
	server.Add = []string{"claude", "mcp", "add", "--scope", "user", "archie", "--", archie.Path, "mcp"}
	server.Remove = []string{"claude", "mcp", "remove", "--scope", "user", "archie"}
	server.NothingToDo = `already exists|^No .*MCP server`
	return agent.Wiring{
		Folder: config, Program: "claude",
		Parts: []agent.Part{
			hook,
			{Name: agent.CommandPart, File: filepath.Join(config, "commands", "asks.md"), Text: asksCommand, Mark: "# Written by archie,"},
			server,
			status,
		},
		Advice: "start a new session, and type /asks",
		NoHooks: agent.Switch{
			Files: []string{filepath.Join(project, "settings.local.json"), filepath.Join(project, "settings.json"), settings},
			Key:   []string{"disableAllHooks"}, When: true,
		},
	}
}

// hasGitBash reports whether the client finds Git Bash on Windows. Without it, it runs commands in PowerShell.
func hasGitBash(env paths.Env) bool {
	const variable = "CLAUDE_CODE_GIT_BASH_PATH"
	places := []string{env.Getenv(variable), settingsOf(env).Env[variable]}
	for _, programs := range disk.Existing(env.Getenv("ProgramFiles"), env.Getenv("ProgramFiles(x86)")) {
		places = append(places, filepath.Join(programs, "Git", "bin", "bash.exe"))
	}
	for _, folder := range filepath.SplitList(env.Getenv("PATH")) {
		if len(disk.Existing(filepath.Join(folder, "git.exe"))) > 0 {
			places = append(places, filepath.Join(folder, "..", "bin", "bash.exe"))
		}
	}
	return len(disk.Existing(places...)) > 0
}

// StatusSession implements agent.StatusHost.
func (Agent) StatusSession(input jsonl.Object) string {
	return cmp.Or(input.Get("transcript_path").String(), input.Get("session_id").String())
}

// userSettings is what archie reads of the person's settings.
type userSettings struct {
	EnabledPlugins    map[string]bool
	CleanupPeriodDays int
	Env               map[string]string
}

func settingsOf(env paths.Env) userSettings {
	s := userSettings{CleanupPeriodDays: 30}
	data, _ := os.ReadFile(filepath.Join(configFolder(env), "settings.json"))
	_ = json.Unmarshal(data, &s) // what cannot be read changes nothing
	return s
}

// Retention implements agent.Expiring.
func (Agent) Retention(env paths.Env) time.Duration {
	const century = 36_500 // days; a Duration holds less than three
	return time.Duration(min(settingsOf(env).CleanupPeriodDays, century)) * 24 * time.Hour
}

// HasPlugin implements agent.Pluggable.
func (Agent) HasPlugin(env paths.Env) bool {
	for plugin, on := range settingsOf(env).EnabledPlugins {
		if on && strings.HasPrefix(plugin, "archie@") {
			return true
		}
	}
	return false
}

// InPlugin implements agent.Pluggable.
func (Agent) InPlugin(env paths.Env) bool { return env.Getenv("CLAUDE_PLUGIN_ROOT") != "" }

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
	return e, e.Kind != agent.Ignored && !isForeign(input)
}

// isForeign reports whether an event is from another client that uses the same names. This one
// does not number its turns or keep transcripts in "chats", and dates no event that lacks a prompt's id.
func isForeign(input jsonl.Object) bool {
	inChats := filepath.Base(filepath.Dir(input.Get("transcript_path").String())) == "chats"
	onlyDated := input.Has("timestamp") && !input.Has("prompt_id")
	return inChats || onlyDated || input.Has("turn_id") || input.Has("submitted_prompt")
}

// EncodeHook implements agent.Hooked. Unless a block suppresses the prompt, the
// one line that shows of it during a turn is "Original prompt: …".
func (Agent) EncodeHook(reply agent.HookReply) string {
	if !reply.Block {
		return reply.JSON()
	}
	return strings.TrimSuffix(reply.JSON(), "}") + `,"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","suppressOriginalPrompt":true}}`
}

// ReplyLimit implements agent.MCPClient. A result of 33 KB was seen to go inline, and one of 66 KB to a file.
func (Agent) ReplyLimit(clientName string) (int, bool) {
	return 33_000, clientName == "claude-code"
}
