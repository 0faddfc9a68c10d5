package setup

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"archie/internal/agent"
	"archie/internal/report"
	"archie/internal/sessions"
)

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

// wrote reports whether some version of a part is in its file. Unless word is "", that version must have it.
func (s Setup) wrote(part agent.Part, word string) bool {
	f, err := readFile(part.File)
	if err != nil {
		return false
	}
	without, err := editorOf(part, s.Archie).without(f.text)
	return err == nil && without != f.text && (word == "" || strings.Count(f.text, word) > strings.Count(without, word))
}

// asChosen returns the Setup with what the person chose for a client, as its hook's flags tell.
func (s Setup) asChosen(c client) Setup {
	for _, part := range c.Parts {
		if part.Name == agent.HookPart {
			s.Archie.HoldRepeats, s.Archie.NoRecap = s.wrote(part, agent.HoldFlag), s.wrote(part, agent.NoRecapFlag)
		}
	}
	return s
}

// Survey says how each part stands, in each client that is in use.
func (s Setup) Survey() (states []report.PartState) {
	for _, c := range s.clients() {
		for _, part := range s.asChosen(c).client(c.Agent).Parts {
			states = append(states, s.survey(c, part))
		}
	}
	return states
}

func (s Setup) survey(c client, part agent.Part) report.PartState {
	current, err := state(part, s.Archie)
	found := report.PartState{Adapter: c.Name(), Part: part.Name, Path: part.File, State: current}
	if err != nil {
		found.Problem = err.Error()
	}
	if plugin, ok := c.Agent.(agent.Pluggable); ok && current == report.Missing && plugin.HasPlugin(s.Finder.Env) {
		found.State = report.ByPlugin
	}
	wouldRun := slices.Contains([]report.State{report.InPlace, report.ByPlugin, report.Custom}, found.State)
	if file := switchedIn(c.NoHooks); part.Name == agent.HookPart && wouldRun && file != "" {
		found.State, found.Path, found.Problem = report.SwitchedOff, file, noHooks(c)
	}
	return found
}

// switchedIn returns the file that gives a switch the value that matters, or "".
func switchedIn(setting agent.Switch) string {
	for _, path := range setting.Files {
		f, err := readFile(path)
		if err != nil {
			continue
		}
		root, _ := parseJSON(f.text, true) // a file that the client cannot read sets nothing
		switch value := root.get(setting.Key...); {
		case value == nil:
		case value.text[value.StartOffset:value.EndOffset] == strconv.FormatBool(setting.When):
			return path
		default:
			return ""
		}
	}
	return ""
}

func noHooks(c client) string {
	return c.Label() + " runs no hook while " + strings.Join(c.NoHooks.Key, ".") + " is " + strconv.FormatBool(c.NoHooks.When)
}

// IsDuplicate reports whether the plugin started this process to be a part that the
// client's settings have too. It then stands down, so that nothing shows twice;
// but not for another archie, which may be gone.
func IsDuplicate(finder *sessions.Finder, name string) bool {
	for _, a := range finder.Agents {
		if plugin, ok := a.(agent.Pluggable); ok && finder.Chosen(a.Name()) && plugin.InPlugin(finder.Env) {
			s, _ := New(finder) // a path that will not last is still this program's
			return slices.ContainsFunc(s.client(a).Parts, func(part agent.Part) bool { return part.Name == name && s.runs(part) })
		}
	}
	return false
}

// runs reports whether a part's file has the client start this archie, or a command of the person's own.
func (s Setup) runs(part agent.Part) bool {
	current, _ := state(part, s.Archie)
	if current != report.Different || part.Form != agent.JSONHook {
		return current == report.InPlace || current == report.Custom
	}
	f, err := readFile(part.File)
	return err == nil && hook{part, s.Archie}.runsThis(f.text)
}
