// Package claude reads the transcripts of Claude Code, as written by versions
// 1.0.117 to 2.1.358:
//
//	<config>/projects/<folder slug>/<session id>.jsonl
//
// Each line is a record with a top-level "type". These matter:
//
//	user             a prompt, a tool result, or machine text in a prompt's shape (typed.go)
//	assistant        one content block of a reply: text, thinking or a tool call
//	attachment       where its type is queued_command, a prompt typed mid-turn
//	queue-operation  the input queue; up to 2.1.96 the only trace of a mid-turn prompt (queue.go)
//	custom-title, ai-title, summary    the title, in that order of preference
//
// Others, such as progress and api-request-blob, repeat whole messages and are
// ignored. Records are read in file order: timestamps step backwards, and the
// parentUuid chain misses a fifth of all turns.
package claude

import (
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const name = "claude_code"

// Agent is Claude Code.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Claude Code" }

// Roots implements agent.Agent.
func (Agent) Roots(env paths.Env) []string {
	var roots []string
	for _, config := range []string{configFolder(env), env.InHome(".claude"), env.InHome(".config", "claude")} {
		if config != "" {
			roots = append(roots, filepath.Join(config, "projects"))
		}
	}
	return roots
}

func configFolder(env paths.Env) string { return env.Folder("CLAUDE_CONFIG_DIR", ".claude") }

// List implements agent.Agent.
func (Agent) List(root string) []transcript.Ref {
	refs := agent.Files(root, 1, func(file string) bool {
		return strings.HasSuffix(file, ".jsonl") || strings.HasSuffix(file, ".jsonl.gz")
	})
	for i := range refs {
		refs[i].Agent, refs[i].ID = name, agent.Stem(refs[i].Path)
	}
	return refs
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) bool {
	for record := range jsonl.Records(head) {
		if known(record) {
			return true
		}
	}
	return false
}

// known reports whether only Claude Code writes such a record.
func known(record jsonl.Record) bool {
	switch kind := record.Get("type").String(); kind {
	case "user", "assistant":
		return record.Get("message").IsObject()
	case "summary":
		return record.Get("summary").IsString()
	case "queue-operation", "file-history-snapshot", "custom-title", "ai-title", "last-prompt", "permission-mode":
		return true
	default:
		return kind != "" && record.Get("sessionId").IsString()
	}
}

// Peek implements agent.Agent.
func (Agent) Peek(source agent.Source) (transcript.Header, error) {
	var first origin
	err := source.PeekLines(func(record jsonl.Record) bool {
		first = originOf(record)
		return first.dir != ""
	})
	return first.header(source.Ref), err
}

// origin is what nearly every record says of its session.
type origin struct {
	session, dir       string
	scripted, subagent bool
}

func originOf(record jsonl.Record) origin {
	return origin{
		session:  record.Get("sessionId").String(),
		dir:      record.Get("cwd").String(),
		scripted: strings.HasPrefix(record.Get("entrypoint").String(), "sdk-"),
		subagent: record.Get("isSidechain").True(),
	}
}

// header prefers the file's name as the id, since a fork can begin with its parent's records.
func (o origin) header(ref transcript.Ref) transcript.Header {
	ref.Agent = name
	if ref.ID == "" {
		ref.ID = agent.Stem(ref.Path)
		if !agent.IsUUID(ref.ID) && o.session != "" {
			ref.ID = o.session
		}
	}
	return transcript.Header{Ref: ref, Dir: o.dir, Scripted: o.scripted, Subagent: o.subagent}
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("CLAUDE_CODE_SESSION_ID") }

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	return []string{"claude", "--resume", session.ID}
}
