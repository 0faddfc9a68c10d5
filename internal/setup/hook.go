package setup

import (
	"regexp"
	"slices"

	"archie/internal/agent"
)

// hook is one command among others that the client runs, on each of several events:
//
//	"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "archie hook"}]}]}
type hook struct {
	agent.Part
	archie agent.Archie
}

// hookWords is how setup's line goes on after the program, whatever that is called.
const hookWords = `hook --agent \w+ ` + agent.ScanFlag

// with makes one edit at a time, since each moves what follows it.
func (h hook) with(text string) (string, error) {
	root, err := parseJSON(text, h.Comments)
	if err != nil {
		return "", err
	}
	ours, taken := h.find(root)
	if len(ours) == 0 && len(taken) > 0 {
		return "", errTheirs
	}
	for _, found := range ours {
		switch {
		case !slices.Contains(h.Events, found.event), slices.Contains(taken, found.event):
			return h.with(withoutCommand(found.command))
		case !sameCommand(found.command.value(), h.Text, h.archie):
			return h.with(h.updated(found.command))
		}
		taken = append(taken, found.event)
	}
	for _, event := range h.Events {
		if slices.Contains(taken, event) {
			continue
		}
		text, err = root.put(append(slices.Clip(h.Key), event), h.group(), true)
		if err != nil {
			return "", err
		}
		return h.with(text)
	}
	return text, nil
}

func (h hook) group() string {
	entry := `"type":"command","command":` + agent.Quoted(h.Text)
	if h.Extra.Name != "" {
		entry += "," + agent.Quoted(h.Extra.Name) + ":" + agent.Quoted(h.Extra.Value)
	}
	return `{"hooks":[{` + entry + `}]}`
}

// updated returns the document one edit nearer to having today's command in place of an older one.
func (h hook) updated(command *node) string {
	switch extra := command.parent.get(h.Extra.Name); {
	case h.Extra.Name != "" && extra == nil:
		return command.parent.extended(agent.Quoted(h.Extra.Name)+": ", agent.Quoted(h.Extra.Value))
	case h.Extra.Binding && extra.value() != h.Extra.Value:
		return extra.replaced(agent.Quoted(h.Extra.Value))
	}
	return command.replaced(agent.Quoted(h.Text))
}

func (h hook) without(text string) (string, error) {
	root, err := parseJSON(text, h.Comments)
	if err != nil {
		return "", err
	}
	if ours, _ := h.find(root); len(ours) > 0 {
		return h.without(withoutCommand(ours[0].command))
	}
	return text, nil
}

// runsThis reports whether this archie is the hook, whatever its flags and events.
func (h hook) runsThis(text string) bool {
	root, _ := parseJSON(text, h.Comments) // what is not JSON runs nothing
	ours, _ := h.find(root)
	return slices.ContainsFunc(ours, func(found eventCommand) bool {
		program, _ := splitCommand(found.command.value(), "hook")
		return isThis(program, h.archie)
	})
}

// withoutCommand returns the document without a command, nor its group where that has no other.
func withoutCommand(command *node) string {
	if list := command.parent.parent; len(list.children()) == 1 {
		return list.parent.removed()
	}
	return command.parent.removed()
}

// eventCommand is a command in the list of an event.
type eventCommand struct {
	event   string
	command *node
}

// find returns the commands that do nothing but run an archie's hook, and the
// events on which one of the person's own runs it among other things.
//
//	ours    /opt/archie hook --hold-repeats
//	theirs  audit.sh && archie hook
//	theirs  ~/bin/wrapper hook --agent claude --scan
func (h hook) find(root *node) (ours []eventCommand, theirs []string) {
	for _, event := range root.get(h.Key...).children() {
		for _, group := range event.children() {
			for _, entry := range group.get("hooks").children() {
				command := entry.get("command")
				if program, _ := splitCommand(command.value(), "hook"); isAny(program, h.archie) {
					ours = append(ours, eventCommand{event.name, command})
				} else if mentions(command.value(), "hook") || regexp.MustCompile(` `+hookWords).MatchString(command.value()) {
					theirs = append(theirs, event.name)
				}
			}
		}
	}
	return ours, theirs
}
