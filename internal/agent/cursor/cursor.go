// Package cursor reads the chats of Cursor's editor and command line. No client was
// run: the formats are those of published files from May 2025 to mid 2026, and of
// other projects' notes. A chat has one id, and can be in any of
//
//	<User>/globalStorage/state.vscdb                      the editor's database (database.go, chat.go)
//	~/.cursor/projects/<slug>/agent-transcripts/<id>/<id>.jsonl   a transcript (transcript.go)
//	~/.cursor/chats/<hash>/<id>/store.db                  the command line's database (store.go)
//
// The editor's is preferred, since it keeps reasoning apart from the answer, and marks
// the prompts that nobody typed. The command line's is read where there is no transcript.
package cursor

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

const (
	name         = "cursor"
	databaseFile = "state.vscdb"
	transcripts  = "agent-transcripts"
)

// Agent is Cursor.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Cursor" }

func homeFolder(env paths.Env) string { return env.Folder("CURSOR_CONFIG_DIR", ".cursor") }

// Roots implements agent.Agent. The editor writes transcripts to ~/.cursor wherever the command line has been told to.
func (Agent) Roots(env paths.Env) (roots []string) {
	for _, user := range editor.With(editor.Usual(env, "Cursor"), editor.Installed(env, "Cursor")) {
		roots = append(roots, filepath.Join(user, "globalStorage"))
	}
	for _, home := range editor.With(homeFolder(env), disk.Existing(env.InHome(".cursor"))) {
		roots = append(roots, filepath.Join(home, "projects"))
	}
	return roots
}

// Databases implements agent.Store.
func (Agent) Databases(root string) []string {
	return append(disk.Existing(filepath.Join(root, databaseFile)), storesBeside(root, transcriptsIn(root))...)
}

// List implements agent.Agent. What cannot be listed is passed over.
func (Agent) List(root string) []transcript.Ref {
	refs := transcriptsIn(root)
	for _, store := range storesBeside(root, refs) {
		if chat, _ := storeSessions(store); len(chat) > 0 && !chat[0].Subagent {
			refs = append(refs, chat[0].Ref)
		}
	}
	for _, database := range disk.Existing(filepath.Join(root, databaseFile)) {
		chats, _ := listDatabase(database)
		for _, chat := range chats {
			refs = append(refs, chat.Ref)
		}
	}
	return refs
}

func transcriptsIn(root string) (refs []transcript.Ref) {
	for _, project := range disk.Entries(root) {
		refs = append(refs, listTranscripts(filepath.Join(root, project.Name(), transcripts))...)
	}
	return refs
}

// listTranscripts finds <id>/<id>.jsonl and the older <id>.jsonl, and so no subagent's.
func listTranscripts(folder string) (refs []transcript.Ref) {
	for _, entry := range disk.Entries(folder) {
		path := filepath.Join(folder, entry.Name())
		if !disk.IsJSONL(path) {
			path = filepath.Join(path, entry.Name()+".jsonl")
		}
		if ref, found := transcriptAt(path); found {
			refs = append(refs, ref)
		}
	}
	return refs
}

func transcriptAt(path string) (transcript.Ref, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return transcript.Ref{}, false
	}
	return transcript.Ref{Agent: name, ID: disk.Stem(path), Path: path, Modified: info.ModTime(), Size: info.Size(), Fallback: true}, true
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match {
	if sqlview.StartsDatabase(head) {
		const firstPage = 4096 // it has the schema, unless that is still in the log
		if bytes.Contains(head[:min(len(head), firstPage)], []byte("CREATE TABLE cursorDiskKV")) {
			return agent.Certain
		}
		return agent.Possible
	}
	// A first prompt can be longer than the head, with all that is attached to it.
	first, whole := jsonl.Salvage(head)
	isPrompt := hasEnvelope(first) && first.Get("message").IsObject() && first.Get("role").Is("user")
	if isPrompt && !whole {
		return max(agent.Possible, agent.StartsWith(head, known))
	}
	return agent.StartsWith(head, known)
}

// Sessions implements agent.Store.
func (Agent) Sessions(path string) ([]transcript.Header, error) {
	database, err := sqlview.IsDatabase(path)
	if err != nil {
		return nil, err
	}
	if !database && filepath.Base(path) == databaseFile {
		return nil, fmt.Errorf("%w: it is not a SQLite database", agent.ErrNotTranscript)
	}
	if !database {
		ref, _ := transcriptAt(path)
		return []transcript.Header{transcriptHeader(ref)}, nil
	}
	if isStore(path) {
		return storeSessions(path)
	}
	chats, err := listDatabase(path)
	headers := make([]transcript.Header, len(chats))
	folders := folderFinder{database: path}
	for i, chat := range chats {
		headers[i] = chat.Header
		headers[i].Dir = folders.of(chat)
	}
	return headers, err
}

var errGone = errors.New("the chat is no longer in it")

// Peek implements agent.Agent.
func (a Agent) Peek(source agent.Source) (transcript.Header, error) {
	headers, err := a.Sessions(source.Path)
	if err != nil {
		return transcript.Header{}, err
	}
	if i := slices.IndexFunc(headers, func(h transcript.Header) bool { return source.ID == "" || h.ID == source.ID }); i >= 0 {
		return headers[i], nil
	}
	return transcript.Header{}, errGone
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	if source.Stream != nil {
		return readTranscript(source)
	}
	switch database, err := sqlview.IsDatabase(source.Path); {
	case err != nil:
		return nil, err
	case database && isStore(source.Path):
		return readStore(source.Path)
	case database:
		return readChat(source.Ref)
	}
	return readTranscript(source)
}

// WatchPaths implements agent.MultiFile.
func (Agent) WatchPaths(session transcript.Ref) []string {
	if disk.IsJSONL(session.Path) {
		return nil
	}
	return sqlview.WatchPaths(session.Path)
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("CURSOR_CONVERSATION_ID") }

// Resume implements agent.Resumer. No command reopens a chat of the editor's.
func (Agent) Resume(session transcript.Header) []string {
	if filepath.Base(session.Path) != storeFile && commandLineStore(session.Ref) == "" {
		return nil
	}
	return []string{"cursor-agent", "--resume", session.ID}
}
