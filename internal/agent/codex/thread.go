package codex

import (
	"cmp"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/transcript"
)

// Going back in a thread starts a new file, and leaves the old one as it was. A
// seq is a line of one file, so each file is a session:
//
//	rollout-…-T.jsonl     T while it is the only one, and then first_T
//	rollout-…-T_A.jsonl   A
//	rollout-…-T_B.jsonl   B, with the alias T
//
// The first file's rollout id is the thread's, which has come to mean the newest
// file. Without a name of its own, pointers into it would lead to the wrong one.
const firstFile = "first_"

const (
	liveFolder    = "sessions"
	archiveFolder = "archived_sessions"
	dayDepth      = 3 // YYYY/MM/DD
)

func isRollout(file string) bool { return strings.HasPrefix(file, "rollout-") && disk.IsJSONL(file) }

// idsOf reads a rollout's name. Both ids are "" for any other file.
func idsOf(path string) (thread, rollout string) {
	const uuidLength = 36
	stem, rollout, _ := strings.Cut(disk.Stem(path), "_")
	thread = stem[max(0, len(stem)-uuidLength):]
	if !strings.HasPrefix(stem, "rollout-") || !disk.IsUUID(thread) {
		return "", ""
	}
	return thread, cmp.Or(rollout, thread)
}

// homeOf returns the Codex home that a rollout is in, or "".
func homeOf(path string) string {
	for range dayDepth + 1 {
		path = filepath.Dir(path)
		if folder := filepath.Base(path); folder == liveFolder || folder == archiveFolder {
			return filepath.Dir(path)
		}
	}
	return ""
}

// List implements agent.Agent.
func (Agent) List(root string) []transcript.Ref { return list(root, isRollout) }

func list(home string, wanted func(file string) bool) []transcript.Ref {
	files := append(disk.Files(filepath.Join(home, liveFolder), dayDepth, wanted),
		disk.Files(filepath.Join(home, archiveFolder), dayDepth, wanted)...)
	refs := files[:0]
	place := make(map[string]int, len(files)) // by rollout id
	later := map[string][]string{}            // the rollouts after each thread's first
	for _, ref := range files {
		thread, rollout := idsOf(ref.Path)
		ref.Agent, ref.ID = name, cmp.Or(rollout, disk.Stem(ref.Path))
		if i, again := place[ref.ID]; again {
			if !strings.HasSuffix(refs[i].Path, ".jsonl") {
				refs[i] = ref // resuming unpacks a file, and goes on in the plain one
			}
			continue
		}
		place[ref.ID], refs = len(refs), append(refs, ref)
		if rollout != thread {
			later[thread] = append(later[thread], rollout)
		}
	}
	for thread, rollouts := range later {
		slices.Sort(rollouts) // they begin with a time
		refs[place[rollouts[len(rollouts)-1]]].Alias = thread
		// A later file changes which events of an earlier one were taken back.
		for i, rollout := range rollouts {
			refs[place[rollout]].Revision = int64(len(rollouts) - 1 - i)
		}
		if i, ok := place[thread]; ok {
			refs[i].ID, refs[i].Former = firstFile+thread, thread
			refs[i].Revision = int64(len(rollouts))
		}
	}
	return refs
}

// laterFiles finds the files that came after one in its thread.
func laterFiles(path string) []transcript.Ref {
	thread, rollout := idsOf(path)
	home := homeOf(path)
	if thread == "" || home == "" {
		return nil
	}
	files := list(home, func(file string) bool { return strings.Contains(file, thread+"_") && isRollout(file) })
	return slices.DeleteFunc(files, func(file transcript.Ref) bool { return rollout != thread && file.ID <= rollout })
}

// identified gives a file that was named by its path the ids that List would.
func identified(ref transcript.Ref) transcript.Ref {
	if ref.ID != "" {
		return ref
	}
	thread, rollout := idsOf(ref.Path)
	switch newest := len(laterFiles(ref.Path)) == 0; {
	case rollout == thread && !newest:
		rollout, ref.Former = firstFile+thread, thread
	case rollout != thread && newest:
		ref.Alias = thread
	}
	ref.ID = rollout
	return ref
}

// abandonedFrom returns the first ordinal of a file that its thread has gone back on.
func abandonedFrom(ref transcript.Ref) int {
	first := math.MaxInt
	if thread, _ := idsOf(ref.Path); ref.ID == thread || ref.Alias == thread {
		return first
	}
	for _, file := range laterFiles(ref.Path) {
		if o, err := peek(agent.Source{Ref: file}); err == nil && o.thread != "" {
			first = min(first, o.base)
		}
	}
	return first
}

// WatchPaths implements agent.MultiFile. Going back in a thread starts a new file, which
// changes the latest day's folder, or makes a new day, month or year beside the latest.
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
