package sessions

import "testing"

func TestAnMCPClientIsKnownByItsName(t *testing.T) {
	for name, want := range map[string]int{
		"claude-code": 33_000, "codex-mcp-client": 40_000, "gemini-cli-mcp-client": 40_000, "opencode": 51_200, "kilo": 51_200,
		"pi": 20_480, "github-copilot-developer": 20 << 10, "copilot-cli": 20_480, "cursor-vscode": 20_480, "Visual Studio Code - Insiders": 8_192,
		"Cline": 8_000, "@cline/core": 8_000, "qwen-cli-mcp-client-archie": 25_000,
		"": 0, "pipeline": 0, "my-claude-code-tool": 0,
	} {
		if got, known := ReplyLimit(name); got != want || known != (want > 0) {
			t.Errorf("%q: got %d, %t; want %d", name, got, known, want)
		}
	}
}
