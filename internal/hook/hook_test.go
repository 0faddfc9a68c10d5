package hook

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"archie"
	"archie/internal/agent/agenttest"
	"archie/internal/sessions"
)

func TestOnlyALookupIsBlockedWhenReadingFails(t *testing.T) {
	for want, fault := range map[string]func(){
		"ran out of time": func() { time.Sleep(time.Minute) },
		"internal error":  func() { panic("a bug") },
		"cannot read":     func() {},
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
	agenttest.WriteFile(t, path, "no transcript")
	// The archive meets the fault when it looks for its index.
	archive := &archie.Archive{Home: env.Home, Getenv: func(string) string {
		fault()
		return ""
	}}
	var out strings.Builder
	start := time.Now()
	err := Hook{Archive: archive, Finder: sessions.NewFinder(env, "")}.Run(t.Context(), strings.NewReader(string(event)), &out)
	if err != nil || time.Since(start) > deadline {
		t.Fatalf("took %v: %v", time.Since(start), err)
	}
	return out.String()
}
