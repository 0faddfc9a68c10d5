package indexer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/store"
)

func (h home) bytes() []byte {
	data, err := os.ReadFile(h.path)
	agenttest.Check(h, err)
	return data
}

func TestFilesAreTheOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	h := newHome(t)
	h.write("a", aboutPort)
	h.use(Options{Refresh: true}, func(context.Context, *Index) error {
		for _, path := range []string{filepath.Dir(h.path), h.path, h.path + "-wal", h.path + "-shm"} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s: %v, %v", path, info, err)
			}
		}
		return nil
	})
}

func TestCorruptFileIsMovedAside(t *testing.T) {
	const page = 4096
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("junk"), page) },
		"cut short":      func(data []byte) []byte { return data[:2*page] },
		"overwritten":    func(data []byte) []byte { return append(data[:page], bytes.Repeat([]byte{0xff}, len(data)-page)...) },
	} {
		h := newHome(t)
		h.write("a", "user: Aardvark?\nsay: Yes, the aardvark is still here.")
		h.scan()
		damaged := damage(h.bytes())
		agenttest.Check(h, os.WriteFile(h.path, damaged, 0o600))
		got, warnings := h.search("aardvark")
		aside, _ := filepath.Glob(h.path + ".corrupt-" + "*[0-9]")
		if got != "a:1" || len(aside) != 1 || !strings.Contains(warnings, aside[0]) {
			t.Fatalf("%s: found %q, moved to %q, warnings %q", name, got, aside, warnings)
		}
		if kept, _ := os.ReadFile(aside[0]); !bytes.Equal(kept, damaged) {
			t.Errorf("%s: the file was changed before it was moved", name)
		}
	}
}

func TestAFileThatAnotherArchieHasReplacedIsNotMovedAside(t *testing.T) {
	h := newHome(t)
	agenttest.WriteFile(t, h.path, strings.Repeat("junk", 4096))
	slower, err := store.Open(t.Context(), h.path, 0)
	if !store.Corrupt(err) {
		t.Fatalf("got %v", err)
	}
	h.write("a", aboutPort)
	h.search("port")
	before, err := os.Stat(h.path)
	agenttest.Check(t, err)
	agenttest.Check(t, os.Chtimes(h.path, time.Time{}, before.ModTime().Add(-time.Hour)))
	_, err = slower.Salvage(t.Context(), h.path)
	agenttest.Check(t, err)
	if after, err := os.Stat(h.path); err != nil || !after.ModTime().Before(before.ModTime()) {
		t.Errorf("the sound file was replaced: %v", err)
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.sql(`PRAGMA user_version = 99`)
	before := h.bytes()
	err := Use(t.Context(), Options{Finder: h.finder, Refresh: true}, func(*Index) error { return nil })
	if newer, ok := errors.AsType[*store.NewerError](err); !ok || newer.Format != 99 || !bytes.Equal(before, h.bytes()) {
		t.Errorf("got %v, or the file was changed", err)
	}
}

func TestReaderDoesNotWaitForWriter(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.write("a", aboutPort+aboutTax)
	writer := h.database()
	_, err := writer.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
	h.expect("tax", "a:3")
	h.expect("port", "a:1")
	agenttest.Check(t, errors.Join(err, writer.Close()))
	if h.scan().Read != 1 {
		t.Error("what was only in memory looks indexed")
	}
}

func TestWithoutAPlaceTheTranscriptsAnswer(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	agenttest.Check(h, os.WriteFile(h.finder.Env.InHome(".local"), nil, 0o600))
	if got, warnings := h.search("port"); got != "a:1" || !strings.Contains(warnings, "answering from the transcripts") {
		t.Errorf("found %q, with warnings %q", got, warnings)
	}
}

func TestForgetLeavesNoTrace(t *testing.T) {
	const id, private = "5ec7e7-session", "user: Who feeds the quokka?\nsay: Zbigniew feeds the quokka on Fridays.\n"
	for _, others := range []int{0, 40} {
		h := newHome(t)
		// Each version that is replaced leaves old pages and old terms behind.
		for version := range 1 + others/10 {
			h.write(id, strings.Repeat(private, version+1))
			for i := range others {
				h.write(fmt.Sprint("other", i), strings.Repeat(aboutPort, version+1))
			}
			h.scan()
		}
		// While another archie has the file open, closing ours does not remove the log.
		h.use(Options{}, func(context.Context, *Index) error {
			h.forget(id)
			for _, trace := range []string{id, "uokka", "bigniew"} {
				if h.holds(trace) {
					t.Errorf("beside %d others, %q is still in the file", others, trace)
				}
			}
			return nil
		})
		h.write(id, private+aboutTax)
		h.expect("quokka", "")
		if got, _ := h.search("port"); len(strings.Fields(got)) != 5*others {
			t.Errorf("of %d others, only %q are left", others, got)
		}
	}
}

// Each forget vacuums the file, which outdates the schema that the others have read.
func TestManyForgetAtOnce(t *testing.T) {
	const archies, rounds = 6, 40
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	var all sync.WaitGroup
	for range archies {
		all.Go(func() {
			for range rounds {
				err := Use(t.Context(), Options{Finder: h.finder, MustWrite: true}, func(x *Index) error { return x.file.Forget(t.Context(), nil, "") })
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	h.expect("port", "a:1")
}
