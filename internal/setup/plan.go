package setup

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"archie"
	"archie/internal/agent"
	"archie/internal/shell"
)

// Changes are what wiring archie in, or taking it out, changes. Their paths are not redacted yet.
type Changes struct {
	Remove  bool
	Steps   []Step
	ByHand  []Step   // left to the person, since the client is not on PATH
	Backups []string // the copies that were made
	Remarks []string // what the person should know before agreeing
	Advice  []string // and what to do afterwards
}

// Step is one change to one client.
type Step struct {
	Client, Part string
	Action       Action
	Path         string   // the file, unless the client's commands make the change
	Detail       string   // what goes into the file, or those commands
	Events       []string // those that a hook runs on
}

// Action is what a Step does to its part.
type Action string

// The actions.
const (
	Add    Action = "add"
	Update Action = "update"
	Remove Action = "remove"
)

// Plan is what would change. Nothing has, until Apply.
type Plan struct {
	Changes
	setup    Setup
	files    [][]agent.Part // to be changed, by file
	commands []clientCommand
	folders  []string // those that stay even if they are left empty
}

// whatIsKept is said before the person agrees to the scans.
const whatIsKept = "From then on, a scan in the background keeps every agent's sessions in an index on this machine, " +
	"even after the agent deletes them: every prompt and reply, the sessions' titles, the commands that were run, " +
	"and the paths of files read or changed, all with secrets masked. It never keeps a tool's output or a file's contents. " +
	"It runs when a session ends, and at most once an hour otherwise. `archie forget` takes a session out."

// Plan works out how to put every part in place, or how to remove every one.
// It fails if any file is not fit to be changed, so that none is.
func (s Setup) Plan(remove bool) (*Plan, error) {
	s.Archie.Earlier = s.earlierPaths()
	p := &Plan{setup: s, folders: []string{s.Finder.Env.Home}}
	p.Remove = remove
	clients := s.clients()
	for _, c := range clients {
		if err := p.addClient(c); err != nil {
			return nil, fmt.Errorf("%w\nNothing was changed. Mend it, or pick another client with --agent NAME", err)
		}
	}
	if !remove {
		p.remarkOnChoices(clients)
	}
	if !remove && len(p.Steps) > 0 {
		p.remark(whatIsKept)
	}
	return p, nil
}

func (p *Plan) addClient(c client) error {
	p.folders = append(p.folders, c.Folder)
	before := len(p.Steps)
	for _, part := range c.Parts {
		current, err := state(part, p.setup.Archie)
		if err == nil || p.Remove && current == archie.Missing {
			err = p.add(c, part, current, len(p.Steps) > before)
		}
		if err != nil {
			return fileError(part.File, err)
		}
	}
	if p.Remove {
		return nil
	}
	if file := switchedIn(c.NoHooks); file != "" {
		p.remark(noHooks(c) + " in " + file + ".")
	}
	if len(p.Steps) > before && c.Advice != "" {
		p.Advice = append(p.Advice, "In "+c.Label+", "+c.Advice+".")
	}
	return nil
}

// add plans one part. others says that an earlier part of this client is changed. The client's record
// of what its commands did is internal, so on removing, its remove command then runs whatever that says.
func (p *Plan) add(c client, part agent.Part, current archie.State, others bool) error {
	step := Step{Client: c.Label, Part: part.Name, Path: part.File, Action: Add}
	present := current == archie.InPlace || current == archie.Different
	mayBePresent := present || others && part.Remove != nil
	switch {
	case current == archie.Custom:
		p.remark("The " + part.Name + " in " + part.File + " is your own, and is left alone.")
		return nil
	case part.Unwanted, p.Remove && mayBePresent:
		step.Action = Remove
	case p.Remove, current == archie.InPlace:
		return nil
	case present:
		step.Action = Update
	}
	if part.Add != nil {
		p.addCommands(step, part)
		return nil
	}
	if info, err := os.Stat(part.File); err == nil && info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	if part.Form != agent.OwnFile && step.Action != Remove {
		step.Detail, step.Events = part.Text, part.Events
	}
	p.Steps = append(p.Steps, step)
	if !slices.ContainsFunc(p.files, func(parts []agent.Part) bool { return parts[0].File == part.File }) {
		p.files = append(p.files, slices.DeleteFunc(slices.Clone(c.Parts), func(other agent.Part) bool { return other.File != part.File }))
	}
	return nil
}

func (p *Plan) remark(text string) { p.Remarks = append(p.Remarks, text) }

// addCommands leaves them to the person where the client is not on PATH.
func (p *Plan) addCommands(step Step, part agent.Part) {
	commands := commandsFor(step.Action, part)
	var lines []string
	for _, command := range commands {
		lines = append(lines, shell.Line(command.words...))
	}
	step.Path, step.Detail = "", strings.Join(lines, "\n")
	if onPath(part.Add[0]) {
		p.Steps, p.commands = append(p.Steps, step), append(p.commands, commands...)
	} else {
		p.ByHand = append(p.ByHand, step)
	}
}

// clientCommand is one of a client's own commands, with the pattern of its part's NothingToDo.
type clientCommand struct {
	words       []string
	nothingToDo string
}

func commandsFor(action Action, part agent.Part) []clientCommand {
	add, remove := clientCommand{part.Add, part.NothingToDo}, clientCommand{part.Remove, part.NothingToDo}
	return map[Action][]clientCommand{Add: {add}, Update: {remove, add}, Remove: {remove}}[action]
}
