package sessions

// ARCHIE_PATH lists more folders of transcripts, such as those synced from
// another machine. Nothing says whose a folder is or how much was copied, so
// every agent looks in it as each folder on the way to its own. For Claude Code
// and /sync, those are /sync/.claude/projects, /sync/projects and /sync.
// Where that finds nothing, every .jsonl file below it is looked into.

import (
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/paths"
	"archie/internal/transcript"
)

// ExtraFolders returns the folders that ARCHIE_PATH names.
func (f *Finder) ExtraFolders() (folders []string) {
	for _, folder := range filepath.SplitList(f.Env.Getenv("ARCHIE_PATH")) {
		if folder != "" {
			folders = append(folders, f.Env.Abs(folder))
		}
	}
	return folders
}

// extra lists the sessions that the wanted agents have in the extra folders.
func (f *Finder) extra(wanted func(name string) bool) (refs []transcript.Ref) {
	for _, folder := range f.ExtraFolders() {
		refs = append(refs, f.InFolder(folder)...)
	}
	return slices.DeleteFunc(refs, func(ref transcript.Ref) bool { return !wanted(ref.Agent) })
}

// InFolder lists the sessions of every agent in one of the extra folders.
func (f *Finder) InFolder(folder string) (refs []transcript.Ref) {
	const deepest = 8
	var loose []transcript.Ref
	for _, a := range f.Agents {
		for _, root := range rootsBelow(a, folder) {
			refs = append(refs, a.List(root)...)
		}
		loose = append(loose, a.List(folder)...)
	}
	refs = append(refs, f.verified(loose)...)
	if len(refs) > 0 {
		return refs
	}
	return f.verified(disk.Files(folder, deepest, disk.IsJSONL))
}

// rootsBelow returns where an agent's root is if folder is a home folder, or one between that and the root.
func rootsBelow(a agent.Agent, folder string) (roots []string) {
	for _, root := range a.Roots(paths.Env{Home: folder, Getenv: func(string) string { return "" }}) {
		below, _ := filepath.Rel(folder, root) // it is "" for a root elsewhere
		for ; below != ""; _, below, _ = strings.Cut(below, string(filepath.Separator)) {
			if root := filepath.Join(folder, below); !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// verified gives each file to the agent that wrote it, since an agent takes any
// .jsonl file in its root for its own. Several agents name a file by a UUID alone. In a
// folder that is named after a project's path, "-srv-shop" or "C--shop", such a file stays
// with the agent that listed it, unread, because there can be thousands.
func (f *Finder) verified(claims []transcript.Ref) (refs []transcript.Ref) {
	claimed := map[[2]string]bool{}
	for _, ref := range claims {
		claimed[[2]string{ref.Agent, ref.Path}] = true
	}
	for _, ref := range claims {
		_, inDatabase := f.Agent(ref.Agent).(agent.Store)
		namedByID := ref.Agent != "" && disk.IsUUID(disk.Stem(ref.Path))
		folder := filepath.Base(filepath.Dir(ref.Path))
		inProject := strings.HasPrefix(folder, "-") || strings.Index(folder, "--") == 1
		if inDatabase || namedByID && inProject {
			refs = append(refs, ref)
			continue
		}
		switch writer := f.writerOf(ref.Path); {
		case writer == nil && !namedByID:
		case writer == nil, writer.Name() == ref.Agent:
			refs = append(refs, ref)
		case !claimed[[2]string{writer.Name(), ref.Path}]:
			ref.Agent, ref.ID = writer.Name(), ""
			if header, err := writer.Peek(agent.Source{Ref: ref}); err == nil && !header.Subagent {
				refs = append(refs, header.Ref)
			}
		}
	}
	return refs
}

// writerOf returns the agent that recognises a file, or nil.
func (f *Finder) writerOf(path string) agent.Agent {
	stream, err := agent.Source{Ref: transcript.Ref{Path: path}}.Open()
	if err != nil {
		return nil
	}
	defer func() { _ = stream.Close() }() // it was only read
	return f.writerOfHead(stream.Head(headSize), path)
}
