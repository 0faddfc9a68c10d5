//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/browse/browsetest"
)

// desk is a home folder, and archie running in a terminal there.
type desk struct {
	*testing.T
	*browsetest.Terminal
	home string
	env  []string
}

func newDesk(t *testing.T, env ...string) *desk {
	t.Parallel()
	home := t.TempDir()
	// With SSH_TTY set, copying leaves this machine's clipboard alone.
	env = append(env, bareEnv(home, "TERM=xterm-256color", "TZ=UTC", "SSH_TTY=/dev/tty")...)
	return &desk{T: t, home: home, env: env}
}

// session writes the nth Claude Code session from a script (see claudetest), and returns its path.
func (d *desk) session(n int, script string) string { return d.recent(n, 0, script) }

// recent is session, with every record written some time ago. An age of 0 leaves the script's own times.
func (d *desk) recent(n int, age time.Duration, script string) string {
	id := fmt.Sprintf("%08d-0000-4000-8000-000000000000", n)
	path := filepath.Join(d.home, ".claude", "projects", "shop", id+".jsonl")
	records := string(claudetest.Transcript(id, "/srv/shop", script))
	if age > 0 {
		records = writtenAgo(records, age)
	}
	agenttest.WriteFile(d, path+".new", records)
	agenttest.Check(d, os.Rename(path+".new", path))
	return path
}

// run starts a shell command in a terminal of 100 columns and 20 rows.
func (d *desk) run(command string) {
	d.Helper()
	program := exec.Command("/bin/sh", "-c", command)
	program.Env, program.Dir = d.env, d.home
	terminal, err := browsetest.Start(program, 100, 20)
	agenttest.Check(d, err)
	d.Terminal = terminal
	d.Cleanup(func() { agenttest.Check(d, terminal.Close()) })
}

// browse starts the browser, and waits for its first screen.
func (d *desk) browse(args string) {
	d.Helper()
	d.run("exec archie browse " + args)
	d.see("^─")
}

// press types keys, and waits as see does.
func (d *desk) press(keys string, patterns ...string) {
	d.Helper()
	agenttest.Check(d, d.Type(keys))
	d.see(patterns...)
}

// see waits for a screen that matches every pattern, and none of those that start with "!".
func (d *desk) see(patterns ...string) browsetest.Screen {
	d.Helper()
	return d.until(fmt.Sprintf("%q", patterns), func(s browsetest.Screen) bool {
		for _, pattern := range patterns {
			pattern, absent := strings.CutPrefix(pattern, "!")
			if regexp.MustCompile("(?m)"+pattern).MatchString(s.String()) == absent {
				return false
			}
		}
		return true
	})
}

func (d *desk) until(what string, holds func(browsetest.Screen) bool) browsetest.Screen {
	d.Helper()
	screen, err := d.Until(holds)
	if err != nil {
		d.Fatalf("waiting for %s: %v", what, err)
	}
	return screen
}

// Keys, as a terminal sends them.
const (
	up, down         = "\x1b[A", "\x1b[B"
	left             = "\x1b[D"
	pageUp, pageDown = "\x1b[5~", "\x1b[6~"
	enter, escape    = "\r", "\x1b"
	backspace, tab   = "\x7f", "\t"
)

// Mouse buttons.
const leftButton, wheelUp, wheelDown = 0, 64, 65

func mouse(button, column, row int) string {
	return fmt.Sprintf("\x1b[<%d;%d;%dM", button, column, row)
}
