package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// backupSuffix is added to a settings file's name for the copy that is kept of it.
const backupSuffix = ".archie-backup"

const byteOrderMark = "\xEF\xBB\xBF"

// file is a settings file as it was read.
type file struct {
	path       string // with links followed, so that a write goes through them
	mark, text string
	mode       fs.FileMode
	exists     bool
}

func readFile(path string) (*file, error) {
	f := &file{path: target(path), mode: 0o600}
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(f.path)
	f.text, f.mode, f.exists = strings.TrimPrefix(string(data), byteOrderMark), info.Mode().Perm(), true
	f.mark = string(data[:len(data)-len(f.text)])
	return f, err
}

// target follows links, even the last one where it leads to no file yet.
func target(path string) string {
	const mostLinks = 40
	for range mostLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(link) {
			link = filepath.Join(folder, link)
		}
		path = link
	}
	return path
}

// writeTo puts text at a path all at once, with this file's mode and byte order mark.
func (f *file) writeTo(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".archie-*")
	if err != nil {
		return err
	}
	_, err = draft.WriteString(f.mark + text)
	err = errors.Join(err, draft.Chmod(f.mode), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
