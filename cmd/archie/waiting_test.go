//go:build unix

package main

import (
	"os/exec"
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
