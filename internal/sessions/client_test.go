package sessions

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/transcript"
)

const deadPID = 1<<31 - 2

func TestClaudeCodeSaysWhatItIsDoing(t *testing.T) {
	type activityCase struct {
		pid  int
		note string
		want agent.Activity
	}
	live := os.Getpid()
	cases := []activityCase{
		{live, `"status":"busy"`, agent.Working},
		{live, `"status":"idle"`, agent.Idle},
		{live, `"status":"shell"`, agent.Idle},
		{live, `"status":"waiting","waitingFor":"permission prompt"`, agent.NeedsApproval},
		{live, `"status":"waiting","waitingFor":"input needed"`, agent.NeedsInput},
		{live, `"version":"2.1.80"`, agent.Open},
		{live, `"sessionId":"another","status":"busy"`, agent.Unknown},
		{deadPID, `"status":"waiting","waitingFor":"permission prompt"`, agent.Gone},
		{deadPID, `"status":"busy","pidDomain":"linux:m:pid:[1]"`, agent.Unknown},
	}
	if runtime.GOOS == "linux" {
		cases = append(cases, activityCase{live, `"status":"busy","procStart":"-1"`, agent.Gone})
	}
	for _, c := range cases {
		home := t.TempDir()
		agenttest.WriteFile(t, filepath.Join(home, ".claude", "sessions", fmt.Sprint(c.pid, ".json")), `{"sessionId":"s1",`+c.note+"}")
		find := Finder{Env: agenttest.Env(home), Agents: Agents()}
		if got := find.Activities()(transcript.Ref{Agent: "claude_code", ID: "s1"}); got != c.want {
			t.Errorf("%s gave %d, want %d", c.note, got, c.want)
		}
	}
}

func TestOtherClientsSayOnlyThatTheyRun(t *testing.T) {
	host, err := os.Hostname()
	agenttest.Check(t, err)
	for pid, want := range map[int]agent.Activity{os.Getpid(): agent.Open, deadPID: agent.Gone} {
		dir := t.TempDir()
		agenttest.WriteFile(t, filepath.Join(dir, fmt.Sprint("inuse.", pid, ".lock")), "")
		agenttest.WriteFile(t, filepath.Join(dir, "s1.runtime.json"), fmt.Sprintf(`{"pid":%d,"hostname":%q}`, pid, host))
		activity := (&Finder{Env: agenttest.Env(dir), Agents: Agents()}).Activities()
		for name, want := range map[string]agent.Activity{"copilot_cli": want, "qwen": want, "codex": agent.Unknown} {
			if got := activity(transcript.Ref{Agent: name, ID: "s1", Path: filepath.Join(dir, "s1.jsonl")}); got != want {
				t.Errorf("%s gave %d, want %d", name, got, want)
			}
		}
	}
}

func TestResumptionRefusesWhatIsNotSafe(t *testing.T) {
	find, session := Finder{Agents: Agents()}, transcript.Header{Ref: transcript.Ref{Agent: "codex", ID: "s1"}}
	session.Path = "rollout-2026--c---" + "0123456789abcdef0123456789abcde" + ".jsonl"
	if got := find.Resume(session); got != "codex resume s1" {
		t.Errorf("a file's name gave %q", got)
	}
	for _, ref := range []transcript.Ref{{Agent: "gemini_cli", ID: "s1"}, {Agent: "pi"}, {Agent: "pi", ID: "../s1"}, {Agent: "none", ID: "s1"}} {
		if _, err := find.Resumption(transcript.Header{Ref: ref}); err == nil {
			t.Errorf("%+v gave %v", ref, err)
		}
	}
}

func TestAHooksSessionIsFoundByItsIDWhereItsPathIsWrong(t *testing.T) {
	home, id := t.TempDir(), agenttest.Claude.ID(1)
	path := agenttest.Claude.Write(t, home, agenttest.Session{ID: id, Dir: "/srv/shop", Script: "user: Why?"})
	wrong := filepath.Join(home, ".claude", "projects", "shop--claude-worktrees-fix", id+".jsonl")
	find := Finder{Env: agenttest.Env(home), Agents: Agents()}
	for _, named := range []string{path, wrong, ""} {
		if found, err := find.Resolve(*find.Reported("claude_code", named, id)); found.Path != path || err != nil {
			t.Errorf("%q gave %+v, %v", named, found, err)
		}
	}
	for _, other := range []string{agenttest.Claude.ID(2), id[:8], ""} {
		if got := find.Reported("claude_code", wrong, other); got != nil {
			t.Errorf("%q gave %+v", other, got)
		}
	}
}
