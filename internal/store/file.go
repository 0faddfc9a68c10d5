package store

import (
	"context"
	"errors"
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

// briefly is how long a reader can be locked out: while the file is made, and while its last user closes it.
const briefly = 250 * time.Millisecond

// File is the index's file, as far as it can be used.
type File struct {
	*DB              // nil where it cannot even be read
	Unwritable error // why it is not written to

	found fs.FileInfo // the file when it was opened
}

// Open opens the file at path for writing, or else for reading, or else not at
// all. It fails only for a file that is corrupt, or is a later archie's.
func Open(ctx context.Context, path string, patience time.Duration) (*File, error) {
	f := &File{}
	try := func(parameters string) error {
		return retry(ctx, max(briefly, patience), func() (err error) {
			f.DB, err = open(context.WithoutCancel(ctx), path, parameters)
			return err
		})
	}
	err := create(path)
	f.found, _ = os.Stat(path)    // without a file there is nothing to move aside
	os.SameFile(f.found, f.found) // Windows looks up which file it is only when first asked, and by then it may be another
	if err == nil {
		err = try("mode=rw")
	}
	if err == nil {
		f.Patience = patience
	}
	if _, newer := errors.AsType[*NewerError](err); err == nil || newer || Corrupt(err) {
		return f, err
	}
	f.Unwritable = err
	if f.found == nil || Busy(err) {
		return f, nil
	}
	err = try(readOnly(path))
	if newer, ok := errors.AsType[*NewerError](err); ok {
		return f, newer
	}
	if err != nil { // as a rule its format is older, and only a copy can be brought up to date
		f.DB, _ = copyOf(context.WithoutCancel(ctx), path, "", "mode=memory")
	}
	return f, nil
}

// readOnly returns the parameters that open a file where nothing can be written. Reading beside
// a log takes a file that cannot be made there. Without a log, the index is whole as it stands.
func readOnly(path string) string {
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return "mode=ro"
	}
	return "immutable=1"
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
