package setup

import (
	"slices"
	"strings"

	"archie/internal/agent"
)

// Choices are what the person says on this run. What they said before is read back from what was wired then.
type Choices struct{ HoldRepeats, Recap, StatusLine Choice }

// Choice is a switch that the person may have left as it was.
type Choice struct{ Made, On bool }

func (c Choice) or(before bool) bool {
	if c.Made {
		return c.On
	}
	return before
}

// asChosen returns an agent's clients with the parts that the person wants, and those that they take back.
// One that has no hook yet stays quiet at a turn's end if all of the other hooks do.
func (s Setup) asChosen(a agent.Agent, allHooks []agent.Part) []client {
	own := s.written(s.hooksOf(a))
	models := own
	if len(own) == 0 {
		models = s.written(allHooks)
	}
	hadRecap := len(models) == 0 || slices.ContainsFunc(models, func(hook agent.Part) bool { return !s.wrote(hook, agent.NoRecapFlag) })
	heldRepeats := slices.ContainsFunc(own, func(hook agent.Part) bool { return s.wrote(hook, agent.HoldFlag) })

	archie := s.Archie
	archie.NoRecap, archie.HoldRepeats = !s.Recap.or(hadRecap), s.HoldRepeats.or(heldRepeats)
	clients := s.clientsOf(a, archie)
	for i := range clients {
		clients[i].Parts = s.partsAsChosen(clients[i].Parts)
	}
	return clients
}

// partsAsChosen keeps a part that is not wanted only while it is there to be taken out.
func (s Setup) partsAsChosen(parts []agent.Part) (chosen []agent.Part) {
	for _, part := range parts {
		if part.Name == agent.StatusLinePart {
			part.Unwanted = !s.StatusLine.or(s.wrote(part, ""))
		}
		if !part.Unwanted || s.wrote(part, "") {
			chosen = append(chosen, part)
		}
	}
	return chosen
}

func (s Setup) written(parts []agent.Part) []agent.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(part agent.Part) bool { return !s.wrote(part, "") })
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

// remarkOnChoices says which earlier choices are kept, and where one of this run cannot be met.
func (p *Plan) remarkOnChoices(clients []client) {
	var quiet, holding, notHolding []string
	hasStatusLine := false
	for _, c := range clients {
		hasStatusLine = hasStatusLine || len(c.parts(agent.StatusLinePart)) > 0
		hooks := c.parts(agent.HookPart)
		if len(hooks) == 0 {
			continue
		}
		if strings.Contains(hooks[0].Text, agent.NoRecapFlag) {
			quiet = append(quiet, c.Label)
		}
		if strings.Contains(hooks[0].Text, agent.HoldFlag) {
			holding = append(holding, c.Label)
		} else {
			notHolding = append(notHolding, c.Label)
		}
	}
	if len(notHolding) > 0 && p.setup.HoldRepeats.On {
		p.remark("Repeats are not held in " + strings.Join(notHolding, ", ") + ", where a hook is not told whether a person is there.")
	}
	if len(quiet) > 0 && !p.setup.Recap.Made {
		p.remark("As you chose before, there is no turn-end message in " + strings.Join(quiet, ", ") + "; --recap brings it back.")
	}
	if len(holding) > 0 && !p.setup.HoldRepeats.Made {
		p.remark("As you chose before, repeats are held in " + strings.Join(holding, ", ") + "; --no-hold-repeats ends that.")
	}
	if p.setup.StatusLine.On && !hasStatusLine {
		p.remark("None of these clients has a status line that archie can add to.")
	}
}
