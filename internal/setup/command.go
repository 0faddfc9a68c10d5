package setup

import (
	"regexp"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/shell"
)

// hook is one command among others that the client runs, on each of several events:
//
//	"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "archie hook"}]}]}
type hook struct {
	agent.Part
	archie agent.Archie
}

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
			return h.with(found.command.replaced(agent.Quoted(h.Text) + h.membersLacking(found.command.parent)))
		}
		taken = append(taken, found.event)
	}
	for _, event := range h.Events {
		if slices.Contains(taken, event) {
			continue
		}
		group := `{"hooks":[{"type":"command","command":` + agent.Quoted(h.Text) + h.Members + `}]}`
		if text, err = root.put(append(slices.Clip(h.Key), event), group, true); err != nil {
			return "", err
		}
		return h.with(text)
	}
	return text, nil
}

// membersLacking returns Members for an entry that has only its type and command.
func (h hook) membersLacking(entry *node) string {
	if len(entry.children()) > 2 {
		return ""
	}
	return h.Members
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
func (h hook) find(root *node) (ours []eventCommand, theirs []string) {
	for _, event := range root.get(h.Key...).children() {
		for _, group := range event.children() {
			for _, entry := range group.get("hooks").children() {
				command := entry.get("command")
				if program, _ := splitCommand(command.value(), "hook"); isAny(program, h.archie) {
					ours = append(ours, eventCommand{event.name, command})
				} else if strings.Contains(command.value(), "archie hook") {
					theirs = append(theirs, event.name)
				}
			}
		}
	}
	return ours, theirs
}

// statusLine is the one command that draws a client's status line. Where the person
// has their own, both get the client's input, and each prints its own rows:
//
//	input=$(cat); printf '%s\n' "$(printf '%s\n' "$input" | eval 'THEIRS')"; printf '%s\n' "$input" | OURS
type statusLine struct {
	agent.Part
	archie agent.Archie
}

const (
	beforeTheirs = `input=$(cat); printf '%s\n' "$(printf '%s\n' "$input" | eval `
	afterTheirs  = `)"; printf '%s\n' "$input" | `
)

func (s statusLine) with(text string) (string, error) {
	root, err := parseJSON(text, s.Comments)
	if err != nil {
		return "", err
	}
	entry := root.get(s.Key...)
	command := entry.get("command")
	switch theirs, ours := s.split(command.value()); {
	case entry == nil:
		return root.put(s.Key, `{"type":"command","command":`+agent.Quoted(s.Text)+`}`, false)
	case sameCommand(ours, s.Text, s.archie):
		return text, nil
	case theirs+ours == "", strings.Contains(theirs, "archie statusline"):
		return "", errTheirs
	case theirs == "":
		return command.replaced(agent.Quoted(s.Text)), nil
	default:
		return command.replaced(agent.Quoted(beforeTheirs + shell.Line(theirs) + afterTheirs + s.Text)), nil
	}
}

func (s statusLine) without(text string) (string, error) {
	root, err := parseJSON(text, s.Comments)
	if err != nil {
		return "", err
	}
	command := root.get(s.Key...).get("command")
	switch theirs, ours := s.split(command.value()); {
	case ours == "":
		return text, nil
	case theirs == "":
		return command.parent.removed(), nil
	default:
		return command.replaced(agent.Quoted(theirs)), nil
	}
}

// split returns the person's command and setup's. A bare "archie statusline" is the person's.
func (s statusLine) split(command string) (theirs, ours string) {
	ours = command
	chain := regexp.MustCompile(`(?s)^` + regexp.QuoteMeta(beforeTheirs) + `(` + posixWord + `)` + regexp.QuoteMeta(afterTheirs) + `(.*)$`)
	if parts := chain.FindStringSubmatch(command); parts != nil {
		theirs, ours = unquoted(parts[1]), parts[2]
	}
	if program, rest := splitCommand(ours, "statusline"); !isAny(program, s.archie) || rest == " statusline" {
		return command, ""
	}
	return theirs, ours
}

const posixWord = `'(?:[^']|'\\'')+'|"[^"]+"|[^\s'";&|]+`

func unquoted(word string) string {
	if word[0] != '\'' && word[0] != '"' {
		return word
	}
	return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
}

// splitCommand takes apart a line that does nothing but run one command of a program,
// bare or as agent.Archie.Command writes it. Any other line has no program.
func splitCommand(line, command string) (program, rest string) {
	arguments := ` (?:` + command + `)(?: --[\w=-]+(?: \w+)?)*`
	if parts := regexp.MustCompile(`^(` + posixWord + `)(` + arguments + `(?: 2>/dev/null \|\| true)?)$`).FindStringSubmatch(line); parts != nil {
		return unquoted(parts[1]), parts[2]
	}
	if parts := regexp.MustCompile(`^try \{ & '(.+)'(` + arguments + ` \} catch \{\}; exit 0)$`).FindStringSubmatch(line); parts != nil {
		return strings.ReplaceAll(parts[1], "''", "'"), parts[2]
	}
	return "", ""
}

// sameCommand reports whether a line is the one wanted, but perhaps for how it names this archie.
func sameCommand(line, wanted string, archie agent.Archie) bool {
	if line == wanted {
		return true
	}
	program, rest := splitCommand(line, `\w+`)
	_, wantedRest := splitCommand(wanted, `\w+`)
	return rest == wantedRest && isThis(program, archie)
}
