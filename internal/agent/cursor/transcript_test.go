package cursor_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/cursor"
	"archie/internal/transcript"
)

func line(role, text, more string) string {
	return `{"role":"` + role + `","message":{"content":[{"type":"text","text":` + strconv.Quote(text) + `}` + more + "]}}\n"
}

func TestTranscripts(t *testing.T) {
	const call, form = `,{"type":"tool_use","name":"Read"}`, `,{"type":"tool_use","name":"AskQuestion","input":` +
		`{"questions":[{"id":"q","prompt":"Which?"}]}}`
	ended := func(more string) string { return `{"type":"turn_ended",` + more + "}\n" }
	for _, c := range []struct{ name, script, want string }{
		{"context that has the tag", line("user", "<rules>Read <user_query>, is it?</rules>\n<user_query>\nWhy?\n</user_query>", ""), "user: Why?"},
		{"no wrapper at all", line("user", "Why?", ""), "user: Why?"},
		{"no wrapper among wrapped ones", "user: A?\n" + line("user", "Is it injected?", ""), "user: A?"},
		{"another wrapper", "user: A?\n" + line("user", "<user_message>B?</user_message>", ""), "user: A?\nuser: B?"},
		{"a finished task", line("user", "<user_query>Briefly inform the user about the task result. Any?</user_query>", ""), "notify"},
		{"other orders", line("user", "<user_query>A job ended. Tell the user, will you?</user_query>", ""), "notify"},
		{"the same words typed", "user: Should we tell the user?", "user: Should we tell the user?"},
		{"a plan being run", line("user", "<user_query>\nIs it slow?\n\nImplement the plan as specified, it is attached.\n</user_query>", ""), "user"},
		{"only hidden reasoning", line("assistant", "[REDACTED]", call), "tool"},
		{"reasoning", line("assistant", "Port 3000.\n\nThe user is asking about ports.\n\nIs that all?", ""), "say: Port 3000."},
		{"reasoning alone", line("assistant", "The user wants a port. Which?", ""), ""},
		{"plans in narration", line("assistant", "Looking.\n\nIt may be 80, but I need to check.", call), "pre: Looking.\ntool"},
		{"no reasoning", line("assistant", "So.\n\nThe user table is new.\n\nWait, do you want it?", ""), "say: So.\n\nThe user table is new.\n\nWait, do you want it?"},
		{"a form that waits", line("assistant", "", form), "form: Which?"},
		{"a form that was answered", line("assistant", "", form) + "say: Done.", "form: Which?\nchoice\nsay: Done."},
		{"an error", "user: A?\n" + ended(`"status":"error"`), "user: A?\nfail"},
		{"an abort as an error", "user: A?\n" + ended(`"status":"error","error":"User aborted request"`), "user: A?\nstop"},
		{"a turn with no lines", "say: So.\nstop:", "say: So."},
		{"waking up", "say: So.\nsay: It is done.", "say: So.\nnotify\nsay: It is done."},
	} {
		t.Run(c.name, func(t *testing.T) { agenttest.Expect(t, agenttest.CursorTranscript.Play(t, c.script).Events, c.want) })
	}
}

func TestAReplyHasItsPromptsTime(t *testing.T) {
	events := agenttest.CursorTranscript.Play(t, line("user", "<timestamp>Monday, Mar 2, 2026, 9:00 AM (UTC)</timestamp>\n<user_query>\nA?", "")+"say: a.").Events
	if !events[1].Time.Equal(agenttest.Start) {
		t.Errorf("got %+v", events[1])
	}
}

func TestAnUnknownRoleIsDamage(t *testing.T) {
	if s := agenttest.CursorTranscript.Play(t, "user: A?\n"+line("person", "B?", "")); s.Damage.First != 2 {
		t.Errorf("got %+v", s.Damage)
	}
}

func TestTheClock(t *testing.T) {
	for stamp, want := range map[string]string{
		"Monday, Mar 2, 2026, 3:01 PM (UTC-5)":         "2026-03-02T20:01:00Z",
		"Monday, Mar 2, 2026, 12:10 AM (UTC+5:30)":     "2026-03-01T18:40:00Z",
		"Monday, Mar 2, 2026, 9:00\u202fAM (UTC-3:30)": "2026-03-02T12:30:00Z",
		"Monday, Mar 2, 2026, 9:00 AM (UTC)":           "2026-03-02T09:00:00Z",
		"soon":                                         "0001-01-01T00:00:00Z",
	} {
		script := line("user", "<timestamp>"+stamp+"</timestamp>\n<user_query>\nWhy?\n</user_query>", "")
		if got := agenttest.CursorTranscript.Play(t, script).Events[0].Time.Format(time.RFC3339); got != want {
			t.Errorf("%q gave %s, want %s", stamp, got, want)
		}
	}
}

func TestATranscriptFindsItsFolderBySlug(t *testing.T) {
	home := t.TempDir()
	dir := filepath.Join(home, "my", "..", "my shop", ".web_app")
	agenttest.Check(t, os.MkdirAll(dir, 0o700))
	agenttest.Check(t, os.Mkdir(filepath.Join(home, "my"), 0o700))
	slug := strings.Trim(regexp.MustCompile(`[^a-zA-Z0-9]+`).ReplaceAllString(dir, "-"), "-")
	agenttest.WriteFile(t, filepath.Join(home, ".cursor/chats/0a1b/other/meta.json"), `{"cwd":"/gone/known shop"}`)
	for slug, want := range map[string]string{slug: dir, "gone-known-shop": "/gone/known shop", "gone-shop": "gone-shop"} {
		path := filepath.Join(home, ".cursor", "projects", slug, "agent-transcripts", "old.jsonl")
		agenttest.WriteFile(t, path, line("user", "Why?", ""))
		s := agenttest.Read(t, cursor.Agent{}, transcript.Ref{Path: path})
		if s.Dir != want || (cursor.Agent{}).Resume(s.Header) != nil {
			t.Errorf("got %+v, want the folder %s", s.Header, want)
		}
	}
}

func TestASubagentsTranscriptIsNotListed(t *testing.T) {
	home := t.TempDir()
	path := agenttest.CursorTranscript.Write(t, home, agenttest.Session{ID: "the-parent", Dir: "/srv/shop", Script: "user: A?"})
	subagent := filepath.Join(path, "..", "subagents", "child.jsonl")
	agenttest.WriteFile(t, subagent, line("user", "<user_query>\nB?\n</user_query>", ""))
	refs, s := agenttest.List(cursor.Agent{}, agenttest.Env(home)), agenttest.Read(t, cursor.Agent{}, transcript.Ref{Path: subagent})
	if len(refs) != 1 || !s.Subagent || len(s.Events) > 0 {
		t.Errorf("found %+v, and read %+v", refs, s)
	}
}
