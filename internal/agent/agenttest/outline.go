package agenttest

import (
	"strings"
	"testing"

	"archie/internal/agent"
	"archie/internal/paths"
	"archie/internal/transcript"
)

var kindNames = map[transcript.Kind]string{
	transcript.Prompt: "user", transcript.Steer: "steer", transcript.Reply: "say", transcript.ToolCall: "tool", transcript.Form: "form",
	transcript.Choice: "choice", transcript.Notification: "notify", transcript.Schedule: "schedule", transcript.Interrupt: "stop", transcript.Failure: "fail",
}

// Outline gives events a line each: "user: Which port?", "pre: Let me look. (rewound)", "tool (run make)".
func Outline(events []transcript.Event) string {
	var lines []string
	for _, e := range events {
		line := kindNames[e.Kind]
		if e.Kind == transcript.Reply && e.Phase == transcript.Preamble {
			line = "pre"
		} else if e.Kind == transcript.Reply && e.Phase == transcript.Partial {
			line = "partial"
		}
		if e.Text != "" {
			line += ": " + e.Text
		}
		for _, action := range e.Actions {
			line += " (" + string(action.Verb) + " " + action.Object + ")"
		}
		if e.Pending {
			line += " (pending)"
		}
		if e.Queued {
			line += " (queued)"
		}
		if e.Free {
			line += " (free)"
		}
		if e.Rewound {
			line += " (rewound)"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Expect fails a test unless events have the outline, whose lines may be indented.
func Expect(t testing.TB, events []transcript.Event, outline string) {
	t.Helper()
	want := strings.ReplaceAll(strings.TrimSpace(outline), "\t", "")
	if got := Outline(events); got != want {
		t.Errorf("got events\n%s\n\nwant\n%s", got, want)
	}
}

// Read reads the session at a ref.
func Read(t testing.TB, a agent.Agent, ref transcript.Ref) *transcript.Session {
	t.Helper()
	session, err := a.Read(agent.Source{Ref: ref})
	Check(t, err)
	return session
}

// List returns the sessions that an agent finds in its surroundings.
func List(a agent.Agent, env paths.Env) (refs []transcript.Ref) {
	for _, root := range a.Roots(env) {
		refs = append(refs, a.List(root)...)
	}
	return refs
}

// Play writes a script in a new home folder, and reads it back.
func (f Format) Play(t testing.TB, script string) *transcript.Session {
	t.Helper()
	path := f.Write(t, t.TempDir(), Session{f.ID(1), "/srv/shop", script})
	return Read(t, f.Agent, transcript.Ref{ID: f.ID(1), Path: path})
}
