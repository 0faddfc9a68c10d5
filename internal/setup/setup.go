// Package setup wires archie into the clients' own settings, and takes it out
// again. Each agent describes its parts; this package knows only their forms.
package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/sessions"
)

// Setup is archie and the clients that it could be wired into.
type Setup struct {
	Finder *sessions.Finder
	Archie agent.Archie
	Choices
}

// New returns the Setup of this program. The error says that the program has no path that
// will last, as under `go run`. The Setup can then still survey and remove.
func New(finder *sessions.Finder) (Setup, error) {
	path, err := executable()
	s := Setup{Finder: finder, Archie: agent.Archie{Path: path}}
	if runtime.GOOS == "windows" {
		s.Archie.Shell = agent.PowerShell
	}
	return s, err
}

// client is a program with what goes into its settings.
type client struct {
	agent.Wiring
	adapter agent.Agent
}

// clientsOf returns an agent's program, and its forks.
func (s Setup) clientsOf(a agent.Agent, archie agent.Archie) []client {
	installable, ok := a.(agent.Installable)
	if !ok {
		return nil
	}
	wiring := installable.Wiring(s.Finder.Env, archie)
	wiring.Label = cmp.Or(wiring.Label, a.Label())
	if wiring.Forks == nil {
		wiring.Roots = a.Roots(s.Finder.Env)
	}
	clients := []client{{wiring, a}}
	for _, fork := range wiring.Forks {
		clients = append(clients, client{fork, a})
	}
	return clients
}

// hooksOf returns the hooks that some agents can have, whether or not they do.
func (s Setup) hooksOf(agents ...agent.Agent) (hooks []agent.Part) {
	for _, a := range agents {
		for _, c := range s.clientsOf(a, s.Archie) {
			hooks = append(hooks, c.parts(agent.HookPart)...)
		}
	}
	return hooks
}

func (c client) parts(name string) []agent.Part {
	return slices.DeleteFunc(slices.Clone(c.Parts), func(part agent.Part) bool { return part.Name != name })
}

// clients returns the chosen clients that are in use on this machine, or else the first one chosen.
func (s Setup) clients() []client {
	var all []client
	hooks := s.hooksOf(s.Finder.Agents...)
	for _, a := range s.Finder.Agents {
		if s.Finder.Chosen(a.Name()) {
			all = append(all, s.asChosen(a, hooks)...)
		}
	}
	used := slices.DeleteFunc(slices.Clone(all), func(c client) bool { return !c.inUse(hooks) })
	if len(used) == 0 {
		return all[:min(1, len(all))]
	}
	return used
}

// inUse does not go by a folder that holds nothing but another client's hook, since setup made it.
func (c client) inUse(hooks []agent.Part) bool {
	madeForAnother := slices.ContainsFunc(hooks, func(hook agent.Part) bool {
		isOwn := slices.ContainsFunc(c.Parts, func(part agent.Part) bool { return part.File == hook.File })
		return !isOwn && holdsOnly(c.Folder, hook.File)
	})
	return onPath(c.Program) || slices.ContainsFunc(c.Roots, exists) || exists(c.Folder) && !madeForAnother
}

// holdsOnly reports whether a path is all that there is in a folder, at any depth.
func holdsOnly(folder, path string) bool {
	for strings.HasPrefix(path, folder+string(filepath.Separator)) {
		entries, _ := os.ReadDir(folder) // what cannot be listed has none
		if len(entries) != 1 {
			return false
		}
		folder = filepath.Join(folder, entries[0].Name())
	}
	return folder == path
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func fileError(path string, err error) error { return fmt.Errorf("cannot change %s: %w", path, err) }
