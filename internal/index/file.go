package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"archie/internal/paths"
)

// Path returns where the index is kept, or "" where there is no home folder.
func Path(env paths.Env) string {
	data := env.XDG("XDG_DATA_HOME", ".local", "share")
	if data == "" {
		return ""
	}
	return filepath.Join(data, "archie", "index.db")
}

// Exists reports whether an index was ever made.
func Exists(env paths.Env) bool {
	_, err := os.Stat(Path(env))
	return err == nil
}

// openFile opens the index for writing, or else for reading, or else not at all.
// It returns only the errors that memory cannot make up for.
func (x *Index) openFile(ctx context.Context) error {
	open := func(parameters string) error {
		// Locks that keep a reader out last for a moment: while the file is made, and while its last user closes it.
		const moment = 250 * time.Millisecond
		return retry(ctx, max(moment, x.patience()), func() (err error) {
			x.file, err = openStore(context.WithoutCancel(ctx), x.path, parameters)
			return err
		})
	}
	err := create(x.path)
	x.opened, _ = os.Stat(x.path) // without a file there is nothing to move aside
	if err == nil {
		err = open("mode=rw")
	}
	if _, newer := errors.AsType[*NewerError](err); err == nil || newer || corrupt(err) {
		return err
	}
	x.unwritable = err
	if x.opened != nil && !busy(err) {
		// Reading beside a log takes a file that cannot be made here. Without a log, the index is whole as it stands.
		parameters := "mode=ro"
		if log, err := os.Stat(x.path + "-wal"); err != nil || log.Size() == 0 {
			parameters = "immutable=1"
		}
		if newer, ok := errors.AsType[*NewerError](open(parameters)); ok {
			return newer
		}
	}
	return nil
}

// create makes the file for its owner alone, before SQLite would make it for
// everybody. SQLite gives its log the same permissions.
func create(path string) error {
	if path == "" {
		return errors.New("there is no home folder")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// An existing file is never opened here: closing it would drop the locks that SQLite holds in this process.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	}
	if info, missing := os.Stat(path); missing == nil {
		if info.Mode().Perm()&0o077 != 0 && info.Mode().IsRegular() {
			_ = os.Chmod(path, info.Mode().Perm()&0o700) // not every file system has permissions
		}
		return nil
	}
	return err
}

const asideInfix = ".corrupt-"

// moveAside keeps a corrupt file, which may hold the only copy of old answers, and returns its new name.
// It returns "" where another archie has moved it already.
func moveAside(path string, opened fs.FileInfo) (string, error) {
	if now, err := os.Stat(path); err != nil || !os.SameFile(now, opened) {
		return "", nil
	}
	aside := path + asideInfix + time.Now().UTC().Format("20060102-150405.000000")
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("it is corrupt, and cannot be moved aside: %w", err)
		}
	}
	return aside, nil
}
