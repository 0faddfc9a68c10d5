package claude

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"archie/internal/agent/claude/claudetest"
	"archie/internal/rules"
	"archie/internal/transcript"
)

func TestOrderAndRepeats(t *testing.T) {
	under := func(parent, text string) string { return user(text, `"parentUuid":"`+parent+`"`) }
	checkEvents(t, []eventCase{
		{"a uuid is read once", "1 prompt Why? | 2 reply So.", script(user("Why?", `"uuid":"a"`), "say: So.", user("Why?", `"uuid":"a"`))},
		{"records without a uuid all count", "1 prompt Why? | 2 prompt Why?", script(user("Why?"), user("Why?"))},
		{"time may step back", "1 prompt Why? | 2 reply So.", script("user: Why?", assistant(textBlock("So."), `"timestamp":"2020-01-01T00:00:00Z"`))},
		{"blocks share a seq", "1 reply So. | 1 call t1", script(assistant(textBlock("So.") + `,{"type":"tool_use","id":"t1"}`))},
		{"choices follow their questions", "1 choice+free Z | 1 choice Y", script(userWith(`[{"type":"tool_result"}]`,
			`"toolUseResult":{"answers":{"A?":"Y","B?":"Z"},"questions":[{"question":"B?"},{"question":"A?","options":[{"label":"Y"}]}]}`))},
		{"blank text is no reply", "", script(assistant(textBlock("\n\n")))},
		{"a timer keeps its prompt", "1 schedule Done? | 1 call t1", script(assistant(`{"type":"tool_use","id":"t1","name":"CronCreate","input":{"prompt":"Done?"}}`))},
		{"a sibling prompt rewinds", "1 prompt+rewound A? | 2 reply+rewound So. | 3 prompt B?", script(under("p", "A?"), "say: So.", under("p", "B?"))},
		{"rewinds may overlap", "1 prompt A? | 2 prompt+rewound B? | 3 prompt+rewound C? | 4 prompt+rewound D? | 5 prompt E?", script(under("o", "A?"), under("p", "B?"), under("q", "C?"), under("q", "D?"), under("p", "E?"))},
		{"a later prompt does not", "1 prompt A? | 2 prompt B?", script(under("p", "A?"), under("q", "B?"))},
	})
}

func TestEventKeepsItsRecordsTimeIDAndPhase(t *testing.T) {
	events := read(t, script("pre: A", "say: B", assistant(textBlock("C")), assistant(textBlock("D"), `"isAbortedMidStream":true`))).Events
	if e := events[1]; e.ID != "s1-2" || !e.Time.Equal(claudetest.Start.Add(2*time.Minute)) {
		t.Errorf("the second event is %s at %v", e.ID, e.Time)
	}
	var phases []transcript.Phase
	for _, e := range events {
		phases = append(phases, e.Phase)
	}
	if want := []transcript.Phase{transcript.Preamble, transcript.Final, transcript.Unmarked, transcript.Partial}; !slices.Equal(phases, want) {
		t.Errorf("got phases %v, want %v", phases, want)
	}
}

func TestHeader(t *testing.T) {
	const summary, custom = `{"type":"summary","summary":"Old"}`, `{"type":"custom-title","customTitle":"Mine"}`
	const place = `"sessionId":"s1","cwd":"/shop"`
	for name, c := range map[string]struct {
		data []byte
		want transcript.Header
	}{
		"first folder":       {script("user: A", user("B", `"cwd":"/shop/web"`)), transcript.Header{}},
		"summary":            {script(summary, "user: A"), transcript.Header{Title: "Old"}},
		"latest title":       {script("title: One", "user: A", "title: Two", summary), transcript.Header{Title: "Two"}},
		"the person's title": {script(custom, "user: A", "title: Two"), transcript.Header{Name: "Mine", Title: "Two"}},
		"scripted":           {script(user("A", place, `"entrypoint":"sdk-cli"`)), transcript.Header{Scripted: true}},
		"an editor":          {script(user("A", place, `"entrypoint":"claude-vscode","promptSource":"sdk"`)), transcript.Header{}},
		"subagent":           {script(user("A", place, `"isSidechain":true`)), transcript.Header{Subagent: true}},
	} {
		c.want.Agent, c.want.ID, c.want.Dir = "claude_code", "s1", "/shop"
		if got := read(t, c.data).Header; got != c.want {
			t.Errorf("%s: read %+v, want %+v", name, got, c.want)
		}
		c.want.Title, c.want.Name = "", ""
		if got, err := (Agent{}).Peek(sourceOf(t, c.data)); got != c.want || err != nil {
			t.Errorf("%s: peeked %+v, %v, want %+v", name, got, err, c.want)
		}
	}
}

func TestATurnsEndIsMarked(t *testing.T) {
	const over = `{"type":"system","subtype":"turn_duration"}`
	var ends []int
	for _, e := range read(t, script("user: A", "pre: B", "tool: t1", over, "user: C", "say: D", "user: E", assistant(textBlock("F")))).Events {
		if e.Ends {
			ends = append(ends, e.Seq)
		}
	}
	if want := []int{3, 6}; !slices.Equal(ends, want) {
		t.Errorf("turns end at %v, want %v", ends, want)
	}
}

func TestAQueuedPromptKeepsItsIDAsItsRecordsCome(t *testing.T) {
	const removed = `{"type":"queue-operation","operation":"remove","timestamp":"2026-03-02T09:04:30Z"}`
	lines := []string{
		"user: Fix the cart.", queued("enqueue", "Which port?"), queued("enqueue", "Which host?"), queued("enqueue", "Which user?"),
		removed, removed, removed, "steer: Which port?", "steer: Which host?", "user: Which user?", "say: Port 3000 on localhost, as root.",
	}
	ids := map[string]string{}
	for end := range lines {
		for _, ask := range rules.Find(read(t, script(lines[:end+1]...)), rules.Default) {
			question := ask.Question.Text()
			if earlier, met := ids[question]; met && earlier != ask.ID {
				t.Errorf("%q has another id after line %d", question, end+1)
			}
			ids[question] = ask.ID
		}
	}
	if len(ids) != 3 {
		t.Errorf("found %v, want three questions", ids)
	}
}

func TestATranscriptThatWasMovedWithItsProject(t *testing.T) {
	home := t.TempDir()
	renamed, other, gone := filepath.Join(home, ".new 🛒"), filepath.Join(home, "other"), filepath.Join(home, "old")
	for _, dir := range []string{renamed, other} {
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ ran, under, want string }{
		{gone, renamed, renamed}, {other, renamed, other}, {gone, gone, gone}, {gone, gone + "-too", gone},
	} {
		source := sourceOf(t, claudetest.Transcript("s1", c.ran, "user: Why?"))
		source.Path = filepath.Join("projects", slugOf(c.under), "s1.jsonl")
		if got, err := (Agent{}).Peek(source); got.Dir != c.want || err != nil {
			t.Errorf("%+v gave %q, %v", c, got.Dir, err)
		}
	}
	if got := slugOf("/home/dev/Café/🛒x"); got != "-home-dev-Caf----x" {
		t.Errorf("the slug is %q", got)
	}
}
