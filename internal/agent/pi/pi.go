// Package pi reads the sessions of the pi coding agent, as written by versions
// 0.73 and 1.10:
//
//	<agent folder>/sessions/--<folder slug>--/<time>_<session id>.jsonl
//
// The first line has the type "session". Each other line is an entry with an id
// and a parentId, and together they are a tree (tree.go). These matter:
//
//	message       by its role: user, or assistant with a stopReason
//	session_info  the person's name for the session
//
// Format version 1 has no ids, and each entry follows the one before.
package pi

import (
	"cmp"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const name = "pi"

// Agent is pi.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "pi" }

// Roots implements agent.Agent. Inside pi they include the running session's
// folder, which --session-dir may have put anywhere.
func (Agent) Roots(env paths.Env) (roots []string) {
	if folder := env.Getenv("PI_CODING_AGENT_SESSION_DIR"); folder != "" {
		roots = append(roots, env.Abs(folder))
	}
	if folder := agentFolder(env); folder != "" {
		roots = append(roots, filepath.Join(folder, "sessions"))
		roots = append(roots, sessionDirIn(folder, env)...)
	}
	roots = append(roots, sessionDirIn(filepath.Join(env.Dir, ".pi"), env)...)
	roots = append(roots, ohMyPiRoots(env)...)
	if file := env.Getenv("PI_SESSION_FILE"); file != "" {
		roots = append(roots, filepath.Dir(env.Abs(file)))
	}
	return roots
}

// sessionDirIn returns the folder for sessions that the settings in a folder name, if any.
func sessionDirIn(folder string, env paths.Env) []string {
	if dir := disk.Object(filepath.Join(folder, "settings.json")).Get("sessionDir").String(); dir != "" {
		return []string{env.Abs(dir)}
	}
	return nil
}

// ohMyPiRoots returns the folders of oh-my-pi, a fork that writes the same format.
func ohMyPiRoots(env paths.Env) []string {
	roots := []string{env.InHome(".omp", "agent", "sessions"), filepath.Join(env.XDG("XDG_DATA_HOME", ".local", "share"), "omp", "sessions")}
	for _, profile := range disk.Entries(env.InHome(".omp", "profiles")) {
		roots = append(roots, env.InHome(".omp", "profiles", profile.Name(), "agent", "sessions"))
	}
	return disk.Existing(roots...)
}

func agentFolder(env paths.Env) string { return env.Folder("PI_CODING_AGENT_DIR", ".pi", "agent") }

// List implements agent.Agent.
func (Agent) List(root string) []transcript.Ref {
	refs := disk.Files(root, 1, func(file string) bool { return disk.IsJSONL(file) && idOf(file) != "" })
	for i := range refs {
		refs[i].Agent, refs[i].ID = name, idOf(refs[i].Path)
	}
	return refs
}

// idOf reads a session's file name, and is "" for any other.
func idOf(path string) string {
	_, id, _ := strings.Cut(disk.Stem(path), "Z_")
	return id
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match { return agent.StartsWith(head, known) }

// known reports whether only pi writes such a record.
func known(record jsonl.Record) bool {
	kind := record.Get("type")
	isHeader := kind.Is("session") && record.Get("id").IsString() && record.Get("cwd").IsString()
	isMessage := kind.Is("message") && record.Get("message").Get("role").IsString()
	return isHeader || isMessage
}

// origin is what the first line says of a session.
type origin struct{ id, dir string }

func originOf(record jsonl.Record) origin {
	if !record.Get("type").Is("session") {
		return origin{}
	}
	return origin{record.Get("id").String(), record.Get("cwd").String()}
}

func (o origin) header(ref transcript.Ref) transcript.Header {
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, o.id, idOf(ref.Path), disk.Stem(ref.Path))
	return transcript.Header{Ref: ref, Dir: o.dir}
}

// Peek implements agent.Agent.
func (Agent) Peek(source agent.Source) (transcript.Header, error) {
	var o origin
	err := source.PeekLines(func(record jsonl.Record) bool {
		o = originOf(record)
		return known(record)
	})
	return o.header(source.Ref), err
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	var first origin
	var title, named string
	t := newTree()
	session, err := source.ReadSession(known, func(line jsonl.Record) func(int) {
		switch kind := line.Get("type"); {
		case kind.Is("session"):
			o := originOf(line)
			return func(int) { first = cmp.Or(first, o) }
		case kind.Is("title"): // oh-my-pi's first line
			text := strings.TrimSpace(line.Get("title").String())
			return func(int) { title = text }
		case !kind.Is("message") && !kind.Is("session_info") && !line.Has("parentId"):
			return nil
		}
		e := decode(line)
		return func(seq int) {
			title, named = cmp.Or(e.title, title), cmp.Or(e.name, named)
			t.add(seq, e)
		}
	})
	if err != nil {
		return nil, err
	}
	session.Header, session.Events = first.header(source.Ref), t.events()
	session.Title, session.Name = title, named
	return session, nil
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("PI_SESSION_ID") }

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	if path := filepath.ToSlash(session.Path); strings.Contains(path, "/.omp/") || strings.Contains(path, "/omp/sessions/") {
		return []string{"omp", "--resume", session.ID}
	}
	return []string{"pi", "--session", session.ID}
}
