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

// EndingOf returns how a session's last turn stands, or "" if it has no events, and when its last record was written.
func EndingOf(session *transcript.Session) (Ending, time.Time) {
	turns := session.Turns()
	if len(turns) == 0 {
		return "", session.Modified
	}
	endings := map[transcript.End]Ending{
		transcript.Running: NotEnded, transcript.Done: EndedDone, transcript.Interrupted: EndedInterrupted, transcript.Failed: EndedFailed,
	}
	return endings[turns[len(turns)-1].End], lastRecordOf(session)
}

// At returns the ending as it stands at a moment: a turn that has long been silent has stopped.
func (e Ending) At(lastRecord, now time.Time) Ending {
	if e == NotEnded && !stillRunning(lastRecord, now) {
		return EndedMidTurn
	}
	return e
}
