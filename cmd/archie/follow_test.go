//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"archie"
	"archie/internal/agent/agenttest"
	"archie/internal/browse/browsetest"
)

// followed waits until `asks --follow --json` has printed exactly these questions and statuses.
func (d *desk) followed(want ...string) {
	d.Helper()
	d.until(fmt.Sprintf("%q", want), func(s browsetest.Screen) bool {
		var got []string
		for line := range strings.Lines(s.Written) {
			var ask archie.Ask
			if json.Unmarshal([]byte(line), &ask) == nil {
				got = append(got, ask.Question+" "+string(ask.Status))
			}
		}
		return slices.Equal(got, want)
	})
}

const (
	portAnswered = "user: Which port?\nsay: Port 3000."
	hostAsked    = portAnswered + "\nuser: Which host?"
	hostAnswered = hostAsked + "\nsay: The host is alpha."
)

func TestFollowKeepsUpWithEveryAgent(t *testing.T) {
	for _, format := range agenttest.Formats {
		t.Run(format.Name, func(t *testing.T) {
			d := newDesk(t)
			write := func(script string) string {
				return format.Write(t, d.home, agenttest.Session{ID: format.ID(1), Dir: d.home, Script: script})
			}
			if path := write(portAnswered); filepath.Ext(path) == ".db" {
				// While OpenCode has its database open, what it writes is only in the log.
				db := agenttest.OpenDatabase(t, path)
				agenttest.Exec(t, db, "SELECT count(*) FROM sqlite_schema")
				t.Cleanup(func() { agenttest.Check(t, db.Close()) })
			}
			d.run("exec archie asks --follow --json")
			d.followed("Which port? answered")
			write(hostAsked)
			d.followed("Which port? answered", "Which host? no_reply_yet")
			write(hostAnswered)
			d.followed("Which port? answered", "Which host? no_reply_yet", "Which host? answered")
		})
	}
}

func TestFollowSeesAnOldOpenCodeReplyThatLeavesTheSessionFileAlone(t *testing.T) {
	d, format := newDesk(t), agenttest.OpenCodeFiles
	format.Write(t, d.home, agenttest.Session{ID: format.ID(1), Dir: d.home, Script: hostAsked})
	d.run("exec archie asks --follow --json --unanswered")
	d.followed("Which host? no_reply_yet")
	later := t.TempDir()
	format.Write(t, later, agenttest.Session{ID: format.ID(1), Script: hostAnswered})
	files, err := fs.Glob(os.DirFS(later), ".local/share/opencode/storage/[pm]*/*/*.json") // parts and messages
	agenttest.Check(t, err)
	for _, file := range slices.Backward(files) {
		agenttest.Check(t, os.MkdirAll(filepath.Join(d.home, filepath.Dir(file)), 0o700))
		agenttest.Check(t, os.Rename(filepath.Join(later, file), filepath.Join(d.home, file)))
	}
	d.followed("Which host? no_reply_yet", "Which host? answered")
}

func TestFollowStaysWithItsSessionInADatabaseNamedByPath(t *testing.T) {
	d, format := newDesk(t), agenttest.OpenCode2
	path := format.Write(t, d.home, agenttest.Session{ID: format.ID(1), Script: portAnswered})
	d.run("exec archie asks --follow --json " + path)
	d.followed("Which port? answered")
	format.Write(t, d.home, agenttest.Session{ID: format.ID(2), Script: strings.Repeat("user: Is this newer?\n", 9)})
	format.Write(t, d.home, agenttest.Session{ID: format.ID(1), Script: hostAsked})
	d.followed("Which port? answered", "Which host? no_reply_yet")
}

func TestFollowGoesOnInTheNewFileOfARewoundCodexThread(t *testing.T) {
	d, format := newDesk(t), agenttest.Codex
	thread := format.ID(1)
	format.Write(t, d.home, agenttest.Session{ID: thread, Dir: d.home, Script: portAnswered})
	d.run("exec archie asks --follow --json")
	d.followed("Which port? answered")
	records := format.Records(t, agenttest.Session{ID: thread, Dir: d.home, Script: "user: Which host?"})
	next := filepath.Join(d.home, ".codex/sessions/2026/04/01/rollout-2026-04-01T09-00-00-"+thread+"_"+format.ID(2)+".jsonl")
	agenttest.WriteFile(t, next, strings.Join(records, "\n")+"\n")
	d.followed("Which port? answered", "Which host? no_reply_yet")
}

func TestFollowSaysWhenAnEntryLeavesTheFilter(t *testing.T) {
	d := newDesk(t)
	path := d.session(1, hostAsked)
	d.run("exec archie asks --follow --unanswered 00000001")
	d.see(`\Aseq 3 +no-reply +Which host\?`)
	agenttest.Check(t, os.Remove(path))
	d.see(`cannot read`, `still\s*following`)
	d.session(1, hostAnswered)
	d.see(`^seq 4 +answered +Which host\?\n +09:03 +— The host is alpha\.`, `!Which port`)
}

func TestFollowStartsWithTheNewestOfALimit(t *testing.T) {
	d := newDesk(t)
	d.session(1, hostAnswered)
	d.run("exec archie asks --follow --json --limit 1 00000001")
	d.followed("Which host? answered")
	d.session(1, hostAnswered+"\nuser: Which user? Which group?")
	d.followed("Which host? answered", "Which user? no_reply_yet", "Which group? no_reply_yet")
}
