package agent

import (
	"os"
	"runtime"
	"syscall"

	"archie/internal/paths"
	"archie/internal/transcript"
)

// Activity is what a session's client is doing at this moment.
type Activity uint8

// The activities. Only a client that says more of itself than that it runs has those after Open.
const (
	Unknown       Activity = iota // it has left no note, so only its transcript can tell
	Gone                          // the process that had the session open has ended
	Open                          // that process runs
	Idle                          // it waits for a prompt
	Working                       // it is in a turn, or has an agent in the background
	NeedsApproval                 // it waits for leave to use a tool
	NeedsInput                    // it shows a form or a dialog
)

// Observable is an agent whose running clients leave notes of themselves.
type Observable interface {
	// Activities returns a function that tells each session's activity. It may read the notes only once.
	Activities(env paths.Env) func(session transcript.Ref) Activity
}

// Runs reports whether this user has a process with that id.
func Runs(pid int) bool {
	process, err := os.FindProcess(pid)
	if pid <= 0 || err != nil {
		return false
	}
	defer func() { _ = process.Release() }() // it was only looked at
	return runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil
}
