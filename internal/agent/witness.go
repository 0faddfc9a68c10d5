package agent

import "archie/internal/transcript"

// Scattered is an agent whose sessions can change while the file at their Path does not.
type Scattered interface {
	// Witnesses returns a few other files and folders, which need not exist. The
	// next change to the session changes the size or time of one of them, or of its own file.
	Witnesses(session transcript.Ref) []string
}
