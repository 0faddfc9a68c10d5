// Package claude reads the transcripts of Claude Code, as written by versions
// 1.0.117 to 2.1.358:
//
//	<config>/projects/<folder slug>/<session id>.jsonl
//
// Each line is a record with a top-level "type". These matter:
//
//	user             a prompt, a tool result, or machine text in a prompt's shape (typed.go)
//	assistant        one content block of a reply: text, thinking or a tool call, which can be a form (form.go) or a plan
//	attachment       where its type is queued_command, a prompt typed mid-turn
//	queue-operation  the input queue; up to 2.1.96 the only trace of a mid-turn prompt (queue.go)
//	system           where its subtype is turn_duration, the end of a turn
//	custom-title     the person's name for the session
//	ai-title, summary    the title, in that order of preference
//
// Others, such as progress and api-request-blob, repeat whole messages and are
// ignored. Records are read in file order: timestamps step backwards, and the
// parentUuid chain misses a fifth of all turns.
package claude

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf16"

	"archie/internal/agent"
	"archie/internal/agent/disk"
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
	return append(roots, coworkRoots(env)...)
}

// coworkFolder is where Claude Desktop's Cowork keeps a configuration folder for each of its sessions:
//
//	<organisation>/<workspace>/local_<id>/.claude/projects/<folder slug>/<session id>.jsonl
const coworkFolder = "local-agent-mode-sessions"

func coworkRoots(env paths.Env) []string {
	roots := []string{
		env.InHome("Library", "Application Support"),
		env.XDG("XDG_CONFIG_HOME", ".config"),
		env.Folder("APPDATA", "AppData", "Roaming"),
		filepath.Join(env.Folder("LOCALAPPDATA", "AppData", "Local"), "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming"),
	}
	for i := range roots {
		roots[i] = filepath.Join(roots[i], "Claude", coworkFolder)
	}
	return disk.Existing(roots...)
}

func configFolder(env paths.Env) string { return env.Folder("CLAUDE_CONFIG_DIR", ".claude") }

// List implements agent.Agent.
func (a Agent) List(root string) (refs []transcript.Ref) {
	if filepath.Base(root) == coworkFolder {
		projects, _ := fs.Glob(os.DirFS(root), "*/*/local_*/.claude/projects") // only a bad pattern is an error
		for _, folder := range projects {
			refs = append(refs, a.List(filepath.Join(root, folder))...)
		}
		return refs
	}
	refs = disk.Files(root, 1, func(file string) bool {
		return strings.HasSuffix(file, ".jsonl") || strings.HasSuffix(file, ".jsonl.gz")
	})
	for i := range refs {
		refs[i].Agent, refs[i].ID = name, disk.Stem(refs[i].Path)
	}
	return refs
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) (best agent.Match) {
	for record := range jsonl.Records(head) {
		best = max(best, matchOf(record))
		if best == agent.Certain {
			break
		}
	}
	return best
}

// matchOf says how sure it is that Claude Code wrote a record. A type and a
// sessionId are not enough: any program's log can have those.
func matchOf(record jsonl.Record) agent.Match {
	possible := record.Has("parentUuid") && record.Get("sessionId").IsString()
	switch record.Get("type").String() {
	case "user", "assistant":
		message := record.Get("message")
		if message.Get("content").Exists() {
			return agent.Certain
		}
		possible = message.IsObject()
	case "queue-operation", "file-history-snapshot", "custom-title", "ai-title", "last-prompt", "permission-mode":
		return agent.Certain
	case "attachment":
		possible = record.Get("attachment").Get("type").IsString()
	case "summary":
		possible = record.Get("summary").IsString()
	case "mode", "agent-name", "atis-latch", "cost-state", "tools-used", "api-request", "api-request-route", "api-request-shape", "api-request-blob":
		possible = record.Get("sessionId").IsString()
	}
	if possible {
		return agent.Possible
	}
	return agent.NoMatch
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	// Each version adds kinds of bookkeeping. They name the session that the file is named after.
	named := disk.Stem(source.Path)
	known := func(record jsonl.Record) bool {
		return matchOf(record) != agent.NoMatch || disk.IsUUID(named) && record.Get("sessionId").Is(named)
	}
	b := newBuilder(source.Size)
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		if r := decode(line, &b.learnt); r != nil {
			return func(seq int) {
				b.add(seq, r)
				r.recycle()
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.finish(session, source.Ref), nil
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
	entrypoint := record.Get("entrypoint") // not promptSource, which is "sdk" for a person in an editor too
	return origin{
		session:  record.Get("sessionId").Name(),
		dir:      record.Get("cwd").Name(),
		scripted: entrypoint.HasPrefix("sdk-") || entrypoint.Is("mcp") || entrypoint.Is("claude-code-github-action"),
		subagent: record.Get("isSidechain").True(),
	}
}

// header prefers the file's name as the id, since a fork can begin with its parent's records.
func (o origin) header(ref transcript.Ref) transcript.Header {
	ref.Agent = name
	if ref.ID == "" {
		ref.ID = disk.Stem(ref.Path)
		if !disk.IsUUID(ref.ID) && o.session != "" {
			ref.ID = o.session
		}
	}
	byMemoryPlugin := strings.Contains(o.dir, ".claude-mem") // its observer runs in its own folder
	return transcript.Header{Ref: ref, Dir: folderNow(o.dir, ref.Path), Scripted: o.scripted || byMemoryPlugin, Subagent: o.subagent}
}

// folderNow returns the folder that a session ran in. Where that is gone and the transcript
// has been moved under another folder's slug, the project was renamed, and it is that one.
func folderNow(dir, transcriptPath string) string {
	slug := filepath.Base(filepath.Dir(transcriptPath))
	below, isSlug := strings.CutPrefix(slug, "-")
	if runtime.GOOS == "windows" {
		below, isSlug = strings.Replace(slug, "--", "-", 1), strings.Index(slug, "--") == 1
	}
	if !isSlug || dir == "" || slug == slugOf(dir) || len(disk.Existing(dir)) > 0 {
		return dir
	}
	return cmp.Or(disk.Slugs(slugOf).Folder(below), dir)
}

// slugOf puts a dash for each UTF-16 unit that is no ASCII letter or digit: "-srv-my-shop".
func slugOf(path string) string {
	var slug []byte
	for _, unit := range utf16.Encode([]rune(path)) {
		if r := rune(unit); r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			unit = '-'
		}
		slug = append(slug, byte(unit))
	}
	return string(slug)
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("CLAUDE_CODE_SESSION_ID") }

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	if strings.Contains(session.Path, coworkFolder) {
		return nil // only the desktop app can reopen it
	}
	return []string{"claude", "--resume", session.ID}
}
