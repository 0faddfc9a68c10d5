package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAMigrationTakesEveryStepOrNone(t *testing.T) {
	path, released := filepath.Join(t.TempDir(), "index.db"), migrations
	defer func() { migrations = released }()
	expectFormat := func(want int, steps ...string) {
		t.Helper()
		migrations = slices.Concat(released, steps)
		file, err := Open(t.Context(), path, 0)
		if file.DB != nil {
			file.Close()
		}
		data, _ := os.ReadFile(path)
		const versionAt = 63 // the low byte of user_version, in SQLite's header
		if got := int(data[versionAt]); err != nil || got != want {
			t.Errorf("format %d, want %d: %v", got, want, err)
		}
	}
	const step = `ALTER TABLE asks ADD COLUMN stars INTEGER`
	expectFormat(len(released))
	expectFormat(len(released), step, `this step fails`)
	expectFormat(len(released)+2, step, `UPDATE asks SET stars = 5`)
}
