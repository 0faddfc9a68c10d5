// Package qwen reads the sessions of Qwen Code, as written by versions 0.15.10 and 0.24.4:
//
//	<home>/projects/<folder>/chats/<session id>.jsonl, or chats/archive/…
//
// Each line is {"uuid","parentUuid","sessionId","timestamp","type","cwd"}, as in
// Claude Code, but its message has Gemini's "parts". These types matter:
//
//	user         a prompt; with a subtype, steering or the client's own words
//	assistant    a reply, with its reasoning and the tools that it calls; ask_user_question is a form
//	tool_result  the answers to a form
//	system       by subtype: custom_title, rewind, and ui_telemetry, the only trace of an API error
//
// Lines are only ever added. An interruption leaves none.
package qwen

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const name = "qwen"

// Agent is Qwen Code.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Qwen Code" }

func homeFolder(env paths.Env) string { return env.Folder("QWEN_HOME", ".qwen") }

// Roots implements agent.Agent. Where a setting moves the sessions, those from before it are still at home.
func (Agent) Roots(env paths.Env) (roots []string) {
	if runtime := env.Getenv("QWEN_RUNTIME_DIR"); runtime != "" {
		return []string{filepath.Join(env.Abs(runtime), "projects")}
	}
	settingsIn := []string{filepath.Join(env.Dir, ".qwen")}
	if home := homeFolder(env); home != "" {
		roots, settingsIn = append(roots, filepath.Join(home, "projects")), append(settingsIn, home)
	}
	for _, folder := range slices.Compact(settingsIn) {
		if moved := disk.Setting(filepath.Join(folder, "settings.json"), "advanced", "runtimeOutputDir"); moved != "" {
			roots = append(roots, filepath.Join(env.Abs(os.Expand(moved, env.Getenv)), "projects"))
		}
	}
	return roots
}

// List implements agent.Agent. Subagents have a folder of their own, beside chats.
func (Agent) List(root string) (refs []transcript.Ref) {
	for _, ref := range disk.Files(root, 3, disk.IsJSONL) {
		folder := strings.TrimSuffix(filepath.Dir(ref.Path), string(filepath.Separator)+"archive")
		ref.Agent, ref.ID = name, disk.Stem(ref.Path)
		isSidecar := strings.Contains(ref.ID, ".") // <id>.ledger.jsonl
		if filepath.Base(folder) == "chats" && !isSidecar {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match { return agent.StartsWith(head, known) }

// known reports whether only Qwen Code writes such a record.
func known(record jsonl.Record) bool {
	if !record.Get("uuid").IsString() || !record.Get("type").IsString() {
		return false
	}
	return record.Get("systemPayload").IsObject() || record.Get("provenance").Is("real_user") ||
		record.Get("message").Get("parts").IsArray()
}

// origin is what every record says of its session.
type origin struct {
	id, dir  string
	subagent bool
}

func originOf(record jsonl.Record) origin {
	if !record.Get("sessionId").IsString() {
		return origin{}
	}
	return origin{record.Get("sessionId").String(), record.Get("cwd").String(), record.Get("isSidechain").True()}
}

func (o origin) header(ref transcript.Ref) transcript.Header {
	if o.subagent {
		o.id = "" // it is the parent's
	}
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, o.id, disk.Stem(ref.Path))
	return transcript.Header{Ref: ref, Dir: o.dir, Subagent: o.subagent}
}

// Peek implements agent.Agent.
func (Agent) Peek(source agent.Source) (transcript.Header, error) {
	var o origin
	err := source.PeekLines(func(record jsonl.Record) bool {
		o = originOf(record)
		return o != origin{}
	})
	return o.header(source.Ref), err
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("QWEN_CODE_SESSION_ID") }

// Activities implements agent.Observable. Beside a transcript, <id>.runtime.json names the process that last had it open.
func (Agent) Activities(paths.Env) func(transcript.Ref) agent.Activity {
	host, _ := os.Hostname() // without it, no note is known to be this machine's
	return func(session transcript.Ref) agent.Activity {
		switch note := disk.Object(filepath.Join(filepath.Dir(session.Path), session.ID+".runtime.json")); {
		case !note.Get("hostname").Is(host):
			return agent.Unknown
		case agent.Runs(note.Get("pid").Int()):
			return agent.Open
		}
		return agent.Gone
	}
}

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	return []string{"qwen", "--resume", session.ID}
}
