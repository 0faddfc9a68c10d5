// Package gemini reads the sessions of Gemini CLI, as written by versions 0.37 and 0.61:
//
//	<home>/.gemini/tmp/<project>/chats/session-<time>-<8 characters of the id>.jsonl
//
// The first line has the sessionId. The others are:
//
//	{"id","type",…}    a message: user, gemini, or a notice. It is written again when it gains tool calls
//	{"$rewindTo":id}   that message and all after it were taken back
//	{"$set":{…}}       the title; or the whole history anew (snapshot.go)
//
// Before 0.39 the file ends in .json, and is one object with a list of the same
// messages (document.go).
//
// The agent is no Resumer: resuming leaves a stub, which the client's clean-up
// takes for a broken session, and it then deletes every file with that id.
package gemini

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const (
	name     = "gemini_cli"
	headSize = 1024 // as a rule holds a first line, or what a document has before its messages
)

// Agent is Gemini CLI.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Gemini CLI" }

// Roots implements agent.Agent. The second is used under the macOS sandbox.
func (Agent) Roots(env paths.Env) []string {
	home := homeFolder(env)
	if home == "" {
		return nil
	}
	return []string{filepath.Join(home, ".gemini", "tmp"), filepath.Join(home, ".cache", ".gemini", "tmp")}
}

// homeFolder is the folder that holds .gemini.
func homeFolder(env paths.Env) string { return env.Folder("GEMINI_CLI_HOME") }

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match {
	return max(agent.StartsWith(head, known), matchDocument(head))
}

// known reports whether only Gemini CLI writes such a record.
func known(record jsonl.Record) bool {
	if kind := record.Get("type"); kind.Is("user") || kind.Is("gemini") {
		return record.Get("id").IsString() && record.Get("content").Exists()
	}
	return record.Get("projectHash").IsString() || record.Get("$set").Get("lastUpdated").Exists()
}

// origin is what a session says of itself.
type origin struct {
	id       string
	subagent bool
}

func originOf(record jsonl.Object) origin {
	return origin{record.Get("sessionId").String(), record.Get("kind").Is("subagent")}
}

func (o origin) header(ref transcript.Ref) transcript.Header {
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, o.id, disk.Stem(ref.Path))
	return transcript.Header{Ref: ref, Dir: projectOf(ref.Path), Subagent: o.subagent}
}

// Peek implements agent.Agent.
func (Agent) Peek(source agent.Source) (transcript.Header, error) {
	o, err := peek(source)
	return o.header(source.Ref), err
}

func peek(source agent.Source) (origin, error) {
	stream, err := source.Open()
	if err != nil {
		return origin{}, err
	}
	first, _ := jsonl.Parse(stream.Head(headSize)) // the members that fit are enough
	o := originOf(first)
	switch {
	case o.id != "":
	case isDocument(stream):
		source.Stream = stream
		data, err := source.ReadAll()
		fields, _ := jsonl.Parse(data) // as above
		return originOf(fields), err
	default:
		for record := range jsonl.Peek(stream) {
			o = originOf(record.Object)
			if known(record) {
				break
			}
		}
	}
	return o, stream.Close()
}

// projectOf finds the folder that a session ran in, which its transcript does not say.
func projectOf(path string) string {
	chats := filepath.Dir(path)
	if filepath.Base(chats) != "chats" {
		return ""
	}
	project := filepath.Dir(chats)
	if root, err := disk.ReadFile(filepath.Join(project, ".project_root")); err == nil {
		return strings.ToValidUTF8(strings.TrimSpace(string(root)), "\uFFFD")
	}
	registry := disk.Object(filepath.Join(project, "..", "..", "projects.json"))
	for dir, slug := range registry.Get("projects").Object().All() {
		// Older versions name a project's folder by the hash of its path.
		hash := sha256.Sum256([]byte(dir))
		if folder := filepath.Base(project); slug.Is(folder) || hex.EncodeToString(hash[:]) == folder {
			return dir
		}
	}
	return ""
}

// Current implements agent.Host. Gemini CLI tells its hooks, and nothing else that it runs.
func (Agent) Current(env paths.Env) string { return env.Getenv("GEMINI_SESSION_ID") }
