// Package agenttest writes one conversation in any agent's format, for tests.
// Each line of a script is a step, and becomes as many records as the format needs:
//
//	user: Which port?       a prompt
//	pre: Let me look.       assistant text, a tool call, and its result
//	steer: And the host?    typed while that call ran
//	form: Card              the form "Which method?" (Card or Invoice), and this answer to it
//	say: Port 3000.         assistant text that ends the turn
//	stop:                   the person interrupting
//	fail:                   a rate limit in place of a reply
//	run: make               a tool call that runs this command; read: and edit: take a file
//	wait: make              such a call, which the person has yet to approve
//	plan: 1. Test.          a plan that is shown to the person
//	name: Ports             the person naming the session
//	branch: dev             a record that names the git branch
//	noise: Is this typed?   the text in every guise that is neither a prompt nor a reply
//	{"type":…}              a record as it is
//
// Step N happens at Start plus N minutes.
package agenttest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"archie/internal/agent"
	"archie/internal/paths"
)

// Start is the time at which every session begins.
var Start = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

// Format is one generation of an agent's transcripts.
type Format struct {
	Name  string
	Agent agent.Agent
	// Variable moves the agent's files from Folder, which is below the home folder.
	Variable, Folder string
	Lines            bool // a seq is a line of the file
	Untimed          bool // its messages have no times
	Stored           bool // a session is not one file, but rows of a database or many files
	Anonymous        bool // its id is in its path, and not in its content
	ByTurn           bool // all of a response is one record, with one seq and time

	idPrefix string
	path     string            // below Folder; {id}, {id8} and {dir}, the last name in Dir, are replaced
	steps    map[string]string // the records of each, one a line; "open" comes before the first
	store    func(t testing.TB, path string, s Session, records []string)
}

// Session is a conversation to be written.
type Session struct{ ID, Dir, Script string }

// Formats has every generation of every agent.
var Formats = []Format{
	Claude, Codex, CodexEvents, CodexBare, Gemini, GeminiDocument, OpenCode2, OpenCode1, OpenCodeFiles, Pi, Copilot,
	CursorTranscript, CursorInline, CursorHeaders, CursorChunks, VSCodeLog, VSCodeDocument, ClineSession, ClineTask, Qwen,
}

// ID returns a session id of the format's shape that differs for each n.
func (f Format) ID(n int) string {
	return fmt.Sprintf("%s%08x-0000-7000-8000-%012x", f.idPrefix, 0x01a00000+n, n)
}

// Has reports whether the format can record a kind of step.
func (f Format) Has(step string) bool { return f.steps[step] != "" }

// Write puts a session where the agent would under a home folder, and returns its path.
func (f Format) Write(t testing.TB, home string, s Session) string {
	t.Helper()
	names := strings.NewReplacer("{id}", s.ID, "{id8}", s.ID[:8], "{dir}", filepath.Base(s.Dir))
	path := filepath.Join(home, f.Folder, names.Replace(f.path))
	if f.store != nil {
		f.store(t, path, s, f.Records(t, s))
	} else {
		writeLines(t, path, s, f.Records(t, s))
	}
	return path
}

// Records returns the records of a session, each as one line of JSON.
func (f Format) Records(t testing.TB, s Session) (records []string) {
	t.Helper()
	for i, line := range strings.Split("open:\n"+strings.TrimSpace(s.Script), "\n") {
		line = strings.TrimSpace(line)
		kind, text, _ := strings.Cut(line, ":")
		templates := f.steps[kind]
		if strings.HasPrefix(line, "{") {
			templates = line
		} else if templates == "" && i > 0 && line != "" {
			t.Fatalf("%s has no step %q", f.Name, kind)
		}
		text, at := escaped(strings.TrimSpace(text)), Start.Add(time.Duration(i)*time.Minute)
		for template := range strings.Lines(templates) {
			parent := fmt.Sprintf(`"r%d"`, len(records))
			records = append(records, strings.NewReplacer(
				"$TEXT", text, "$INNER", escaped(text), "$SESSION", s.ID, "$DIR", escaped(s.Dir),
				"$ID", fmt.Sprintf("r%d", len(records)+1), "$PARENT", parent, "$N", strconv.Itoa(len(records)),
				"$CALL", fmt.Sprintf("call%d", i), "$TIME", at.Format(time.RFC3339), "$MS", millis(at),
				"$SOON", millis(at.Add(time.Second)), "$EARLIER", millis(at.Add(-time.Minute)),
			).Replace(strings.TrimSpace(template)))
		}
	}
	return records
}

func millis(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }

// escaped returns text as it stands inside a JSON string.
func escaped(text string) string {
	encoded, _ := json.Marshal(text) // a string always can be
	return string(encoded[1 : len(encoded)-1])
}

// wrapped puts each line of each step in place of the @ in an envelope, and adds an opening.
func wrapped(open, envelope string, steps map[string]string) map[string]string {
	for kind, templates := range steps {
		lines := strings.Split(templates, "\n")
		for i, line := range lines {
			lines[i] = strings.Replace(envelope, "@", strings.TrimSpace(line), 1)
		}
		steps[kind] = strings.Join(lines, "\n")
	}
	steps["open"] = open
	return steps
}

func array(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func indented(t testing.TB, document string) string {
	var out bytes.Buffer
	Check(t, json.Indent(&out, []byte(document), "", "  "))
	return out.String()
}

func writeLines(t testing.TB, path string, _ Session, records []string) {
	t.Helper()
	WriteFile(t, path, strings.Join(append(records, ""), "\n"))
}

// WriteFile writes a file, and the folders above it.
func WriteFile(t testing.TB, path, content string) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	Check(t, os.WriteFile(path, []byte(content), 0o600))
}

// Link makes a symbolic link, or skips the test. Windows can refuse to, and Wine can report success and make none.
func Link(t testing.TB, target, path string) {
	t.Helper()
	err := os.Symlink(target, path)
	if err == nil {
		_, err = os.Lstat(path)
	}
	if err != nil {
		t.Skip("no links on this system:", err)
	}
}

// Check ends a test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Env is a process with a home folder and nothing but the variables given, as name and value.
func Env(home string, variables ...string) paths.Env {
	return paths.Env{Home: home, Dir: home, Getenv: func(name string) string {
		for i := 0; i < len(variables); i += 2 {
			if variables[i] == name {
				return variables[i+1]
			}
		}
		return ""
	}}
}
