package vscode

// The Copilot extension keeps a copy of a chat for its hooks, in the records of Copilot CLI,
// so a seq there is a line. It has no title, forms or errors, and counts only where VS Code saved none.

import (
	"cmp"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/copilot"
	"archie/internal/agent/editor"
	"archie/internal/transcript"
)

var copies = filepath.Join("GitHub.copilot-chat", "transcripts")

func isCopyAt(path string) bool { return strings.HasSuffix(filepath.Dir(path), copies) }

func readCopy(source agent.Source) (*transcript.Session, error) {
	session, err := copilot.Agent{}.Read(source)
	if err == nil {
		session.Header = copyHeader(session.Header)
	}
	return session, err
}

func copyHeader(header transcript.Header) transcript.Header {
	header.Agent, header.Fallback = name, true
	if isCopyAt(header.Path) {
		header.Dir = cmp.Or(editor.Workspace(filepath.Join(header.Path, "..", "..", "..")), header.Dir)
	}
	return header
}
