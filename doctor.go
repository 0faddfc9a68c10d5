package archie

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// Doctor is where archie looks, what it finds, and what is wired in.
type Doctor struct {
	Receipt Receipt     `json:"receipt"`
	Folders []Folder    `json:"folders"`
	Index   Index       `json:"index"`
	Wiring  []PartState `json:"wiring"`
	Gaps    []Gap       `json:"gaps"`
}

// Folder is a place where sessions are looked for.
type Folder struct {
	Adapter  string `json:"adapter,omitempty"` // none for a folder in ARCHIE_PATH
	Path     string `json:"path"`
	Exists   bool   `json:"exists"`
	Sessions int    `json:"sessions"`
}

// PartState is how one part stands in one client's settings.
type PartState struct {
	Adapter string `json:"adapter"`
	Part    string `json:"part"`
	Path    string `json:"path"`
	State   State  `json:"state"`
	Problem string `json:"problem,omitempty"`
}

// State is how a part stands.
type State string

// The states.
const (
	InPlace     State = "in_place"
	ByPlugin    State = "by_plugin"
	Missing     State = "missing"
	Different   State = "different"    // it runs another archie, or is an older one's
	Custom      State = "custom"       // the person has put something of their own in its place
	SwitchedOff State = "switched_off" // a setting of the client's stops every hook
	Unreadable  State = "unreadable"
)

// Gap is something that is wrong, and what to do about it.
type Gap struct {
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
}

func (r *Doctor) addGap(problem, remedy string) { r.Gaps = append(r.Gaps, Gap{problem, remedy}) }

func (r *Doctor) hasSessions() bool {
	return slices.ContainsFunc(r.Folders, func(f Folder) bool { return f.Sessions > 0 })
}

// Doctor looks at the agents' folders and the index, and adds what the caller has found of the
// clients' settings, if anything. It changes no setting, and stores no session.
func (a *Archive) Doctor(_ context.Context, wiring []PartState, gaps []Gap) *Doctor {
	r := &Doctor{Receipt: a.begin(View{}), Folders: []Folder{}, Wiring: []PartState{}, Gaps: []Gap{}}
	a.checkFolders(r)
	r.Index.Path = a.mask(index.Path(a.env()), View{})
	var unkept []transcript.Ref
	err := a.useIndex(index.Look, &r.Receipt, func(x *index.Index) (err error) {
		r.Index, err = a.indexOf(x)
		if err == nil {
			unkept, err = x.Unkept()
		}
		return err
	})
	if err != nil {
		r.addGap(a.Explain(err), "`archie asks` needs no index, and still works")
	} else if r.Index.Format == 0 && r.hasSessions() {
		r.addGap("there is no index yet, so nothing outlives its transcript", "run `archie scan`")
	}
	a.checkExpiring(r, unkept)
	for _, aside := range index.SetAside(a.env()) {
		r.addGap(a.mask(aside, View{})+" is an old index, which `archie forget` does not reach", "delete it once you need nothing from it")
	}
	for _, part := range wiring {
		part.Path, part.Problem = a.mask(part.Path, View{}), a.mask(part.Problem, View{})
		r.Wiring = append(r.Wiring, part)
	}
	for _, gap := range gaps {
		r.addGap(a.mask(gap.Problem, View{}), a.mask(gap.Remedy, View{}))
	}
	a.finish(&r.Receipt)
	return r
}

func (a *Archive) checkFolders(r *Doctor) {
	finder := a.finder()
	add := func(adapter, path string, sessions int) {
		_, err := os.ReadDir(path)
		folder := Folder{Adapter: adapter, Path: a.mask(path, View{}), Exists: !os.IsNotExist(err), Sessions: sessions}
		if os.IsPermission(err) {
			r.addGap(folder.Path+" cannot be read", "check its permissions")
		} else if adapter == "" && !folder.Exists {
			r.addGap(folder.Path+" does not exist", "mend ARCHIE_PATH")
		}
		r.Folders = append(r.Folders, folder)
	}
	for _, root := range finder.Roots() {
		add(root.Agent.Name(), root.Path, len(root.Agent.List(root.Path)))
	}
	for _, path := range finder.ExtraFolders() {
		add("", path, len(finder.InFolder(path)))
	}
	for _, err := range finder.UnreadableDatabases() {
		cause := strings.TrimPrefix(err.Err.Error(), agent.ErrNotTranscript.Error()+": ")
		r.addGap(a.mask(err.Path+" cannot be read, so its sessions are left out ("+cause+")", View{}), "check that its agent can still open it")
	}
	if !r.hasSessions() {
		r.addGap("no sessions were found", "ask your agent something, or name the folder of its transcripts in ARCHIE_PATH")
	}
}

// checkExpiring warns of the sessions that their agent will soon delete, and that the index lacks in part or whole.
func (a *Archive) checkExpiring(r *Doctor, unkept []transcript.Ref) {
	const soon = 7 * 24 * time.Hour
	for _, client := range a.finder().Agents {
		expiring, ok := client.(agent.Expiring)
		if !ok {
			continue
		}
		retention, count := expiring.Retention(a.env()), 0
		for _, ref := range unkept {
			if ref.Agent == client.Name() && retention > 0 && a.Now().Sub(ref.Modified) > retention-soon {
				count++
			}
		}
		if count > 0 {
			r.addGap(prose.Count(count, "session")+" not yet kept, which "+client.Label()+" deletes within a week", "run `archie scan`")
		}
	}
}
