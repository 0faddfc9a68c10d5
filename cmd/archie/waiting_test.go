//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
)

const deploy = "user: Prepare the release.\nsay: The release is tagged.\\n\\nShould I deploy the shop now, or wait for QA?\ntitle: Release"

func TestBrowseDismissesOneOfAPromptsQuestions(t *testing.T) {
	d := newDesk(t)
	d.session(1, "user: Which port?\nsay: Port 3000.\nuser: When do backups run? Are they tested?\nstop:")
	d.browse("00000001 --open")
	d.see(`2 open`, `d dismiss`)
	d.press("d", `Dismissed; D undoes it: When do`, `1 open`, `^▌○ Are they tested`, `!○ When do`)
	d.press("D", `Brought back`, `2 open`, `○ When do`)
	d.press("od", `1 open`, `interrupted; dismissed`)
	d.press("d", `2 open`, `!; dismissed`)
	d.press("Gd", `Only what is open can be dismissed`)

	elsewhere := exec.Command("/bin/sh", "-c", "archie dismiss --session 00000001")
	elsewhere.Env = d.env
	agenttest.Check(t, elsewhere.Run())
	d.see(`2 no-reply$`)
}

func TestBrowseAllKeepsUpWithWhatIsWaiting(t *testing.T) {
	d := newDesk(t)
	d.recent(1, 3*time.Hour, deploy)
	d.session(3, "user: Is this one too old?\nstop:")
	d.browse("--all")
	d.see(`Waiting in the last 14 days +1 open in 1 session`, `3h ago · shop · Release`, `^▌⚑ .*Should`, `resume: cd /srv/shop && claude`, `!too old`)
	d.recent(2, time.Hour, "user: When do backups run?\nstop:")
	d.see(`2 open in 2 sessions`, `^ ○ When do backups`, `^▌⚑ .*Should`)
	d.press(enter, `^ shop · 00000001 · Release`)
	d.press(escape, `^ Waiting`)
	d.press("d", `1 open in 1 session`, `^▌○ When do backups`, `!⚑ .*Should`)
	d.press("D", `2 open in 2 sessions`)
	d.press("/release"+enter, `^▌⚑ .*Should`, `!backups`)
}

func TestBrowseOpensAPassageAtItsMessage(t *testing.T) {
	d := newDesk(t)
	d.session(1, "user: Which port does the shop use?\nsay: The shop listens on port 3000.")
	d.session(2, "user: Set up the proxy.\nsay: It is set up.\\n\\nIt forwards the shop port to nginx.\\n\\nThat is all.")
	d.browse("00000001")
	d.press("rshop port"+enter, `^▌✓ Which port(.|\n)*^ ¶ `)
	d.press("G", `^▌¶ `, `00000002#2`, `┃ It forwards the shop port`, `  It is set up`)
	d.press(enter, `^ shop · 00000002`, `┃ It forwards the shop port`)
}

// note writes what Claude Code says of a process that has the nth session open.
func (d *desk) note(pid, n int, status string) {
	text := fmt.Sprintf(`{"pid":%d,"sessionId":"%08d-0000-4000-8000-000000000000","status":%q,"waitingFor":"permission prompt"}`, pid, n, status)
	agenttest.WriteFile(d, filepath.Join(d.home, ".claude", "sessions", fmt.Sprint(pid, ".json")), text)
}

func TestTheBoardGoesByWhatTheClientSays(t *testing.T) {
	const running, noSuchProcess = "user: Clean up.\nrun: rm -r build", 1 << 30
	d := newDesk(t)
	d.recent(1, time.Second, deploy)
	d.recent(2, time.Minute, running)
	d.note(os.Getpid(), 2, "waiting")
	d.browse("--all")
	d.see(`1 open, 1 unfinished in 2 sessions`, `^▌! Waits for your permission: rm`, `┃ rm -r build`, `^ ⚑ .*Should`)
	d.press("d", `Dismissed; D undoes it`, `!unfinished in`)
	d.press("D", `1 unfinished`)
	d.recent(2, 2*time.Hour, running)
	d.note(os.Getpid(), 2, "busy")
	d.see(`1 open in 1 session`)
	d.recent(3, time.Second, "user: Build it.\nrun: make")
	d.note(noSuchProcess, 3, "busy")
	d.see(`! Went silent in mid-turn, at: make`)
}

func TestTheBoardNamesWhatHasNoCommand(t *testing.T) {
	const fetch = `{"type":"assistant","message":{"content":[{"type":"tool_use","name":"WebFetch","id":"f","input":{}}]}}`
	d := newDesk(t)
	d.recent(1, time.Minute, "user: Read the page.\n"+fetch)
	d.note(os.Getpid(), 1, "waiting")
	d.recent(2, time.Minute, "user: Start a helper.\nsay: It has started.")
	d.note(os.Getppid(), 2, "waiting")
	d.run("archie waiting")
	d.see(`permission: WebFetch`, `permission: a tool of an agent`)
}

func TestAFailedTurnIsDismissedWhileItsClientRunsAHook(t *testing.T) {
	d := newDesk(t)
	d.recent(1, time.Minute, "user: Build it.\nfail: Rate limit reached.")
	d.note(os.Getpid(), 1, "busy")
	d.run("archie dismiss --session 00000001")
	d.see(`Dismissed 1 unfinished turn`)
}

func TestOneKeyResumesFromEveryList(t *testing.T) {
	for command, keys := range map[string]string{
		"browse 00000001": "R", "browse --all": "R", "browse 00000001 --open": "sR",
		"resume": enter, "resume release": enter, "resume deploy QA": "R",
	} {
		t.Run(command, func(t *testing.T) {
			d := newDesk(t)
			path := d.recent(1, time.Hour, deploy)
			records, err := os.ReadFile(path)
			agenttest.Check(t, err)
			agenttest.WriteFile(t, path, strings.ReplaceAll(string(records), "/srv/shop", d.home))
			agenttest.Check(t, os.WriteFile(filepath.Join(d.home, "claude"), []byte("#!/bin/sh\necho started $*"), 0o700))
			d.run("PATH=$PATH:$HOME archie " + command)
			d.see(`^▌`)
			if rest, picking := strings.CutPrefix(keys, "s"); picking {
				d.press("s", `1 ask · 1 open`)
				keys = rest
			}
			d.press(keys)
			d.see(`started --resume 00000001-`)
		})
	}
}

func TestBrowseSaysWhyASessionCannotBeResumed(t *testing.T) {
	d := newDesk(t)
	d.session(1, deploy)
	d.browse("00000001")
	d.press("R", `that folder is gone`)
}

func TestListsFoldWhatIsShared(t *testing.T) {
	d := newDesk(t)
	d.session(1, "user: Is the cache on? Is the cache shared?\nsay: The cache is on and shared.")
	d.browse("00000001")
	d.see(`2 answered`, `^▌✓ Is the cache on\? Is the cache`, `!^ ✓`)
	path := d.session(2, "user: Is the nightly build green?\nsay: It is green.")
	records, err := os.ReadFile(path)
	agenttest.Check(t, err)
	agenttest.WriteFile(t, path, strings.ReplaceAll(string(records), `"cwd"`, `"entrypoint":"sdk-ts","gitBranch":"ci","cwd"`))
	d.run("archie asks --all; archie session list")
	d.see(`And 1 ask in 1 scripted run`, `Is the cache on`, `!seq 2 answered +Is the nightly`, `shop \(ci\)`)
}
