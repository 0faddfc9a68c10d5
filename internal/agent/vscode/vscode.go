// Package vscode reads the sessions of VS Code's chat, and so of GitHub Copilot Chat,
// as written by VS Code 1.114 and as published from late 2025. In an editor's User folder:
//
//	workspaceStorage/<hash>/chatSessions/<session id>.jsonl, or .json
//	globalStorage/emptyWindowChatSessions/…   where no folder was open
//	workspaceStorage/<hash>/GitHub.copilot-chat/transcripts/<session id>.jsonl   Copilot's own copy (copy.go)
//
// A .json file is one object, {"sessionId","customTitle","requests":[…]}, and a request is
// a prompt with all of its response (request.go). A .jsonl file is a log of changes to
// that same object (log.go). A seq is a position: 2n-1 for prompt n, and 2n for its response.
package vscode

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/copilot"
	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const (
	name       = "vscode"
	chats      = "chatSessions"
	windowless = "emptyWindowChatSessions"
)

// Agent is the chat in VS Code.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "VS Code" }

// Aliases implements agent.Aliased.
func (Agent) Aliases() []string { return []string{"vs_code", "copilot_chat"} }

// Roots implements agent.Agent: VS Code's User folder, and that of each other build that is installed.
func (Agent) Roots(env paths.Env) []string {
	return editor.With(editor.Usual(env, "Code"), editor.Code(env))
}

// List implements agent.Agent. The root may also be any folder on the way from User to the sessions.
func (Agent) List(root string) []transcript.Ref {
	storage := filepath.Join(root, "workspaceStorage")
	folders := []string{filepath.Join(root, "globalStorage", windowless), filepath.Join(root, windowless), filepath.Join(root, chats)}
	switch filepath.Base(root) {
	case "workspaceStorage":
		storage = root
	case chats, windowless:
		folders = []string{root}
	}
	for _, entry := range disk.Entries(storage) {
		folders = append(folders, filepath.Join(storage, entry.Name(), chats), filepath.Join(storage, entry.Name(), copies))
	}
	found := make([][]transcript.Ref, len(folders))
	parallel.Each(len(folders), func(i int) { found[i] = listFolder(folders[i]) })

	// Saving a window as a workspace copies its sessions, which then go on in the copy.
	refs := slices.Concat(found...)
	slices.SortStableFunc(refs, func(a, b transcript.Ref) int {
		return cmp.Or(strings.Compare(a.ID, b.ID), rankOf(a)-rankOf(b), b.Modified.Compare(a.Modified))
	})
	return slices.CompactFunc(refs, func(a, b transcript.Ref) bool { return a.ID == b.ID })
}

// rankOf puts VS Code's own record of a session before Copilot's copy.
func rankOf(ref transcript.Ref) int {
	if ref.Fallback {
		return 1
	}
	return 0
}

// listFolder leaves out a .json file that a log has taken over from, and chats that were opened and never used.
func listFolder(folder string) (refs []transcript.Ref) {
	files := disk.Files(folder, 0, func(file string) bool { return disk.IsJSONL(file) || strings.HasSuffix(file, ".json") })
	logs := map[string]bool{}
	for _, ref := range files {
		if disk.IsJSONL(ref.Path) {
			logs[disk.Stem(ref.Path)] = true
		}
	}
	for _, ref := range files {
		ref.Agent, ref.ID, ref.Fallback = name, disk.Stem(ref.Path), isCopyAt(ref.Path)
		superseded := logs[ref.ID] && !disk.IsJSONL(ref.Path)
		if !superseded && !isUnused(ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// isUnused looks only into small files: with nothing but its input box, a chat takes a few KiB.
func isUnused(ref transcript.Ref) bool {
	const largest = 16 << 10
	if ref.Size > largest {
		return false
	}
	data, err := disk.ReadFile(ref.Path)
	return err == nil && !bytes.Contains(data, []byte(`message"`)) && Agent{}.Recognises(data) == agent.Certain
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match {
	first, _ := jsonl.Salvage(head) // it is often longer than the head
	if isSession(first) || isChange(jsonl.Record{Object: first}) || copilot.IsFromEditor(head) {
		return agent.Certain
	}
	return agent.StartsWith(head, isChange)
}

// isSession reports whether an object is a whole session, or the start of one.
func isSession(object jsonl.Object) bool {
	return object.Get("requests").IsArray() &&
		slices.ContainsFunc([]string{"sessionId", "responderUsername", "requesterUsername", "initialLocation"}, object.Has)
}

// Peek implements agent.Agent.
func (a Agent) Peek(source agent.Source) (transcript.Header, error) {
	if source.ID != "" && source.Fallback {
		header, err := copilot.Agent{}.Peek(source)
		return copyHeader(header), err
	}
	if source.ID != "" {
		return headerOf(source.Ref, ""), nil
	}
	session, err := a.Read(source) // a .json file has its id at the end
	if err != nil {
		return transcript.Header{}, err
	}
	return session.Header, nil
}

func headerOf(ref transcript.Ref, id string) transcript.Header {
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, id, disk.Stem(ref.Path))
	header := transcript.Header{Ref: ref}
	if folder := filepath.Dir(ref.Path); filepath.Base(folder) == chats {
		header.Dir = editor.Workspace(filepath.Dir(folder))
	}
	return header
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	stream, err := source.Open()
	if err != nil {
		return nil, err
	}
	source.Stream = stream
	if isCopyAt(source.Path) || copilot.IsFromEditor(stream.Head(4<<10)) {
		return readCopy(source)
	}
	if first, _ := jsonl.Parse(stream.Head(1 << 10)); first.Has("kind") {
		return readLog(source)
	}
	data, err := source.ReadAll()
	if err != nil {
		return nil, err
	}
	if document, whole := jsonl.Salvage(data); isSession(document) {
		return readDocument(source.Ref, document, whole), nil
	}
	source.Stream, err = jsonl.NewStream(bytes.NewReader(data)) // it may be a log with a damaged start
	if err != nil {
		return nil, err
	}
	return readLog(source)
}

func readDocument(ref transcript.Ref, document jsonl.Object, whole bool) *transcript.Session {
	var b builder
	session := &transcript.Session{Header: headerOf(ref, document.Get("sessionId").String())}
	session.Damage = agent.ReadMessages(document.Get("requests"), whole, b.add)
	if session.Damage.Lines > 0 {
		session.Damage.First = promptSeq(session.Damage.First)
	}
	session.Title, session.Events = document.Get("customTitle").String(), b.Events
	return session
}

// Calling implements agent.Caller.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	id := call.Meta["vscode.conversationId"]
	return id, id != ""
}
