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
	EndedMidTurn     Ending = "stopped"    // nothing ended the turn, and it has long been silent
	NeedsPermission  Ending = "permission" // a tool waits for the person's approval
	NotEnded         Ending = "running"
)

// LastTurn is how a session's last turn stands.
type LastTurn struct {
	Ending Ending            // "" where the session has no events
	Active time.Time         // when its last record was written
	Call   *transcript.Event // the tool call that it was on, if any
}

// LastTurnOf passes over a prompt that is addressed to archie: the hook answers that, and no reply is due.
func LastTurnOf(session *transcript.Session) LastTurn {
	endings := map[transcript.End]Ending{
		transcript.Running: NotEnded, transcript.Done: EndedDone, transcript.Interrupted: EndedInterrupted, transcript.Failed: EndedFailed,
	}
	own := *session
	for len(own.Events) > 0 {
		last := &own.Events[len(own.Events)-1]
		if _, ours := transcript.Lookup(last.Text); !ours || !last.Typed() {
			turns := own.Turns()
			turn := &turns[len(turns)-1]
			found := LastTurn{endings[turn.End], lastRecordOf(&own), turn.LastCall()}
			if found.Ending == NotEnded && found.Call != nil && found.Call.Pending {
				found.Ending = NeedsPermission
			}
			return found
		}
		own.Events = own.Events[:len(own.Events)-1]
	}
	return LastTurn{Active: session.Modified}
}

// At returns the ending as it stands at a moment: a turn that has long been silent has stopped.
func (e Ending) At(lastRecord, now time.Time) Ending {
	if e == NotEnded && !stillRunning(lastRecord, now) {
		return EndedMidTurn
	}
	return e
}
