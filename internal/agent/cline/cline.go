// Package cline reads the sessions of Cline, as written by its command line 2.18.0 and
// 3.0.76, and those of its editor extension, Roo Code, Zoo Code and the older Kilo Code.
// There are two unrelated formats, both in use:
//
//	sessions/<id>/<id>.messages.json   the messages that the model sees (session.go)
//	tasks/<id>/ui_messages.json        the messages that the person sees (task.go)
//
// Each is one JSON value that is written whole, so a seq is a message's position.
// The folder that a session ran in is in a file beside it (about.go).
//
// API keys are kept in the same tree. No file is opened but those named in this package.
package cline

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const (
	name          = "cline"
	sessionSuffix = ".messages.json"
	taskFile      = "ui_messages.json"
)

// Agent is Cline, with its forks.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Cline" }

// extension is Cline or a fork of it in an editor.
type extension struct {
	id       string // names its folder in globalStorage
	settings string // begins the names of its settings, where one can move that folder
	servers  string // the file of its MCP servers
}

var extensions = [...]extension{
	{"saoudrizwan.claude-dev", "", "cline_mcp_settings.json"},
	{"rooveterinaryinc.roo-cline", "roo-cline", "mcp_settings.json"},
	{"zoocodeorganization.zoo-code", "zoo-code", "mcp_settings.json"},
	{"kilocode.kilo-code", "kilo-code", "mcp_settings.json"},
}

// storage is the folder in which an installed extension has its tasks and settings.
type storage struct {
	extension
	folder string
	moved  string // the folder that it uses today instead, or ""
}

func storages(env paths.Env) (found []storage) {
	for _, user := range append(editor.Code(env), editor.Installed(env, "Cursor", "Windsurf")...) {
		for _, e := range extensions {
			for _, folder := range disk.Existing(filepath.Join(user, "globalStorage", e.id)) {
				found = append(found, storage{e, folder, e.movedTo(user)})
			}
		}
	}
	return found
}

func (e extension) movedTo(user string) string {
	if e.settings == "" {
		return ""
	}
	if folder := disk.Setting(filepath.Join(user, "settings.json"), e.settings+".customStoragePath"); filepath.IsAbs(folder) {
		return folder
	}
	return ""
}

func dataFolder(env paths.Env) string {
	if data := env.Getenv("CLINE_DATA_DIR"); data != "" {
		return env.Abs(data)
	}
	if home := env.Folder("CLINE_DIR", ".cline"); home != "" {
		return filepath.Join(home, "data")
	}
	return ""
}

// Aliases implements agent.Aliased.
func (Agent) Aliases() []string { return []string{"roo", "roo_code"} }

// Roots implements agent.Agent: Cline's own folders, and those of each extension that is installed.
func (Agent) Roots(env paths.Env) (roots []string) {
	if data := dataFolder(env); data != "" {
		roots = append(roots, filepath.Join(data, "sessions"), filepath.Join(data, "tasks"))
	}
	if sessions := env.Getenv("CLINE_SESSION_DATA_DIR"); sessions != "" {
		roots = append(roots, env.Abs(sessions))
	}
	for _, s := range storages(env) {
		roots = append(roots, filepath.Join(s.folder, "tasks"))
		if s.moved != "" {
			roots = append(roots, filepath.Join(s.moved, "tasks"))
		}
	}
	return roots
}

// List implements agent.Agent. Resuming a task can make a session with its id, which then stands for both.
func (Agent) List(root string) (refs []transcript.Ref) {
	for _, entry := range disk.Entries(root) {
		folder := filepath.Join(root, entry.Name())
		if entry.Name() == taskFile || entry.Name() == filepath.Base(root)+sessionSuffix {
			folder = root // it is one session's, copied alone
		}
		id := filepath.Base(folder)
		for _, file := range []string{id + sessionSuffix, taskFile} {
			path := filepath.Join(folder, file)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				refs = append(refs, transcript.Ref{Agent: name, ID: id, Path: path, Modified: info.ModTime(), Size: info.Size(), Fallback: file == taskFile})
				break
			}
		}
	}
	return refs
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match {
	document, _ := jsonl.Salvage(head)
	if isSession(document) || isTask(head) {
		return agent.Certain
	}
	return agent.NoMatch
}

// Peek implements agent.Agent.
func (a Agent) Peek(source agent.Source) (transcript.Header, error) {
	if source.ID != "" {
		return aboutOf(source.Ref).Header, nil
	}
	session, err := a.Read(source)
	if err != nil {
		return transcript.Header{}, err
	}
	return session.Header, nil
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	data, err := source.ReadAll()
	if err != nil {
		return nil, err
	}
	switch document, whole := jsonl.Salvage(data); {
	case isSession(document):
		return readSession(source.Ref, document, whole), nil
	case isTask(data):
		return readTask(source.Ref, data), nil
	case len(bytes.Trim(data, "[] \t\r\n")) == 0:
		return &transcript.Session{Header: aboutOf(source.Ref).Header, Empty: true}, nil
	}
	return nil, agent.ErrNotTranscript
}

// WatchPaths implements agent.MultiFile: only its manifest says that a session was stopped.
func (Agent) WatchPaths(session transcript.Ref) []string {
	if strings.HasSuffix(session.Path, sessionSuffix) {
		return []string{manifestOf(session.Path)}
	}
	return nil
}

// Resume implements agent.Resumer. What was started in an editor reopens only there.
func (Agent) Resume(session transcript.Header) []string {
	if aboutOf(session.Ref).source != "cli" {
		return nil
	}
	return []string{"cline", "--id", session.ID}
}
