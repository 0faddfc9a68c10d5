// Package copilot reads the sessions of GitHub Copilot CLI, as written by versions 1.0.64 to 1.0.102:
//
//	<home>/session-state/<session id>/events.jsonl
//
// Each line is {"type","data","id","timestamp"}. These matter:
//
//	session.start            the id and the folder
//	user.message             a prompt, unless it names another source
//	assistant.message        a reply, with the tools that it calls; ask_user is a form
//	human_response.recorded  the answer to a form; in older versions, tool.execution_complete
//	session.task_complete    the summary that is the reply on autopilot
//	hook.start, hook.end     of agentStop: the turn's end, or a hook that keeps it going
//	permission.requested, permission.completed
//	system.notification, abort, session.error
//
// Subagents write to the same file, on lines that have an agentId. Records are
// read in file order: after steering, a reply's originatingMessageId is wrong.
package copilot

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

const (
	name       = "copilot_cli"
	sessions   = "session-state"
	eventsFile = "events.jsonl"
)

// Agent is GitHub Copilot CLI.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "Copilot CLI" }

// Roots implements agent.Agent.
func (Agent) Roots(env paths.Env) []string {
	if home := homeFolder(env); home != "" {
		return []string{filepath.Join(home, sessions)}
	}
	return nil
}

func homeFolder(env paths.Env) string { return env.Folder("COPILOT_HOME", ".copilot") }

// List implements agent.Agent. It asks for each transcript by name, which costs
// far less than listing a folder for every session.
func (Agent) List(root string) (refs []transcript.Ref) {
	for _, entry := range disk.Entries(root) {
		path := root + string(filepath.Separator) + entry.Name() + string(filepath.Separator) + eventsFile
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			refs = append(refs, transcript.Ref{Agent: name, ID: entry.Name(), Path: path, Modified: info.ModTime(), Size: info.Size()})
		}
	}
	return refs
}

// Recognises implements agent.Agent.
func (Agent) Recognises(head []byte) agent.Match {
	if IsFromEditor(head) {
		return agent.NoMatch
	}
	return agent.StartsWith(head, known)
}

// IsFromEditor reports whether a file that starts with head is VS Code's, which writes these records too.
func IsFromEditor(head []byte) bool {
	for record := range jsonl.Records(head) {
		return record.Get("type").Is("session.start") && record.Get("data").Object().Has("vscodeVersion")
	}
	return false
}

// known reports whether only Copilot CLI writes such a record.
func known(record jsonl.Record) bool {
	switch record.Get("type").String() {
	case "session.start", "session.resume", "user.message", "assistant.message":
		return record.Get("data").IsObject()
	}
	return false
}

// origin is what the records that start and resume a session say of it.
type origin struct{ id, dir string }

func originOf(record jsonl.Record) origin {
	if kind := record.Get("type"); !kind.Is("session.start") && !kind.Is("session.resume") {
		return origin{}
	}
	data := record.Get("data").Object()
	return origin{data.Get("sessionId").String(), data.Get("context").Get("cwd").String()}
}

func (o origin) header(ref transcript.Ref) transcript.Header {
	fallback := disk.Stem(ref.Path)
	if filepath.Base(ref.Path) == eventsFile {
		fallback = filepath.Base(filepath.Dir(ref.Path))
	}
	ref.Agent, ref.ID = name, cmp.Or(ref.ID, o.id, fallback)
	if o.dir == "" {
		o.dir = workspaceOf(ref.Path)["cwd"]
	}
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

// workspaceOf reads the workspace.yaml beside a transcript, which is a flat map.
// A value that takes several lines is left out.
func workspaceOf(path string) map[string]string {
	values := map[string]string{}
	if !strings.HasPrefix(filepath.Base(path), eventsFile) {
		return values
	}
	data, _ := disk.ReadFile(filepath.Join(filepath.Dir(path), "workspace.yaml")) // it only adds to the transcript
	key := ""
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, " ") {
			delete(values, key)
			continue
		}
		var value string
		key, value, _ = strings.Cut(strings.TrimSpace(line), ": ")
		if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = unquoted
		} else if len(value) > 1 && value[0] == '\'' {
			value = strings.ReplaceAll(value[1:len(value)-1], "''", "'")
		}
		values[key] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return values
}

// Current implements agent.Host.
func (Agent) Current(env paths.Env) string { return env.Getenv("COPILOT_AGENT_SESSION_ID") }

// Activities implements agent.Observable. A client that has a session open keeps an inuse.<pid>.lock beside its transcript.
func (Agent) Activities(paths.Env) func(transcript.Ref) agent.Activity {
	return func(session transcript.Ref) (activity agent.Activity) {
		for _, entry := range disk.Entries(filepath.Dir(session.Path)) {
			var pid int
			if _, err := fmt.Sscanf(entry.Name(), "inuse.%d.lock", &pid); err != nil {
				continue
			}
			if agent.Runs(pid) {
				return agent.Open
			}
			activity = agent.Gone
		}
		return activity
	}
}

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	return []string{"copilot", "--resume=" + session.ID}
}
