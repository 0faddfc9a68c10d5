package app

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/report"
)

// Doctor looks at everything, and changes nothing.
func (a *App) Doctor(ctx context.Context, wiring []report.PartState) *report.Doctor {
	r := &report.Doctor{Receipt: a.begin(View{}), Folders: []report.Folder{}, Wiring: []report.PartState{}, Gaps: []report.Gap{}}
	a.checkFolders(r)
	var err error
	if r.Index, err = a.Index(ctx); err != nil {
		r.AddGap(a.Explain(err), "`archie asks` needs no index, and still works")
	} else if r.Index.Format == 0 && slices.ContainsFunc(r.Folders, func(f report.Folder) bool { return f.Sessions > 0 }) {
		r.AddGap("there is no index yet, so nothing outlives its transcript", "run `archie scan`")
	}
	for _, wired := range wiring {
		wired.Path, wired.Problem = a.mask(wired.Path, View{}), a.mask(wired.Problem, View{})
		r.Wiring = append(r.Wiring, wired)
	}
	for _, client := range a.Finder.Agents {
		checkWiring(r, client)
	}
	a.finish(&r.Receipt)
	return r
}

func (a *App) checkFolders(r *report.Doctor) {
	total := 0
	add := func(adapter, path string, sessions int) {
		_, err := os.ReadDir(path)
		folder := report.Folder{Adapter: adapter, Path: a.mask(path, View{}), Exists: !os.IsNotExist(err), Sessions: sessions}
		if os.IsPermission(err) {
			r.AddGap(folder.Path+" cannot be read", "check its permissions")
		} else if adapter == "" && !folder.Exists {
			r.AddGap(folder.Path+" does not exist", "mend ARCHIE_PATH")
		}
		r.Folders, total = append(r.Folders, folder), total+sessions
	}
	for _, root := range a.Finder.Roots() {
		add(root.Agent.Name(), root.Path, len(root.Agent.List(root.Path)))
	}
	for _, path := range a.Finder.ExtraFolders() {
		add("", path, len(a.Finder.InFolder(path)))
	}
	for _, err := range a.Finder.UnreadableDatabases() {
		cause := strings.TrimPrefix(err.Err.Error(), agent.ErrNotTranscript.Error()+": ")
		r.AddGap(a.mask(err.Path+" cannot be read, so its sessions are left out ("+cause+")", View{}), "check that its agent can still open it")
	}
	if total == 0 {
		r.AddGap("no sessions were found", "ask your agent something, or name the folder of its transcripts in ARCHIE_PATH")
	}
}

func checkWiring(r *report.Doctor, client agent.Agent) {
	var missing []string
	for _, wired := range r.Wiring {
		if wired.Adapter != client.Name() {
			continue
		}
		switch {
		case wired.Problem != "":
			r.AddGap(wired.Path+": "+wired.Problem, "mend it, and run `archie setup`")
		case wired.State == report.Missing:
			missing = append(missing, wired.Part)
		case wired.State == report.Different:
			r.AddGap(fmt.Sprintf("%s's %s is out of date, or there twice", client.Label(), wired.Part), "run `archie setup`")
		}
	}
	if len(missing) > 0 {
		r.AddGap(client.Label()+" has no "+strings.Join(missing, " and no "), "run `archie setup`")
	}
}
