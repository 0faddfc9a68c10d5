// Package disk finds the files that agents keep, and reads their names.
package disk

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Files finds the regular files at most depth folders below root whose names
// are wanted, and fills in their Path, Modified and Size. Each folder is entered
// once, however many links lead to it. Whatever cannot be read is passed over.
func Files(root string, depth int, wanted func(name string) bool) []transcript.Ref {
	w := walk{wanted: wanted, entered: map[string]bool{}}
	w.follow(root, depth)
	return w.found
}

// linkModes mark what may lead to a folder. A Windows junction is irregular.
const linkModes = fs.ModeSymlink | fs.ModeIrregular

type walk struct {
	wanted  func(name string) bool
	entered map[string]bool // by path with links resolved
	found   []transcript.Ref
}

func (w *walk) follow(link string, depth int) {
	if resolved, err := filepath.EvalSymlinks(link); err == nil {
		w.enter(link, resolved, depth)
	}
}

func (w *walk) enter(dir, resolved string, depth int) {
	if w.entered[resolved] {
		return
	}
	w.entered[resolved] = true
	entries := Entries(dir)
	// Links go last, so that a folder is found under its own name where it has one.
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Compare(a.Type()&linkModes, b.Type()&linkModes)
	})
	w.found = slices.Grow(w.found, len(entries))
	prefix := strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range entries {
		name, isLink := entry.Name(), entry.Type()&linkModes != 0
		if entry.IsDir() {
			if depth > 0 {
				w.enter(prefix+name, filepath.Join(resolved, name), depth-1)
			}
			continue
		}
		if !isLink && !w.wanted(name) {
			continue
		}
		switch info, err := os.Stat(prefix + name); {
		case err != nil:
		case info.IsDir() && depth > 0:
			w.follow(prefix+name, depth-1)
		case info.Mode().IsRegular() && w.wanted(name):
			w.found = append(w.found, transcript.Ref{Path: prefix + name, Modified: info.ModTime(), Size: info.Size()})
		}
	}
}

// Stem returns a transcript's file name without its extensions.
func Stem(path string) string {
	name := filepath.Base(path)
	for _, extension := range []string{".gz", ".zst", ".jsonl", ".json"} {
		if last := filepath.Ext(name); strings.EqualFold(last, extension) {
			name = strings.TrimSuffix(name, last)
		}
	}
	return name
}

// IsUUID reports whether id has the shape of a UUID.
func IsUUID(id string) bool {
	dashed := len(id) == 36 && strings.Count(id, "-") == 4 && id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-'
	return dashed && strings.Trim(id, "0123456789abcdefABCDEF-") == ""
}

// IsJSONL reports whether a file is named like a transcript of lines, packed or not.
func IsJSONL(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".zst"), ".jsonl")
}

// Entries lists a folder, as far as it can be read. Anything else has no entries.
func Entries(dir string) []fs.DirEntry {
	entries, _ := os.ReadDir(dir) // on an error, what was listed is still good
	return entries
}

// ReadFile reads a file that stands beside a transcript, with the same care for
// its encoding and for pipes, up to the length of the longest line.
func ReadFile(path string) ([]byte, error) {
	stream, err := jsonl.Open(path)
	if err != nil {
		return nil, err
	}
	return stream.Drain()
}

// Object reads a file that only adds to a transcript, as far as it can be read. Often there is none.
func Object(path string) jsonl.Object {
	data, _ := ReadFile(path)
	object, _ := jsonl.Parse(data)
	return object
}

// Setting returns a string in a file of settings, which may have comments, or "".
func Setting(path string, keys ...string) string {
	data, _ := ReadFile(path) // without it nothing is set
	if !bytes.Contains(data, []byte(keys[len(keys)-1])) {
		return ""
	}
	data, _ = hujson.Standardize(data) // nor by a file that its owner cannot read either
	value := jsonl.ValueOf(data)
	for _, key := range keys {
		value = value.Get(key)
	}
	return value.String()
}

// Unpacked returns how many bytes a transcript holds. That is its Size unless it is
// compressed, and then it is read through: call this only to choose between copies.
func Unpacked(ref transcript.Ref) int64 {
	if !IsPacked(ref.Path) {
		return ref.Size
	}
	stream, err := jsonl.Open(ref.Path)
	if err != nil {
		return 0
	}
	defer func() { _ = stream.Close() }()  // it was only read
	size, _ := io.Copy(io.Discard, stream) // what comes before a fault is what it holds
	return size
}

// Existing returns those of the paths that are there. It is for the folders of
// an agent's forks and rarer editions, which `doctor` need not name to somebody who has none.
func Existing(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(path)
		return err != nil || !filepath.IsAbs(path)
	})
}

// IsPacked reports whether a file is named as a compressed one.
func IsPacked(path string) bool {
	return strings.HasSuffix(path, ".gz") || strings.HasSuffix(path, ".zst")
}

// Tail returns about the last size bytes of a file, or as much of them as can be read.
func Tail(ref transcript.Ref, size int64) []byte {
	file, err := os.Open(ref.Path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()                                             // it was only read
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(0, ref.Size-size), 2*size)) // it may have grown
	return tail
}
