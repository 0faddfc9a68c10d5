package archie

import (
	"context"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

func TestRecapWaitsForTheLastReply(t *testing.T) {
	const (
		asked    = "user: Are the server logs rotated? Then make the banner blue.\n"
		answer   = "No, the server logs are not rotated: they stay in /var/log/shop."
		answered = asked + "pre: " + answer + " Now the banner.\n"
		looking  = asked + "pre: Let me look.\n"
		done     = "I made the banner blue."
		late     = 100 * time.Millisecond
	)
	for name, c := range map[string]struct {
		onDisk, passedOn, written string
		asks                      int
		waits                     time.Duration
	}{
		"nothing is passed on":            {answered, "", "say: " + done, 1, late},
		"its end is passed on":            {answered, done, "say: " + done, 1, late},
		"an earlier block answers again":  {answered, done, "say: " + answer + "\nsay: " + done, 0, late},
		"what is passed on answers":       {looking, answer, "say: " + answer, 0, 0},
		"it is never written":             {answered, done, "title: Logs", 1, time.Second},
		"nor is any of it ever passed on": {answered, "", "title: Logs", 0, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			env := agenttest.Env(t.TempDir())
			path := filepath.Join(env.Home, "s.jsonl")
			write := func(script string) {
				agenttest.WriteFile(t, path, string(claudetest.Transcript("s", env.Home, script)))
			}
			write(c.onDisk)
			defer time.AfterFunc(late-time.Millisecond, func() { write(c.onDisk + c.written) }).Stop()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second-time.Millisecond)
			defer cancel()

			a, began := &Archive{Home: env.Home}, time.Now()
			asks, err := a.Recap(ctx, Selector{Session: path, Paths: true}, c.passedOn)
			if waited := time.Since(began); err != nil || len(asks) != c.asks || waited != c.waits {
				t.Errorf("%s: %d asks after %v, %v; want %d after %v", name, len(asks), waited, err, c.asks, c.waits)
			}
		})
	}
}
