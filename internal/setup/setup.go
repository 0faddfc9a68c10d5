// Package setup wires archie into the clients' own settings, and takes it out
// again. Each agent describes its parts; this package knows only their forms.
package setup

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/report"
	"archie/internal/sessions"
)

// Setup is archie and the clients that it could be wired into.
type Setup struct {
	Finder *sessions.Finder
	Archie agent.Archie
}

// Executable returns the path by which a client should start this program. That
// is its name in PATH where it has one, since a link there outlasts an upgrade.
func Executable() (string, error) {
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

// clients returns those that are in use, or else the first.
func (s Setup) clients() []client {
	var all []client
	for _, a := range s.Finder.Agents {
		if wired, ok := a.(agent.Installable); ok && s.Finder.Chosen(a.Name()) {
			all = append(all, client{a, wired.Wiring(s.Finder.Env, s.Archie)})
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

// state says how a part stands. An error with Missing is why the part cannot be added.
func state(part agent.Part, archie agent.Archie) (report.State, error) {
	if !filepath.IsAbs(part.File) {
		return report.Unreadable, errors.New("there is no home folder to keep it in")
	}
	f, err := readFile(part.File)
	if err != nil {
		return report.Unreadable, err
	}
	edit := editorOf(part, archie)
	without, err := edit.without(f.text)
	if err != nil {
		return report.Unreadable, err
	}
	switch with, err := edit.with(f.text); {
	case errors.Is(err, errTheirs):
		return report.Custom, nil
	case err != nil:
		return report.Missing, err
	case with == f.text:
		return report.InPlace, nil
	case without == f.text:
		return report.Missing, nil
	}
	return report.Different, nil
}

// holds reports whether a part is this archie's hook, with the flag that holds repeats.
func (s Setup) holds(part agent.Part) bool {
	if part.Form != agent.JSONHook {
		return false
	}
	part.Text = agent.Archie{Path: s.Archie.Path, HoldRepeats: true}.Hook()
	current, _ := state(part, s.Archie)
	return current == report.InPlace
}

// Survey says how each part stands, in each client that is in use.
func (s Setup) Survey() (wiring []report.PartState) {
	for _, c := range s.clients() {
		for _, part := range c.Parts {
			wired := report.PartState{Adapter: c.Name(), Part: part.Name, Path: part.File}
			var err error
			if wired.State, err = state(part, s.Archie); err != nil {
				wired.Problem = err.Error()
			} else if s.holds(part) {
				wired.State = report.InPlace
			}
			if plugin, ok := c.Agent.(agent.Pluggable); ok && wired.State == report.Missing && plugin.HasPlugin(s.Finder.Env) {
				wired.State = report.ByPlugin
			}
			wiring = append(wiring, wired)
		}
	}
	return wiring
}

// IsDuplicate reports whether the plugin started this process to be a part that the
// client's settings have too. It then stands down, so that nothing shows twice;
// but not for another archie, which may be gone.
func IsDuplicate(finder *sessions.Finder, name string) bool {
	for _, a := range finder.Agents {
		if plugin, ok := a.(agent.Pluggable); ok && finder.Chosen(a.Name()) && plugin.InPlugin(finder.Env) {
			path, _ := Executable() // one that will not last is still this program
			return Setup{finder, agent.Archie{Path: path}}.has(plugin, name)
		}
	}
	return false
}

// has reports whether a client's settings have the part of that name, as this archie's or the person's own.
func (s Setup) has(wired agent.Installable, name string) bool {
	for _, part := range wired.Wiring(s.Finder.Env, s.Archie).Parts {
		if part.Name == name {
			current, _ := state(part, s.Archie)
			return current == report.InPlace || current == report.Custom || s.holds(part)
		}
	}
	return false
}

func fileError(path string, err error) error { return fmt.Errorf("cannot change %s: %w", path, err) }
