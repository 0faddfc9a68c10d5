package codex

import (
	"io/fs"
	"path/filepath"
	"slices"

	"archie/internal/agent/disk"
	"archie/internal/transcript"
)

// WatchPaths implements agent.MultiFile. Going back in a thread starts a file in
// the folder of the day, which is the latest one or is made beside those above it.
func (Agent) WatchPaths(session transcript.Ref) []string {
	home := homeOf(session.Path)
	if home == "" {
		return nil
	}
	folders := []string{filepath.Join(home, liveFolder)}
	for depth := range dayDepth {
		inside := slices.DeleteFunc(disk.Entries(folders[depth]), func(entry fs.DirEntry) bool { return !entry.IsDir() })
		if len(inside) == 0 {
			break
		}
		folders = append(folders, filepath.Join(folders[depth], inside[len(inside)-1].Name()))
	}
	return folders
}
