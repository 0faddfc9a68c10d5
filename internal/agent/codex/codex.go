// Package codex reads the rollouts of Codex CLI, as written by versions 0.29,
// 0.120 and 0.169:
//
//	<home>/sessions/YYYY/MM/DD/rollout-<time>-<thread id>[_<rollout id>].jsonl[.zst]
//	<home>/archived_sessions/rollout-…
//
// There are three generations. The last two put each record in an envelope,
// {"timestamp","type","payload"}, and open with a session_meta:
//
//	0.29   bare items: message, function_call. Injected context is told by its text
//	0.120  event_msg: user_message, agent_message, thread_rolled_back
//	0.169  event_msg: item_completed, whose item is a UserMessage or an AgentMessage
//
// In an envelope every message is also a response_item, among injected context
// and compaction summaries that look the same, so only tool calls and forms are
// taken from those. Editors wrap what was typed (text.go), a thread can span
// several files (thread.go), and a fork can repeat its parent (fork.go).
package codex

import (
	"bytes"
	"cmp"
	"path/filepath"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const name = "codex"

// Agent is Codex CLI.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Codex" }

// Roots implements agent.Agent. The root is Codex's home, since the files of
// one thread can be in its archive as well as among its sessions.
func (Agent) Roots(env paths.Env) []string { return []string{homeFolder(env)} }

func homeFolder(env paths.Env) string { return env.Folder("CODEX_HOME", ".codex") }

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match { return agent.StartsWith(head, known) }

// known reports whether only Codex writes such a record.
func known(record jsonl.Record) bool {
	switch record.Get("type").String() {
	case "session_meta", "response_item", "event_msg", "turn_context":
		return true
	case "message":
		return record.Get("role").IsString() && record.Get("content").IsArray() && !record.Get("model").Exists()
	}
	return record.Get("record_type").Is("state") || isBareHeader(record)
}

func isBareHeader(record jsonl.Record) bool {
	return !record.Get("type").Exists() && disk.IsUUID(record.Get("id").String()) && record.Has("instructions")
}

// origin is what a rollout says of itself.
type origin struct {
	thread, dir, branch string
	scripted, subagent  bool
	parent              string // the thread that it was forked from
	base                int    // how many ordinals it takes over from earlier files
}

// originOf reads the records that describe a rollout, and is zero for others.
func originOf(record jsonl.Record) origin {
	switch kind := record.Get("type"); {
	case kind.Is("session_meta"):
		meta := record.Get("payload").Object()
		source := meta.Get("source")
		return origin{
			thread: meta.Get("id").String(), dir: meta.Get("cwd").String(), branch: meta.Get("git").Get("branch").String(),
			parent: meta.Get("forked_from_id").String(), scripted: isScripted(meta),
			// The desktop app marks some threads that people type in as a subagent's, but with a string as the source.
			subagent: !source.IsString() && (meta.Get("thread_source").Is("subagent") || source.Get("subagent").Exists()),
			base:     meta.Get("history_base").Get("end_ordinal_exclusive").Int(),
		}
	case kind.Is("turn_context"):
		return origin{dir: record.Get("payload").Get("cwd").String()}
	case kind.Is("message") && record.Get("role").Is("user"):
		if text := textOf(record.Get("content")); markup.Opens(text, "<environment_context>") {
			return origin{dir: markup.Between(text, "<cwd>", "</cwd>")}
		}
	case isBareHeader(record):
		return origin{thread: record.Get("id").String()}
	}
	return origin{}
}

// isScripted reports whether a program started a thread: exec, the SDK, an automation, or the upkeep of memories.
func isScripted(meta jsonl.Object) bool {
	source, starter := meta.Get("source"), meta.Get("thread_source")
	byScript := source.Is("exec") || source.Is("mcp") || meta.Get("originator").HasPrefix("codex_sdk")
	byClient := starter.Is("automation") || starter.HasPrefix("memory")
	return byScript || byClient
}

// learn fills in what is not known yet. The first value stays, since a fork can repeat its parent's session_meta.
func (o *origin) learn(from origin) {
	dir := cmp.Or(o.dir, from.dir)
	if o.thread == "" {
		*o = from
	}
	o.dir = dir
}

func (o origin) header(ref transcript.Ref) transcript.Header {
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, o.thread, disk.Stem(ref.Path))
	return transcript.Header{Ref: ref, Dir: o.dir, Branch: agent.Branch(o.branch), Scripted: o.scripted, Subagent: o.subagent}
}

func peek(source agent.Source) (o origin, err error) {
	left := 16 // a rollout that has not named its folder by then never does
	err = source.PeekLines(func(record jsonl.Record) bool {
		o.learn(originOf(record))
		left--
		return o.dir != "" || left == 0
	})
	return o, err
}

// Peek implements agent.Agent.
func (Agent) Peek(source agent.Source) (transcript.Header, error) {
	o, err := peek(source)
	return o.header(identified(source.Ref)), err
}

// titleOf looks a thread up in the list of names, where its last line counts.
func titleOf(home, thread string) (title string) {
	if home == "" || thread == "" {
		return ""
	}
	names, _ := disk.ReadFile(filepath.Join(home, "session_index.jsonl")) // often there is none
	for {
		i := bytes.Index(names, []byte(thread))
		if i < 0 {
			return title
		}
		var line []byte
		line, names, _ = bytes.Cut(names[bytes.LastIndexByte(names[:i], '\n')+1:], []byte("\n"))
		if entry, whole := jsonl.Parse(line); whole && entry.Get("id").Is(thread) {
			title = entry.Get("thread_name").String()
		}
	}
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("CODEX_THREAD_ID") }

// Resume implements agent.Resumer. Codex resumes a thread, at its newest file.
func (Agent) Resume(session transcript.Header) []string {
	thread, _ := idsOf(session.Path)
	return []string{"codex", "resume", cmp.Or(thread, session.ID)}
}
