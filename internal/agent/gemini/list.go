package gemini

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/parallel"
	"archie/internal/transcript"
)

// List implements agent.Agent. A file's name has too little of its id, so the
// start of each is read.
func (Agent) List(root string) []transcript.Ref {
	files := disk.Files(root, 2, func(file string) bool {
		return strings.HasPrefix(file, "session-") && (disk.IsJSONL(file) || strings.HasSuffix(file, ".json"))
	})
	parallel.Each(len(files), func(i int) {
		o, _ := peek(agent.Source{Ref: files[i]}) // reading it will say what is wrong
		files[i].Agent, files[i].ID = name, cmp.Or(o.id, disk.Stem(files[i].Path))
	})
	byID := make(map[string][]transcript.Ref, len(files))
	var ids []string
	for _, ref := range files {
		if byID[ref.ID] == nil {
			ids = append(ids, ref.ID)
		}
		byID[ref.ID] = append(byID[ref.ID], ref)
	}
	refs := files[:0]
	for _, id := range ids {
		refs = append(refs, distinct(byID[id])...)
	}
	return refs
}

// distinct sorts out the files that have one id. Resuming leaves a stub with no
// messages, and copies a .json file to a .jsonl of the same name. Should several
// be left, the oldest keeps the id, and the next is part2_<id>.
func distinct(files []transcript.Ref) []transcript.Ref {
	if len(files) == 1 {
		return files
	}
	slices.SortFunc(files, func(a, b transcript.Ref) int {
		return cmp.Or(strings.Compare(disk.Stem(a.Path), disk.Stem(b.Path)), strings.Compare(b.Path, a.Path))
	})
	fullest := slices.MaxFunc(files, func(a, b transcript.Ref) int { return cmp.Compare(a.Size, b.Size) })
	files = slices.DeleteFunc(files, isStub)
	files = slices.CompactFunc(files, func(a, b transcript.Ref) bool { return disk.Stem(a.Path) == disk.Stem(b.Path) })
	if len(files) == 0 {
		return []transcript.Ref{fullest}
	}
	for i := 1; i < len(files); i++ {
		files[i].ID = fmt.Sprintf("part%d_%s", i+1, files[i].ID)
	}
	return files
}

// isStub reports whether nothing was said in a file. A stub can hold the client's own context.
func isStub(ref transcript.Ref) bool {
	said := func(e transcript.Event) bool { return e.Text != "" }
	source := agent.Source{Ref: ref}
	if strings.HasSuffix(ref.Path, ".json") {
		const largestStub = 256 << 10
		if ref.Size > largestStub {
			return false
		}
		session, err := Agent{}.Read(source)
		return err == nil && !slices.ContainsFunc(session.Events, said)
	}
	spoken := false
	err := source.PeekLines(func(record jsonl.Record) bool {
		spoken = slices.ContainsFunc(eventsOf(record.Object), said)
		return spoken
	})
	return err == nil && !spoken
}
