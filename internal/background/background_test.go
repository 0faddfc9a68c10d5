package background

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/gofrs/flock"

	"archie/internal/paths"
)

func TestOfManyScansBehindARunningOneOnlyOneRuns(t *testing.T) {
	const many = 8
	scans := Scans{paths.Env{Home: t.TempDir(), Getenv: func(string) string { return "" }}}
	running := flock.New(filepath.Join(scans.folder(), "running"))
	if err := errors.Join(scans.Enable(), running.Lock()); err != nil {
		t.Fatal(err)
	}
	var ran atomic.Int32
	ended := make(chan error)
	for range many {
		go func() { ended <- scans.Queue(func() error { ran.Add(1); return nil }) }()
	}
	for range many - 1 {
		if err := <-ended; err != nil || ran.Load() > 0 {
			t.Fatalf("%d ran beside the first: %v", ran.Load(), err)
		}
	}
	if err := errors.Join(running.Unlock(), <-ended); err != nil || ran.Load() != 1 {
		t.Errorf("%d ran after the first: %v", ran.Load(), err)
	}
}
