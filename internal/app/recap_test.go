package app

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/sessions"
)

func TestRecapWaitsForTheLastReply(t *testing.T) {
	const (
		answer = "No, the server logs are not rotated: they stay in /var/log/shop."
		start  = "user: Are the server logs rotated? Then make the banner blue.\npre: " + answer + " Now the banner.\n"
		done   = "I made the banner blue."
		late   = 100 * time.Millisecond
	)
	for name, c := range map[string]struct {
		passedOn, written string
		asks              int
		waits             time.Duration
	}{
		"nothing is passed on":            {"", "say: " + done, 1, late},
		"what is passed on answers":       {answer, "say: " + answer, 0, 0},
		"it is never written":             {done, "title: Logs", 1, time.Second},
		"nor is any of it ever passed on": {"", "title: Logs", 0, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			env := agenttest.Env(t.TempDir())
			path := filepath.Join(env.Home, "s.jsonl")
			write := func(script string) {
				agenttest.WriteFile(t, path, string(claudetest.Transcript("s", env.Home, script)))
			}
			write(start)
			defer time.AfterFunc(late-time.Millisecond, func() { write(start + c.written) }).Stop()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second-time.Millisecond)
			defer cancel()

			a, began := &App{Finder: &sessions.Finder{Env: env, Agents: sessions.Agents()}, Now: time.Now}, time.Now()
			asks, err := a.Recap(ctx, sessions.Selector{Session: path, Paths: true}, c.passedOn)
			if waited := time.Since(began); err != nil || len(asks) != c.asks || waited != c.waits {
				t.Errorf("%s: %d asks after %v, %v; want %d after %v", name, len(asks), waited, err, c.asks, c.waits)
			}
		})
	}
}
