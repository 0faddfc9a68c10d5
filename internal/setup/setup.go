// Package setup wires archie into the clients' own settings, and takes it out
// again. Each agent describes its parts; this package knows only their forms.
package setup

import (
	"errors"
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
	// StatusLine adds that part. One that an earlier setup added is kept up to date either way.
	StatusLine bool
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

// executable returns the path by which a client should start this program. That
// is its name in PATH where it has one, since a link there outlasts an upgrade.
func executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if named, err := exec.LookPath("archie"); err == nil && sameFile(named, self) {
		return filepath.Abs(named)
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return self, errors.New("`go run` leaves no program for a client to start: run `go install ./cmd/archie`, and then `archie setup`")
	}
	return self, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// client is an agent with what goes into its settings.
type client struct {
	agent.Agent
	agent.Wiring
}

func (s Setup) client(a agent.Agent) client {
	wiring := a.(agent.Installable).Wiring(s.Finder.Env, s.Archie)
	wiring.Parts = slices.DeleteFunc(wiring.Parts, func(part agent.Part) bool {
		return part.Name == agent.StatusLinePart && !s.StatusLine && !s.wrote(part, "")
	})
	return client{a, wiring}
}

// clients returns the chosen clients that are in use on this machine, or else the first one chosen.
func (s Setup) clients() []client {
	var all []client
	for _, a := range s.Finder.Agents {
		if _, ok := a.(agent.Installable); ok && s.Finder.Chosen(a.Name()) {
			all = append(all, s.client(a))
		}
	}
	used := slices.DeleteFunc(slices.Clone(all), func(c client) bool {
		return !onPath(c.Program) && !slices.ContainsFunc(append(c.Roots(s.Finder.Env), c.Folder), exists)
	})
	if len(used) == 0 {
		return all[:min(1, len(all))]
	}
	return used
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
