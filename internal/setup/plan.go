package setup

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/report"
	"archie/internal/shell"
)

// Plan is what would change. Nothing has, until Apply.
type Plan struct {
	report.Setup
	archie   agent.Archie
	files    [][]agent.Part // to be changed, by file
	commands [][]string
}

// Plan works out how to put every part in place, or how to remove every one.
// It fails if any file is not fit to be changed, so that none is.
func (s Setup) Plan(remove bool) (*Plan, error) {
	p := &Plan{archie: s.Archie}
	p.Remove = remove
	hasStatusLine := false
	for _, c := range s.clients() {
		before := len(p.Steps)
		for _, part := range c.Parts {
			hasStatusLine = hasStatusLine || part.Name == agent.StatusLinePart
			current, err := state(part, s.Archie)
			if err == nil || remove && current == report.Missing {
				err = p.add(c, part, current, len(p.Steps) > before)
			}
			if part.Name == agent.HookPart && !remove {
				p.remarkOnHook(c, part, s.asChosen(c).Archie)
			}
			if err != nil {
				return nil, fmt.Errorf("%w\nNothing was changed. Mend it, or pick another client with --agent NAME", fileError(part.File, err))
			}
		}
		if len(p.Steps) > before && !remove && c.Advice != "" {
			p.Advice = append(p.Advice, "In "+c.Label()+", "+c.Advice+".")
		}
	}
	if s.StatusLine && !hasStatusLine {
		p.remark("None of these clients has a status line that archie can add to.")
	}
	if !remove && len(p.Steps) > 0 {
		p.remark("From then on, a scan in the background keeps the questions and answers of every agent's sessions, redacted, " +
			"even after the agent deletes them. It runs when a session ends, and at most once an hour otherwise. " +
			"`archie forget` takes a session out.")
	}
	return p, nil
}

// add plans one part. others says that an earlier part of this client is changed. The client's record
// of what its commands did is internal, so on removing, its remove command then runs whatever that says.
func (p *Plan) add(c client, part agent.Part, current report.State, others bool) error {
	step := report.Step{Client: c.Label(), Part: part.Name, Path: part.File, Action: report.Add}
	present := current == report.InPlace || current == report.Different
	switch {
	case current == report.Custom:
		p.remark("The " + part.Name + " in " + part.File + " is your own, and is left alone.")
		return nil
	case p.Remove && (present || others && part.Remove != nil):
		step.Action = report.Remove
	case p.Remove, current == report.InPlace:
		return nil
	case present:
		step.Action = report.Update
	}
	if part.Add != nil {
		p.addCommands(step, part)
		return nil
	}
	if info, err := os.Stat(part.File); err == nil && info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	if part.Form != agent.OwnFile && !p.Remove {
		step.Detail, step.Events = part.Text, part.Events
	}
	p.Steps = append(p.Steps, step)
	if !slices.ContainsFunc(p.files, func(parts []agent.Part) bool { return parts[0].File == part.File }) {
		p.files = append(p.files, slices.DeleteFunc(slices.Clone(c.Parts), func(other agent.Part) bool { return other.File != part.File }))
	}
	return nil
}

// remarkOnHook says where the hook will not do what the person chose, now or before.
func (p *Plan) remarkOnHook(c client, hook agent.Part, before agent.Archie) {
	if p.archie.HoldRepeats && !strings.Contains(hook.Text, agent.HoldFlag) {
		p.remark("Repeats are not held in " + c.Label() + ", which does not say whether a person is there.")
	} else if before.HoldRepeats && !p.archie.HoldRepeats {
		p.remark("Without --hold-repeats, repeats are no longer held in " + c.Label() + ".")
	}
	if before.NoRecap && !p.archie.NoRecap {
		p.remark("Without --no-recap, the turn-end message comes back in " + c.Label() + ".")
	}
	if file := switchedIn(c.NoHooks); file != "" {
		p.remark(noHooks(c) + " in " + file + ".")
	}
}

func (p *Plan) remark(text string) { p.Remarks = append(p.Remarks, text) }

// addCommands leaves them to the person where the client is not on PATH.
func (p *Plan) addCommands(step report.Step, part agent.Part) {
	commands := map[report.Action][][]string{
		report.Add: {part.Add}, report.Update: {part.Remove, part.Add}, report.Remove: {part.Remove},
	}[step.Action]
	var lines []string
	for _, command := range commands {
		lines = append(lines, shell.Line(command...))
	}
	step.Path, step.Detail = "", strings.Join(lines, "\n")
	if onPath(part.Add[0]) {
		p.Steps, p.commands = append(p.Steps, step), append(p.commands, commands...)
	} else {
		p.ByHand = append(p.ByHand, step)
	}
}
