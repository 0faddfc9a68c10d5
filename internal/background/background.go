// Package background runs the scans that nobody waits for, so that sessions are
// kept before their agent deletes them.
//
// Its files are empty, in one folder, which exists while such scans are wanted:
//
//	started   its time is when a scan was last started
//	running   locked by the scan that runs
//	waiting   locked by the one that runs next; any further scan just ends
package background

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"archie/internal/paths"
)

// Flag makes `archie scan` take its turn with Queue, and print nothing.
const Flag = "--background"

// interval is the least time between scans, but for those at a session's end.
const interval = time.Hour

// Scans are the background scans of one person.
type Scans struct{ Env paths.Env }

// folder is "" where there is no home folder. No scan is then started.
func (s Scans) folder() string { return s.Env.State("scans") }

// Enable notes that scans are wanted.
func (s Scans) Enable() error { return os.MkdirAll(s.folder(), 0o700) }

// Disable undoes Enable.
func (s Scans) Disable() error { return os.RemoveAll(s.folder()) }

// StartIfDue is Start, unless a scan was started within the hour.
func (s Scans) StartIfDue(now time.Time) error {
	last, err := os.Stat(filepath.Join(s.folder(), "started"))
	if err == nil && now.Sub(last.ModTime()).Abs() < interval {
		return nil
	}
	return s.Start(now)
}

// Start starts a scan that outlives this process and shares no stream with it,
// since a client waits for its hook's streams to close. Unless scans are enabled, it fails.
func (s Scans) Start(now time.Time) error {
	self, err := os.Executable()
	if err != nil || s.folder() == "" {
		return err
	}
	started := filepath.Join(s.folder(), "started")
	if err := errors.Join(os.WriteFile(started, nil, 0o600), os.Chtimes(started, now, now)); err != nil {
		return err
	}
	scan := exec.Command(self, "scan", Flag)
	if err := startDetached(scan); err != nil {
		return err
	}
	go func() { _ = scan.Wait() }() // in a process that lives on, it would stay a zombie
	return nil
}

// Queue runs scan once no other is running. If another is waiting already, that
// one will read all that this one would, and scan is not run.
func (s Scans) Queue(scan func() error) error {
	if err := s.Enable(); err != nil {
		return err
	}
	waiting, running := flock.New(filepath.Join(s.folder(), "waiting")), flock.New(filepath.Join(s.folder(), "running"))
	if next, err := waiting.TryLock(); !next {
		return err
	}
	if err := errors.Join(running.Lock(), waiting.Unlock()); err != nil {
		return err
	}
	return errors.Join(scan(), running.Unlock())
}
