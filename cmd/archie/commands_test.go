package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/background"
	"archie/internal/paths"
)

// testKey is where a script keeps its testing.TB.
type testKey struct{}

var scriptCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	// exits CODE COMMAND… runs a command and checks its exit code.
	"exits": func(ts *testscript.TestScript, _ bool, args []string) {
		code := 0
		if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
			code = failure.ExitCode()
		}
		if strconv.Itoa(code) != args[0] {
			ts.Fatalf("exit code %d, want %s", code, args[0])
		}
	},
	// session ID DIR SCRIPT writes the Claude Code session that the file SCRIPT
	// describes (see claudetest) into the home folder, and sets $TRANSCRIPT to its path.
	"session": func(ts *testscript.TestScript, _ bool, args []string) {
		path := filepath.Join(ts.Getenv("HOME"), ".claude", "projects", "project", args[0]+".jsonl")
		script := expanded(ts, args[2])
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o700))
		ts.Check(os.WriteFile(path, claudetest.Transcript(args[0], ts.MkAbs(args[1]), script), 0o600))
		ts.Setenv("TRANSCRIPT", path)
	},
	// record FORMAT ID DIR SCRIPT is session for any format and script of agenttest.
	"record": func(ts *testscript.TestScript, _ bool, args []string) {
		i := slices.IndexFunc(agenttest.Formats, func(f agenttest.Format) bool { return f.Name == args[0] })
		session := agenttest.Session{ID: args[1], Dir: ts.MkAbs(args[2]), Script: ts.ReadFile(args[3])}
		ts.Setenv("TRANSCRIPT", agenttest.Formats[i].Write(ts.Value(testKey{}).(testing.TB), ts.Getenv("HOME"), session))
	},
	// submit PROMPT [FLAG…] runs the hook as Claude Code does for a prompt in
	// the session at $TRANSCRIPT. The event stays in $WORK/event.json.
	"submit": func(ts *testscript.TestScript, _ bool, args []string) {
		event, err := json.Marshal(map[string]string{"hook_event_name": "UserPromptSubmit", "prompt": args[0], "transcript_path": ts.Getenv("TRANSCRIPT")})
		ts.Check(err)
		path := filepath.Join(ts.Getenv("WORK"), "event.json")
		ts.Check(os.WriteFile(path, event, 0o600))
		ts.Check(ts.Exec("hook-with", append([]string{path}, args[1:]...)...))
	},
	// event NAME [MEMBERS [FLAG…]] runs the hook for an event in the session at
	// $TRANSCRIPT, with further members in its JSON, and a byte order mark before it.
	"event": func(ts *testscript.TestScript, _ bool, args []string) {
		event := fmt.Sprintf("\uFEFF{%q:%q,%q:%q", "hook_event_name", args[0], "transcript_path", ts.Getenv("TRANSCRIPT"))
		if len(args) > 1 && args[1] != "" {
			event += "," + args[1]
		}
		path := filepath.Join(ts.Getenv("WORK"), "marked-event.json")
		ts.Check(os.WriteFile(path, []byte(event+"}"), 0o600))
		ts.Check(ts.Exec("hook-with", append([]string{path}, args[min(2, len(args)):]...)...))
	},
	// indexed N waits until a scan in the background has stored N sessions, and has ended.
	"indexed": func(ts *testscript.TestScript, _ bool, args []string) {
		stored := regexp.MustCompile(`Index: .* of ` + args[0] + ` session`)
		for start := time.Now(); ts.Exec("archie", "doctor") != nil || !stored.MatchString(ts.ReadFile("stdout")); time.Sleep(20 * time.Millisecond) {
			if time.Since(start) > 20*time.Second {
				ts.Fatalf("the index never held %s sessions", args[0])
			}
		}
		scans := background.Scans{Env: paths.Env{Home: ts.Getenv("HOME"), Getenv: ts.Getenv}}
		ts.Check(scans.Queue(func() error { return nil }))
	},
	// expand FILE replaces the variables in a file.
	"expand": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(expanded(ts, args[0])), 0o600))
	},
	// said AGE FILE gives every record in a transcript the time that long ago.
	"said": func(ts *testscript.TestScript, _ bool, args []string) {
		age, err := time.ParseDuration(args[0])
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(writtenAgo(ts.ReadFile(args[1]), age)), 0o600))
	},
	// written AGE FILE sets a file's time to that long ago.
	"written": func(ts *testscript.TestScript, _ bool, args []string) {
		age, err := time.ParseDuration(args[0])
		ts.Check(err)
		ts.Check(os.Chtimes(ts.MkAbs(args[1]), time.Time{}, time.Now().Add(-age)))
	},
	// older AGE FILE checks that a file was last written more than that long ago.
	"older": func(ts *testscript.TestScript, _ bool, args []string) {
		age, err := time.ParseDuration(args[0])
		ts.Check(err)
		file, err := os.Stat(ts.MkAbs(args[1]))
		ts.Check(err)
		if got := time.Since(file.ModTime()); got <= age {
			ts.Fatalf("it was written %s ago", got)
		}
	},
}

// expanded returns a file's text with its variables replaced. Windows paths get slashes, which JSON need not escape.
func expanded(ts *testscript.TestScript, file string) string {
	return os.Expand(ts.ReadFile(file), func(name string) string { return filepath.ToSlash(ts.Getenv(name)) })
}

// writtenAgo gives every record the same time, some while before now.
func writtenAgo(records string, age time.Duration) string {
	stamp := `"timestamp":"` + time.Now().Add(-age).UTC().Format(time.RFC3339) + `"`
	return regexp.MustCompile(`"timestamp":"[^"]*"`).ReplaceAllString(records, stamp)
}
