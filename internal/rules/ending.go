package rules

import (
	"time"

	"archie/internal/transcript"
)

// Ending is how a session's last turn stands.
type Ending string

// The endings.
const (
	EndedDone        Ending = "done"
	EndedInterrupted Ending = "interrupted"
	EndedFailed      Ending = "failed"
	EndedMidTurn     Ending = "stopped" // nothing ended the turn, and it has long been silent
	NotEnded         Ending = "running"
)

// EndingOf returns how a session stands at a moment, or "" if it has no events.
func EndingOf(session *transcript.Session, now time.Time) Ending {
	turns := session.Turns()
	if len(turns) == 0 {
		return ""
	}
	switch turns[len(turns)-1].End {
	case transcript.Done:
		return EndedDone
	case transcript.Interrupted:
		return EndedInterrupted
	case transcript.Failed:
		return EndedFailed
	}
	if stillRunning(lastRecordOf(session), now) {
		return NotEnded
	}
	return EndedMidTurn
}
