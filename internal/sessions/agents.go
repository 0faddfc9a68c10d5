package sessions

import (
	"fmt"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/claude"
	"archie/internal/agent/cline"
	"archie/internal/agent/codex"
	"archie/internal/agent/copilot"
	"archie/internal/agent/cursor"
	"archie/internal/agent/gemini"
	"archie/internal/agent/opencode"
	"archie/internal/agent/pi"
	"archie/internal/agent/qwen"
	"archie/internal/agent/vscode"
	"archie/internal/jsonl"
)

// Agents returns every agent that archie reads.
func Agents() []agent.Agent {
	return []agent.Agent{
		claude.Agent{},
		codex.Agent{},
		gemini.Agent{},
		opencode.Agent{},
		pi.Agent{},
		copilot.Agent{},
		cursor.Agent{},
		vscode.Agent{},
		cline.Agent{},
		qwen.Agent{},
	}
}

// AgentNamed returns the adapter that a person means by name: "claude",
// "claude-code" and "claude_code" are one. "" stays "".
func AgentNamed(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	typed := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(name))
	for _, a := range Agents() {
		word := AgentWord(a.Name())
		names := []string{a.Name(), word, word + "_cli", word + "_code"}
		if known, ok := a.(agent.Aliased); ok {
			names = append(names, known.Aliases()...)
		}
		if slices.Contains(names, typed) {
			return a.Name(), nil
		}
	}
	return "", fmt.Errorf("unknown agent %q: use one of %s", name, strings.Join(AgentWords(), ", "))
}

// ReplyLimit returns how many bytes of a tool's text reach the model of the MCP
// client that has a name in its clientInfo. It returns false for one that archie does not know.
func ReplyLimit(clientName string) (bytes int, known bool) {
	for _, a := range Agents() {
		if client, ok := a.(agent.MCPClient); ok {
			if limit, ours := client.ReplyLimit(clientName); ours {
				return limit, true
			}
		}
	}
	return 0, false
}

// IsBorrowed reports whether a hook's event is from a client that runs the hooks of others.
func IsBorrowed(input jsonl.Object) bool {
	return slices.ContainsFunc(Agents(), func(a agent.Agent) bool {
		client, ok := a.(agent.Borrower)
		return ok && client.SentHook(input)
	})
}

// AgentWord is an adapter's name in one word: "claude" for "claude_code".
func AgentWord(adapter string) string {
	word, _, _ := strings.Cut(adapter, "_")
	return word
}

// AgentWords returns what --agent takes: the first word of each adapter's name.
func AgentWords() (words []string) {
	for _, a := range Agents() {
		words = append(words, AgentWord(a.Name()))
	}
	return words
}

// StatusSession selects the session that a client names to its status line's command, or else the current one.
func StatusSession(input []byte) Selector {
	object, _ := jsonl.Parse(input)
	for _, a := range Agents() {
		if host, ok := a.(agent.StatusHost); ok && host.StatusSession(object) != "" {
			return Selector{Session: host.StatusSession(object), Paths: true}
		}
	}
	return Selector{}
}
