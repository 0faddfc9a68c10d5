package opencode

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Before 1.2 every session, message and part is a file:
//
//	storage/session/<project id>/<session id>.json
//	storage/message/<session id>/<message id>.json
//	storage/part/<message id>/<part id>.json

func isJSON(file string) bool { return strings.HasSuffix(file, ".json") }

func listFiles(root string, imported map[string]bool) []transcript.Ref {
	refs := disk.Files(filepath.Join(root, "storage", "session"), 1, func(file string) bool {
		return isJSON(file) && !imported[disk.Stem(file)]
	})
	for i := range refs {
		refs[i].Agent, refs[i].ID = name, disk.Stem(refs[i].Path)
		refs[i].Size, refs[i].Revision = 0, refs[i].Size // the file holds none of the messages
	}
	return refs
}

func isSessionFile(fields jsonl.Object) bool {
	return fields.Get("id").HasPrefix("ses_") && (fields.Get("projectID").Exists() || fields.Get("directory").Exists())
}

// infoOf reads a session's own JSON.
func infoOf(fields jsonl.Object) sessionInfo {
	header := transcript.Header{
		Ref: transcript.Ref{ID: fields.Get("id").String()}, Dir: fields.Get("directory").String(),
		Title: fields.Get("title").String(), Subagent: fields.Get("parentID").Exists(),
	}
	return describe(header, fields.Get("revert"), fields.Get("permission"))
}

// readSessionFile reads a session's file, which has messages only if it is an export.
func readSessionFile(path string) (c conversation, exported bool, err error) {
	data, err := disk.ReadFile(path)
	if err != nil {
		return c, false, err
	}
	fields, whole, exported := exportIn(data)
	if exported {
		c = readExport(fields, whole)
	} else {
		c.sessionInfo = infoOf(fields) // if it is cut short, the messages are still there
		c.unproven = !isSessionFile(fields)
		if stem := disk.Stem(path); strings.HasPrefix(stem, "ses_") {
			c.ID = stem
		}
	}
	if !strings.HasPrefix(c.ID, "ses_") || filepath.Base(c.ID) != c.ID {
		return c, false, agent.ErrNotTranscript
	}
	c.Path = path
	if info, err := os.Stat(path); err == nil {
		c.Modified, c.Revision = info.ModTime(), info.Size()
	}
	return c, exported, nil
}

func readFiles(path string) (conversation, error) {
	c, exported, err := readSessionFile(path)
	if err != nil || exported {
		return c, err
	}
	sessions := filepath.Dir(filepath.Dir(path))
	if filepath.Base(sessions) != "session" {
		return c, errors.New("it is an OpenCode session, but its messages are in the storage folder that it was taken from")
	}
	storage := filepath.Dir(sessions)
	for _, file := range disk.Files(filepath.Join(storage, "message", c.ID), 0, isJSON) {
		data, _ := disk.ReadFile(file.Path) // no data counts as damage
		m := decodeMessage(disk.Stem(file.Path), "", data)
		if m.created.IsZero() && len(c.messages) > 0 { // it keeps the place that its name gives it
			m.created = c.messages[len(c.messages)-1].created
		}
		for _, file := range disk.Files(filepath.Join(storage, "part", m.id), 0, isJSON) {
			data, _ := disk.ReadFile(file.Path) // as above
			m.addPart(disk.Stem(file.Path), "", data)
		}
		c.messages = append(c.messages, m)
	}
	if c.unproven && len(c.messages) == 0 {
		return c, agent.ErrNotTranscript
	}
	// Ids alone will not do: the time in them wraps round every 795 days.
	slices.SortFunc(c.messages, func(a, b *message) int {
		return cmp.Or(a.created.Compare(b.created), strings.Compare(a.id, b.id))
	})
	return c, nil
}
