package hook

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"archie/internal/agent/disk"
)

// mark remembers that something was done, as an empty file that is named by a hash
// of its key, and drops old marks. It fails with fs.ErrExist where it was done before.
// A transcript cannot be relied on for this, since most clients record nothing of a hook.
func (r *request) mark(kind string, key ...string) error {
	const kept = 30 * 24 * time.Hour
	folder := r.Finder.Env.State(kind)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	name := markName(key)
	file, err := os.OpenFile(filepath.Join(folder, name), os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	for _, entry := range disk.Entries(folder) {
		if info, err := entry.Info(); err == nil && entry.Name() != name && r.Archive.Now().Sub(info.ModTime()) > kept {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that stays does no harm
		}
	}
	return file.Close()
}

// takeMark removes a mark, and reports whether it was there.
func (r *request) takeMark(kind string, key ...string) bool {
	folder := r.Finder.Env.State(kind)
	return folder != "" && os.Remove(filepath.Join(folder, markName(key))) == nil
}

func markName(key []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(key, "\n"))))
}
