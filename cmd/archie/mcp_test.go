package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"archie"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

// server is `archie mcp` in a home folder of its own, with a client.
type server struct {
	*testing.T
	home   string
	client *sdk.ClientSession
}

func startServer(t *testing.T, env ...string) *server { return startServerFor(t, "test", env...) }

func startServerFor(t *testing.T, clientName string, env ...string) *server {
	s := &server{T: t, home: t.TempDir()}
	command := s.archie("mcp")
	command.Env = append(command.Env, env...)
	client, err := sdk.NewClient(&sdk.Implementation{Name: clientName}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	agenttest.Check(s, err)
	s.client = client
	t.Cleanup(func() { agenttest.Check(s, client.Close()) })
	return s
}

func (s *server) archie(args ...string) *exec.Cmd {
	command := exec.Command("archie", args...)
	command.Dir, command.Env = s.home, bareEnv(s.home)
	return command
}

func (s *server) write(path string, age time.Duration, data []byte) {
	path = filepath.Join(s.home, ".claude", path)
	agenttest.WriteFile(s, path, string(data))
	agenttest.Check(s, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
}

func (s *server) session(id string, age time.Duration, script string) {
	s.write("projects/p/"+id+".jsonl", age, claudetest.Transcript(id, s.home, script))
}

func (s *server) call(tool, args string, meta sdk.Meta) *sdk.CallToolResult {
	result, err := s.client.CallTool(s.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args), Meta: meta})
	agenttest.Check(s, err)
	if whole, _ := json.Marshal(result); len(whole) >= 30_000 {
		s.Fatalf("%s %s: a reply of %d bytes", tool, args, len(whole))
	}
	return result
}

// fields is every field of every result.
type fields struct {
	archie.Asks
	Matches  []archie.Ask     `json:"matches"`
	Messages []archie.Message `json:"messages"`
	Sessions []archie.Session `json:"sessions"`
}

// decode leaves out what differs from run to run.
func (s *server) decode(data []byte, err error) (f fields) {
	agenttest.Check(s, err)
	agenttest.Check(s, json.Unmarshal(data, &f))
	f.Receipt.GeneratedAt, f.Receipt.ElapsedMS = time.Time{}, 0
	return f
}

func (s *server) result(tool, args string, meta sdk.Meta) fields {
	return s.decode(json.Marshal(s.call(tool, args, meta).StructuredContent))
}

func TestMCPGivesWhatTheCommandLineGives(t *testing.T) {
	s := startServer(t)
	s.session("1111", 0, "user: Is ops@example.com the owner?\npre: Let me look at the list.\ntool: t\nsay: Yes, of the shop.\nuser: Why?")
	for _, c := range [][3]string{
		{"session_asks", `{}`, "asks"},
		{"session_asks", `{"session_id":"11","unanswered_only":true}`, "asks 11 --unanswered"},
		{"session_asks", `{"since":"2026-03-02T09:02:00Z"}`, "asks --since 2026-03-02T09:02:00Z"},
		{"session_asks", `{"include_raw":true,"method":"regex_v1"}`, "asks --include-raw --method regex_v1"},
		{"session_asks", `{"limit":1}`, "asks --limit 1"},
		{"session_show", `{"seq":4,"context":1}`, "session show --seq 4 --context 1"},
		{"session_asks", `{"limit":null}`, "asks"},
		{"session_show", `{"session_id":"1111#4"}`, "session show 1111 --seq 4"},
		{"session_show", `{"session_id":"#4"}`, "session show --seq 4"},
		{"session_show", `{}`, "session show"},
		{"session_asks", `{"session_id":"1111#4"}`, "asks 1111#4"},
		{"session_waiting", `{"since":"2026-01-01"}`, "waiting --since 2026-01-01"},
		{"session_list", `{}`, "session list"},
		{"session_recall", `{"query":"owner"}`, "recall owner"},
	} {
		got, want := s.result(c[0], c[1], nil), s.decode(s.archie(strings.Fields(c[2]+" --json")...).Output())
		if !reflect.DeepEqual(got, want) || len(got.Asks.Asks)+len(got.Matches)+len(got.Sessions) == 0 {
			t.Errorf("%s %s:\n got %+v\nwant %+v", c[0], c[1], got, want)
		}
	}
}

func TestMCPRefusals(t *testing.T) {
	s := startServer(t)
	s.session("1111", 0, "user: Why?")
	for args, want := range map[string]string{
		`{"limit":0}`:   "from 1 to 500",
		`{"limit":501}`: "from 1 to 500",
		`{"session_id":".claude/projects/p/1111.jsonl"}`: "never a path",
		`{"session_id":"9"}`:                             "no session matches",
		`{"since":"soon"}`:                               "is not a time",
	} {
		result := s.call("session_asks", args, nil)
		if said, _ := json.Marshal(result.Content); !result.IsError || !strings.Contains(string(said), want) {
			t.Errorf("%s: got %s, want an error with %q", args, said, want)
		}
	}
}

func TestOffsetGetsTheRestOfACutReply(t *testing.T) {
	const questions = 150
	s, answer := startServer(t), strings.Repeat("A \"long\" answer, 長い. ", 4000)+"End."
	s.session("1111", 0, "user: Why?\nsay: "+answer+strings.Repeat("\nuser: Which port?\nsay: "+answer[:230], questions-1))
	listed, text, calls := map[int]bool{}, "", 0
	for more := true; more; calls++ {
		r := s.result("session_asks", fmt.Sprintf(`{"limit":500,"offset":%d}`, len(listed)), nil)
		for _, ask := range r.Asks.Asks {
			listed[ask.Sequence] = true
		}
		more = r.Truncated
	}
	for offset, more := 0, true; more; calls++ {
		r := s.result("session_show", fmt.Sprintf(`{"seq":2,"offset":%d}`, offset), nil)
		text, offset, more = text+r.Messages[0].Text, r.NextOffset, r.Truncated
	}
	if len(listed) != questions || text != answer || calls < 4 {
		t.Errorf("%d calls gave %d of %d asks, and %d of %d bytes", calls, len(listed), questions, len(text), len(answer))
	}
}

func TestMCPKnowsItsCaller(t *testing.T) {
	s := startServer(t, "CLAUDE_CODE_SESSION_ID=stale")
	s.session("stale", 4*time.Hour, "user: Why?")
	s.session("parent", 3*time.Hour, "user: Why?")
	s.write("projects/p/parent/subagents/agent-1.jsonl", 0, claudetest.Transcript("parent", s.home, "tool: toolu_sub"))
	s.session("calling", 2*time.Hour, "user: Why?\ntool: toolu_own")
	s.session("newest", time.Hour, "user: Why?\nsay: So.\n"+`user: What was "toolu_own"?`)
	expect := func(want string, meta sdk.Meta) {
		t.Helper()
		if got := s.result("session_asks", `{}`, meta).Receipt.SessionID; got != want {
			t.Errorf("%v: got %s, want %s", meta, got, want)
		}
	}
	expect("calling", sdk.Meta{"claudecode/toolUseId": "toolu_own"})
	expect("parent", sdk.Meta{"claudecode/toolUseId": "toolu_sub"})
	expect("newest", sdk.Meta{"claudecode/toolUseId": "toolu_unwritten"})
	expect("parent", sdk.Meta{"threadId": "parent"})
	expect("stale", nil)
	s.write(fmt.Sprintf("sessions/%d.json", os.Getpid()), 0, []byte(`{"sessionId":"calling"}`))
	expect("calling", sdk.Meta{"claudecode/toolUseId": "toolu_unwritten"})
}

func TestToolsAreReadOnlyAndTwoAreAlwaysLoaded(t *testing.T) {
	s := startServer(t)
	list, err := s.client.ListTools(t.Context(), nil)
	agenttest.Check(s, err)
	var got []string
	for _, tool := range list.Tools {
		got = append(got, fmt.Sprint(tool.Name, " ", tool.Annotations.ReadOnlyHint, " ", tool.Meta["anthropic/alwaysLoad"] == true))
	}
	want := []string{
		"session_asks true true", "session_handover true false", "session_list true false",
		"session_recall true true", "session_show true false", "session_waiting true false",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

// text calls a tool as a client that gets nothing else.
func (s *server) text(tool, args string, most int) string {
	s.Helper()
	result := s.call(tool, args, nil)
	whole, _ := json.Marshal(result)
	if result.IsError || result.StructuredContent != nil || len(whole) > most {
		s.Fatalf("%s %s gave %d bytes: %.300s", tool, args, len(whole), whole)
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func TestAKnownAgentGetsCompactTextAlone(t *testing.T) {
	s := startServerFor(t, "claude-code")
	var script strings.Builder
	for i := range 50 {
		fmt.Fprintf(&script, "user: Which port does worker %d listen on?\nsay: Worker %[1]d listens on port 90%[1]d, as its settings say.\n", i)
	}
	s.session("1111", 0, script.String()+"user: Which port does worker 7 listen on?\nrun: grep port settings")
	list, err := s.client.ListTools(t.Context(), nil)
	agenttest.Check(s, err)
	for _, tool := range list.Tools {
		if tool.OutputSchema != nil {
			t.Errorf("%s promises structured content", tool.Name)
		}
	}
	for _, c := range [][3]string{
		{"session_asks", `{}`, "1111#100 answered: Which port does worker 49 listen on?\n  Worker 49 listens on port 9049"},
		{"session_asks", `{}`, "call again with offset=50"},
		{"session_recall", `{"query":"worker 7 port","limit":1}`, "searched\n1111#16 answered"},
		{"session_show", `{"session_id":"1111#2"}`, "Worker 0 listens"},
		{"session_waiting", `{"since":"2026-01-01"}`, "1111#102 unfinished (stopped): grep port settings"},
		{"session_list", `{}`, "51 asks, 1 open"},
		{"session_handover", `{"size":2000}`, "## Goal"},
	} {
		if got := s.text(c[0], c[1], 9000); !strings.Contains(got, c[2]) {
			t.Errorf("%s %s gave:\n%s", c[0], c[1], got)
		}
	}
}

func TestAReplyFitsItsClientAndPagesPastThat(t *testing.T) {
	const limit, lines = 8000, 3000
	s, next := startServerFor(t, "Cline"), regexp.MustCompile(`offset=(\d+)`)
	s.session("1111", 0, "user: Why?\nsay: "+strings.Repeat(`@\n`, lines)+strings.Repeat("\nuser: Which port?\nsay: It is port 80, 長い.", 300))
	all := func(tool, args string) (text string) {
		for offset := []string{"", "0"}; offset != nil; {
			page := s.text(tool, "{"+args+`,"offset":`+offset[1]+"}", limit)
			if strings.Count(page, "\n") > 1000 {
				t.Errorf("%s gave too many lines", tool)
			}
			text, offset = text+page, next.FindStringSubmatch(page)
		}
		return text
	}
	if got := strings.Count(all("session_asks", `"limit":500`), "Which port?"); got != 300 {
		t.Errorf("the pages have %d asks", got)
	}
	if got := strings.Count(all("session_show", `"seq":2`), "@"); got != lines {
		t.Errorf("the pages have %d lines", got)
	}
	s.text("session_handover", `{"size":50000}`, limit)
}
