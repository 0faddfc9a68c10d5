package hook

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude"
	"archie/internal/app"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// faulty is Claude Code with a reader that never gives a session.
type faulty struct {
	claude.Agent
	fault func()
}

func (f faulty) Read(agent.Source) (*transcript.Session, error) {
	f.fault()
	return nil, io.ErrUnexpectedEOF
}

func TestOnlyALookupIsBlockedWhenReadingFails(t *testing.T) {
	for want, fault := range map[string]func(){
		"ran out of time": func() { time.Sleep(time.Minute) },
		"internal error":  func() { panic("a bug") },
		"unexpected EOF":  func() {},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := submit(t, "Which port does the shop use?", fault); got != "" {
				t.Errorf("%s: an ordinary prompt got %s", want, got)
			}
			if got := submit(t, "/asks", fault); !strings.Contains(got, `"decision":"block"`) || !strings.Contains(got, want) {
				t.Errorf("%s: a lookup got %s", want, got)
			}
			time.Sleep(time.Hour) // of the test's own clock, for the abandoned work to end
		})
	}
}

func submit(t *testing.T, prompt string, fault func()) string {
	env := agenttest.Env(t.TempDir())
	path := filepath.Join(env.Home, "empty.jsonl")
	event, _ := json.Marshal(map[string]string{"hook_event_name": "UserPromptSubmit", "prompt": prompt, "transcript_path": path})
	agenttest.WriteFile(t, path, "")
	finder := &sessions.Finder{Env: env, Agents: []agent.Agent{faulty{fault: fault}}}
	var out strings.Builder
	start := time.Now()
	err := Hook{App: &app.App{Finder: finder, Now: time.Now}}.Run(t.Context(), strings.NewReader(string(event)), &out)
	if err != nil || time.Since(start) > deadline {
		t.Fatalf("took %v: %v", time.Since(start), err)
	}
	return out.String()
}
