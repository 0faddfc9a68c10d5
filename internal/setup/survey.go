package setup

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"archie"
	"archie/internal/agent"
	"archie/internal/sessions"
	"archie/internal/shell"
)

// state says how a part stands. An error with Missing is why the part cannot be added.
func state(part agent.Part, self agent.Archie) (archie.State, error) {
	if !filepath.IsAbs(part.File) {
		return archie.Unreadable, errors.New("there is no home folder to keep it in")
	}
	f, err := readFile(part.File)
	if err != nil {
		return archie.Unreadable, err
	}
	edit := editorOf(part, self)
	without, err := edit.without(f.text)
	if err != nil {
		return archie.Unreadable, err
	}
	switch with, err := edit.with(f.text); {
	case errors.Is(err, errTheirs):
		return archie.Custom, nil
	case err != nil:
		return archie.Missing, err
	case with == f.text:
		return archie.InPlace, nil
	case without == f.text:
		return archie.Missing, nil
	}
	return archie.Different, nil
}

// Survey says how each part stands in each client that is in use, and how to mend what is wrong.
func (s Setup) Survey() (states []archie.PartState, gaps []archie.Gap) {
	s.Archie.Earlier = s.earlierPaths()
	for _, c := range s.clients() {
		var found []archie.PartState
		for _, part := range c.Parts {
			found = append(found, s.survey(c, part))
		}
		states, gaps = append(states, found...), append(gaps, s.gapsIn(c, found)...)
	}
	return states, gaps
}

const runSetup = "run `archie setup`"

// gapsIn takes the state of each of a client's parts.
func (s Setup) gapsIn(c client, states []archie.PartState) (gaps []archie.Gap) {
	add := func(problem, remedy string) { gaps = append(gaps, archie.Gap{Problem: problem, Remedy: remedy}) }
	var missing []string
	for i, found := range states {
		part := c.Parts[i]
		switch remedy := s.remedy(part, found.State); {
		case found.State == archie.SwitchedOff:
			add(found.Problem+" in "+found.Path, "change that setting")
		case found.Problem != "":
			add(found.Path+": "+found.Problem, "mend it, and "+runSetup)
		case found.State == archie.Different:
			add(c.Label+"'s "+part.Name+" is out of date, or there twice", remedy)
		case found.State == archie.Missing && remedy != runSetup:
			add(c.Label+" has no "+part.Name, remedy)
		case found.State == archie.Missing:
			missing = append(missing, part.Name)
		}
	}
	if len(missing) > 0 {
		add(c.Label+" has no "+strings.Join(slices.Compact(missing), " and no "), runSetup)
	}
	if c.Obstacle != nil {
		add(c.Obstacle.Problem, c.Obstacle.Remedy)
	}
	return slices.Compact(gaps)
}

// remedy is setup, unless that needs a command of the client's that it cannot find.
func (s Setup) remedy(part agent.Part, current archie.State) string {
	if part.Add == nil || onPath(part.Add[0]) {
		return runSetup
	}
	action := Add
	if current == archie.Different {
		action = Update
	}
	var lines []string
	for _, command := range commandsFor(action, part) {
		lines = append(lines, "`"+shell.Line(command.words...)+"`")
	}
	// A gap is shown with ~ for the home folder, which a shell does not expand inside quotes.
	home := s.Finder.Env.Home + "/"
	commands := strings.ReplaceAll(strings.Join(lines, " and then "), " '"+home, " "+home+"'")
	return "only `" + part.Add[0] + "` can change that, and it is not on PATH; where it is, run " + commands
}

func (s Setup) survey(c client, part agent.Part) archie.PartState {
	current, err := state(part, s.Archie)
	found := archie.PartState{Adapter: c.adapter.Name(), Part: part.Name, Path: part.File, State: current}
	if err != nil {
		found.Problem = err.Error()
	}
	if plugin, ok := c.adapter.(agent.Pluggable); ok && current == archie.Missing && plugin.HasPlugin(s.Finder.Env) {
		found.State = archie.ByPlugin
	}
	wouldRun := slices.Contains([]archie.State{archie.InPlace, archie.ByPlugin, archie.Custom}, found.State)
	if file := switchedIn(c.NoHooks); part.Name == agent.HookPart && wouldRun && file != "" {
		found.State, found.Path, found.Problem = archie.SwitchedOff, file, noHooks(c)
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
	return c.Label + " runs no hook while " + strings.Join(c.NoHooks.Key, ".") + " is " + strconv.FormatBool(c.NoHooks.When)
}

// IsDuplicate reports whether the plugin started this process to be a part that the
// client's settings have too. It then stands down, so that nothing shows twice;
// but not for another archie, which may be gone.
func IsDuplicate(finder *sessions.Finder, name string) bool {
	for _, a := range finder.Agents {
		if plugin, ok := a.(agent.Pluggable); ok && finder.Chosen(a.Name()) && plugin.InPlugin(finder.Env) {
			s, _ := New(finder) // a path that will not last is still this program's
			return slices.ContainsFunc(s.clientsOf(a, s.Archie)[0].parts(name), s.runs)
		}
	}
	return false
}

// runs reports whether a part's file has the client start this archie, or a command of the person's own.
func (s Setup) runs(part agent.Part) bool {
	current, _ := state(part, s.Archie)
	if current != archie.Different || part.Form != agent.JSONHook {
		return current == archie.InPlace || current == archie.Custom
	}
	f, err := readFile(part.File)
	return err == nil && hook{part, s.Archie}.runsThis(f.text)
}
