package hook

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/app"
)

// pointBack says so where a prompt asks what this session has already answered.
func (p *prompt) pointBack() {
	if p.session == nil {
		return
	}
	repeat, err := p.App.Repeat(*p.session, &p.Prompt)
	switch {
	case err != nil, repeat == nil:
	case p.HoldRepeats && p.Attended && p.firstHold(repeat):
		p.block(p.screen.Held(&repeat.Ask))
	default:
		p.offer(agent.HookReply{Text: p.screen.Repeat(&repeat.Ask)})
	}
}

// firstHold reports whether this session has never had this question held, and
// notes that it now has. The note is an empty file, since a block during a turn
// leaves nothing in the transcript. Where none can be made, nothing is held:
// the person could otherwise never get the prompt through.
func (p *prompt) firstHold(repeat *app.Repeat) bool {
	const kept = 30 * 24 * time.Hour
	state := p.App.Finder.Env.XDG("XDG_STATE_HOME", ".local", "state")
	folder := filepath.Join(state, "archie", "held")
	if state == "" || os.MkdirAll(folder, 0o700) != nil {
		return false
	}
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(repeat.SessionID+"\n"+repeat.Essence)))
	note, err := os.OpenFile(filepath.Join(folder, name), os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return false
	}
	for _, entry := range disk.Entries(folder) {
		if info, err := entry.Info(); err == nil && entry.Name() != name && p.App.Now().Sub(info.ModTime()) > kept {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that stays does no harm
		}
	}
	return note.Close() == nil
}
