package paths

import "os"

// Stamp changes whenever a file is written. A file that is not there has the zero Stamp.
type Stamp struct{ Modified, Size int64 }

// StampOf returns a file's stamp as it is now.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.ModTime().UnixNano(), info.Size()}
}
