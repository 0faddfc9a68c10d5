package index

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestFilesAreTheOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	h := newHome(t)
	h.write("a", aboutPort)
	h.refreshed(Query, func(x *Index, all []*Session) error {
		h.check(x.Forget(Forgetting{Sessions: all}))
		for _, path := range []string{filepath.Dir(h.path), h.path, h.path + "-wal", h.path + "-shm", decisionsBeside(h.path)} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s: %v, %v", path, info, err)
			}
		}
		return nil
	})
}

func TestALookMakesNoFile(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	asks := h.load("a").Asks
	if _, err := os.Stat(filepath.Dir(h.path)); err == nil || len(asks) != 1 {
		t.Errorf("it has %d asks, and the index's folder gives %v", len(asks), err)
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.sql(`PRAGMA user_version = 99`)
	before := h.read(h.path)
	_, err := Use(h.finder, Query, func(*Index) error { return nil })
	if newer, ok := errors.AsType[*NewerError](err); !ok || newer.Format != 99 {
		t.Errorf("got %v", err)
	}
	if len(h.load("a").Asks) != 1 || !bytes.Equal(before, h.read(h.path)) {
		t.Error("a transcript cannot be read beside it, or it was changed")
	}
}

func TestAQueryDoesNotWaitForAWriter(t *testing.T) {
	h := newHome(t)
	h.write("gone", aboutMail)
	h.write("a", aboutPort)
	h.scan()
	h.remove("gone")
	h.write("a", aboutPort+aboutTax)
	writer := h.database()
	_, err := writer.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
	if got, warnings := h.search("tax"); got != "a:3" || warnings != "" {
		t.Errorf("found %q, with warnings %q", got, warnings)
	}
	h.expect("receipts", "gone:1 (gone)")
	h.check(errors.Join(err, writer.Close()))
	if h.scan().Read != 1 {
		t.Error("what was only in memory looks indexed")
	}
}

func TestWithoutAPlaceTheTranscriptsAnswer(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.check(os.WriteFile(h.finder.Env.InHome(".local"), nil, 0o600))
	if got, warnings := h.search("port"); got != "a:1" || !strings.Contains(warnings, "answering from the transcripts") {
		t.Errorf("found %q, with warnings %q", got, warnings)
	}
	if _, err := Use(h.finder, Write, func(*Index) error { return nil }); err == nil {
		t.Error("a scan succeeds")
	}
}

func TestAFullDiskKeepsWhatWasStored(t *testing.T) {
	h := newHome(t)
	h.write("gone", aboutPort)
	h.scan()
	h.remove("gone")
	h.write("a", aboutTax+"user: "+strings.Repeat("The van comes daily. ", 2000))
	warnings := h.use(Query, func(x *Index) error {
		_, err := x.db.ExecContext(t.Context(), `PRAGMA max_page_count = 1`) // which is as many as it has
		h.check(err)
		_, err = x.Refresh(t.Context())
		if all, _ := x.Sessions(); len(all) != 2 {
			t.Errorf("a query sees %d sessions", len(all))
		}
		return err
	})
	if !strings.Contains(warnings, "full") || h.scan().Read != 1 {
		t.Errorf("it looks indexed, or the warnings are %q", warnings)
	}
	h.expect("port", "gone:1 (gone)")
}

func TestARowThatCannotBeReadIsNotHandedOn(t *testing.T) {
	newHome(t).use(Write, func(x *Index) error {
		n, found := 0, []int{}
		err := columns{{"value", &n}}.each(x.db, func() { found = append(found, n) }, `json_each('[1, "two"]')`)
		if err == nil || !slices.Equal(found, []int{1}) {
			t.Errorf("got %v and %v, want [1] and an error", found, err)
		}
		return nil
	})
}
