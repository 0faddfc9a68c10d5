package cline

// What a transcript does not say of itself is in files near it:
//
//	sessions/<id>/<id>.json                    cwd, source, status, interactive, metadata.title, metadata.git.branch
//	tasks/<id>/history_item.json               Roo's: workspace, parentTaskId
//	state/taskHistory.json                     Cline's, for all tasks: id, cwdOnTaskInitialization
//	tasks/<id>/api_conversation_history.json   what the model was told, the folder included

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

type about struct {
	transcript.Header
	source string // the front end that started a session: "cli"
	status string // how its last run ended: "cancelled"
}

// aboutOf gives the header of a transcript that is in its place, and of any other only an id.
func aboutOf(ref transcript.Ref) about {
	ref.Agent = name
	switch file := filepath.Base(ref.Path); {
	case strings.HasPrefix(file, taskFile):
		return aboutTask(ref)
	case strings.HasSuffix(file, sessionSuffix):
		return aboutSession(ref)
	}
	ref.ID = cmp.Or(ref.ID, disk.Stem(ref.Path))
	return about{Header: transcript.Header{Ref: ref}}
}

func manifestOf(path string) string { return strings.TrimSuffix(path, sessionSuffix) + ".json" }

func aboutSession(ref transcript.Ref) about {
	ref.ID = cmp.Or(ref.ID, strings.TrimSuffix(filepath.Base(ref.Path), sessionSuffix))
	manifest := disk.Object(manifestOf(ref.Path))
	return about{
		Header: transcript.Header{
			Ref:      ref,
			Dir:      cmp.Or(manifest.Get("cwd").String(), manifest.Get("workspace_root").String()),
			Title:    manifest.Get("metadata").Get("title").String(),
			Branch:   agent.Branch(manifest.Get("metadata").Get("git").Get("branch").String()),
			Scripted: manifest.Get("interactive").Literal() == "false",
		},
		source: manifest.Get("source").String(),
		status: manifest.Get("status").String(),
	}
}

var histories editor.Folders

func aboutTask(ref transcript.Ref) about {
	folder := filepath.Dir(ref.Path)
	ref.ID = cmp.Or(ref.ID, filepath.Base(folder))
	item := disk.Object(filepath.Join(folder, "history_item.json"))
	header := transcript.Header{Ref: ref, Dir: item.Get("workspace").String(), Subagent: item.Get("parentTaskId").String() != ""}
	if header.Dir == "" {
		header.Dir = histories.In(filepath.Join(folder, "..", "..", "state", "taskHistory.json"), readHistory)[ref.ID]
	}
	if header.Dir == "" {
		header.Dir = folderToldToModel(filepath.Join(folder, "api_conversation_history.json"))
	}
	return about{Header: header}
}

func readHistory(path string) map[string]string {
	data, _ := disk.ReadFile(path) // it only adds to the transcripts
	tasks, _ := jsonl.SalvageArray(data)
	folders := map[string]string{}
	for _, task := range tasks.Records() {
		folders[task.Get("id").String()] = task.Get("cwdOnTaskInitialization").String()
	}
	return folders
}

// folderToldToModel finds "# Current Working Directory (/srv/shop) Files", which is in the first message.
func folderToldToModel(path string) string {
	stream, err := jsonl.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = stream.Close() }() // it was only read
	for _, size := range []int{32 << 10, 4 << 20} {
		for _, heading := range []string{"Current Working Directory (", "Current Workspace Directory ("} {
			_, rest, _ := bytes.Cut(stream.Head(size), []byte(heading))
			line, _, ended := bytes.Cut(rest, []byte(") Files"))
			if !ended {
				line, _, ended = bytes.Cut(rest, []byte(")"))
			}
			if ended {
				return jsonl.ValueOf([]byte(`"` + string(line) + `"`)).String()
			}
		}
	}
	return ""
}
