package codex

// Before 0.169 a fork begins with a copy of its parent's records, under new times. Only the ids of
// turns tell them from its own: they are UUIDs of version 7, as the thread's is, and so begin with a time.

import (
	"path/filepath"
	"strings"

	"archie/internal/agent/disk"
	"archie/internal/transcript"
)

// copies finds the events at the start of a fork that are its parent's.
type copies struct {
	count  int  // how many there are, once the fork's own turns have begun
	inCopy bool // the turn that was named last is a copy
	named  int  // how many events there were then
}

// note takes the id of a turn that a record names, and the events before that record.
func (c *copies) note(turn, thread string, before []transcript.Event) {
	switch last := len(before) - 1; {
	case isOlder(turn, thread):
		c.inCopy, c.named = true, len(before)
	case c.inCopy:
		c.inCopy, c.count = false, len(before)
		if last > c.named && before[last].Kind == transcript.Prompt && !before[last].Ends {
			c.count-- // some versions name a turn only after its prompt
		}
	}
}

// own returns a fork's events without the copies. They stay where the parent's file is gone, since nothing else has them.
func (c *copies) own(events []transcript.Event, path, parent string) []transcript.Event {
	if c.inCopy {
		c.count = len(events)
	}
	if c.count == 0 || !hasRollout(path, parent) {
		return events
	}
	return events[c.count:]
}

func isOlder(id, than string) bool {
	const version, timeEnds = 14, 13
	timed := disk.IsUUID(id) && disk.IsUUID(than) && id[version] == '7' && than[version] == '7'
	return timed && id[:timeEnds] < than[:timeEnds]
}

// hasRollout reports whether a thread has a file in the same Codex home as another file, or beside it.
func hasRollout(other, thread string) bool {
	wanted := func(file string) bool { return strings.Contains(file, thread) && isRollout(file) }
	if home := homeOf(other); home != "" {
		return len(list(home, wanted)) > 0
	}
	return filepath.IsAbs(other) && len(disk.Files(filepath.Dir(other), 0, wanted)) > 0
}
