package editor

import (
	"sync"

	"archie/internal/paths"
)

// Folders remembers files that give the folder of many sessions, so that reading
// every session does not read such a file for each. The zero Folders is empty.
type Folders struct {
	lock   sync.Mutex
	byFile map[string]listing
}

type listing struct {
	stamps [2]paths.Stamp // of the file, and of its log if it is a database
	byID   map[string]string
}

// In returns the folders in a file by session id. It calls read if the file exists, and is new or has changed.
func (f *Folders) In(file string, read func(file string) map[string]string) map[string]string {
	stamps := [2]paths.Stamp{paths.StampOf(file), paths.StampOf(file + "-wal")}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.byFile[file].stamps != stamps {
		if f.byFile == nil {
			f.byFile = map[string]listing{}
		}
		f.byFile[file] = listing{stamps, read(file)}
	}
	return f.byFile[file].byID
}
