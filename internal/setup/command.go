package setup

import (
	"regexp"
	"strings"

	"archie/internal/agent"
	"archie/internal/shell"
)

// statusLine is the one command that draws a client's status line. Where the person
// has their own, both get the client's input, and each prints its own rows:
//
//	input=$(cat); printf '%s\n' "$(printf '%s\n' "$input" | eval 'THEIRS')"; printf '%s\n' "$input" | OURS
//
// PowerShell cannot hand input to just any command line, so there the person's own stays alone.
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
	case s.Shell == agent.PowerShell && theirs != "" && ours != "":
		return s.without(text)
	case sameCommand(ours, s.Text, s.archie):
		return text, nil
	case theirs+ours == "", mentions(theirs, "statusline"), s.Shell == agent.PowerShell && theirs != "":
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
	if theirs != "" {
		theirs, _ = s.split(theirs) // an archie of another name may have been taken for the person's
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

// mentions reports whether a line of the person's own runs one of archie's commands.
func mentions(line, command string) bool {
	return regexp.MustCompile(releaseName + `['"]? ` + command).MatchString(line)
}
