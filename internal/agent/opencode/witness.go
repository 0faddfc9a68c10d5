package opencode

import (
	"path/filepath"
	"slices"

	"archie/internal/agent/disk"
	"archie/internal/transcript"
)

// WatchPaths implements agent.MultiFile: a database's log, or else the folder of
// a session's messages and what was last written in it.
func (Agent) WatchPaths(session transcript.Ref) []string {
	if !isJSON(session.Path) {
		database, err := filepath.EvalSymlinks(session.Path)
		if err != nil {
			return nil
		}
		return []string{database + "-wal"}
	}
	const mayBeRunning = 4 // messages: a reply, and prompts queued behind it
	storage := filepath.Dir(filepath.Dir(filepath.Dir(session.Path)))
	files := []string{filepath.Join(storage, "message", session.ID)}
	messages := disk.Files(files[0], 0, isJSON)
	slices.SortFunc(messages, func(a, b transcript.Ref) int { return b.Modified.Compare(a.Modified) })
	for _, message := range messages[:min(len(messages), mayBeRunning)] {
		files = append(files, message.Path, filepath.Join(storage, "part", disk.Stem(message.Path)))
	}
	return files
}
