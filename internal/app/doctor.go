package app

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/indexer"
	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/store"
	"archie/internal/transcript"
)

// Doctor looks at everything. It changes no setting, and stores no session.
func (a *App) Doctor(ctx context.Context, wiring []report.PartState, gaps []report.Gap) *report.Doctor {
	r := &report.Doctor{Receipt: a.begin(View{}), Folders: []report.Folder{}, Wiring: []report.PartState{}, Gaps: []report.Gap{}}
	a.checkFolders(r)
	var err error
	r.Index, err = a.Index(ctx)
	if err != nil {
		r.AddGap(a.Explain(err), "`archie asks` needs no index, and still works")
	} else if r.Index.Format == 0 && slices.ContainsFunc(r.Folders, func(f report.Folder) bool { return f.Sessions > 0 }) {
		r.AddGap("there is no index yet, so nothing outlives its transcript", "run `archie scan`")
	}
	if err == nil {
		a.checkExpiring(ctx, r)
	}
	for _, aside := range store.SetAside(store.Path(a.Finder.Env)) {
		r.AddGap(a.mask(aside, View{})+" is an old index, which `archie forget` does not reach", "delete it once you need nothing from it")
	}
	for _, part := range wiring {
		part.Path, part.Problem = a.mask(part.Path, View{}), a.mask(part.Problem, View{})
		r.Wiring = append(r.Wiring, part)
	}
	for _, gap := range gaps {
		r.AddGap(a.mask(gap.Problem, View{}), a.mask(gap.Remedy, View{}))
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

// checkExpiring warns of the sessions that their agent will soon delete, and that the index lacks in part or whole.
func (a *App) checkExpiring(ctx context.Context, r *report.Doctor) {
	const soon = 7 * 24 * time.Hour
	unkept, err := a.unkept(ctx)
	if err != nil {
		r.AddGap(a.Explain(err), "run `archie scan`")
	}
	for _, client := range a.Finder.Agents {
		expiring, ok := client.(agent.Expiring)
		if !ok {
			continue
		}
		retention, count := expiring.Retention(a.Finder.Env), 0
		for _, ref := range unkept {
			if ref.Agent == client.Name() && retention > 0 && a.Now().Sub(ref.Modified) > retention-soon {
				count++
			}
		}
		if count > 0 {
			r.AddGap(fmt.Sprintf("%s not yet kept, which %s deletes within a week", prose.Count(count, "session"), client.Label()), "run `archie scan`")
		}
	}
}

// unkept returns the sessions that a scan would add to the index, or add to.
func (a *App) unkept(ctx context.Context) ([]transcript.Ref, error) {
	refs := a.Finder.All()
	if !store.Exists(a.Finder.Env) {
		return refs, nil
	}
	err := a.useIndex(ctx, indexer.Options{}, &report.Receipt{}, func(ctx context.Context, x *indexer.Index) error {
		file, err := x.File()
		if err != nil {
			return err
		}
		forgotten, err := file.Forgotten(ctx)
		if err != nil {
			return err
		}
		kept := map[store.Name]time.Time{}
		for _, session := range file.Sessions {
			if name := store.NameOf(session.Ref); session.Modified.After(kept[name]) { // of all its parts
				kept[name] = session.Modified
			}
		}
		refs = slices.DeleteFunc(refs, func(ref transcript.Ref) bool {
			name := store.NameOf(ref)
			return !ref.Modified.After(kept[name]) || forgotten(name)
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return refs, nil
}
