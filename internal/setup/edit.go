package setup

import (
	"errors"
	"strings"

	"archie/internal/agent"
)

// editor gives a file's text with a part in it, and without. Where there is
// nothing to do it gives the same text. A missing file's text is "".
type editor interface {
	with(text string) (string, error)
	without(text string) (string, error)
}

// errTheirs is what with returns where the person has put something of their own in the part's place.
var errTheirs = errors.New("it is the person's own")

func editorOf(part agent.Part, archie agent.Archie) editor {
	edit := map[agent.Form]editor{
		agent.OwnFile: ownFile{part}, agent.JSONMember: member{part, archie},
		agent.JSONHook: hook{part, archie}, agent.JSONStatusLine: statusLine{part, archie},
		agent.TOMLTable: table{part, archie},
	}[part.Form]
	if part.Unwanted {
		return unwanted{edit}
	}
	return edit
}

// unwanted is a part that is as it should be once it is gone.
type unwanted struct{ editor }

func (u unwanted) with(text string) (string, error) { return u.without(text) }

type ownFile struct{ agent.Part }

func (f ownFile) with(text string) (string, error) {
	if rest, _ := f.without(text); rest != "" {
		return "", errTheirs
	}
	return f.Text, nil
}

func (f ownFile) without(text string) (string, error) {
	if strings.Contains(text, f.Mark) {
		return "", nil
	}
	return text, nil
}

// member is an MCP server's entry. Of one that is there already only the program
// is changed, so that what the person added to it stays.
type member struct {
	agent.Part
	archie agent.Archie
}

func (m member) with(text string) (string, error) {
	root, err := parseJSON(text, m.Comments)
	if err != nil {
		return "", err
	}
	entry := root.get(m.Key...)
	switch program := programOf(entry); {
	case entry == nil:
		return root.put(m.Key, m.Text, false)
	case isThis(program.value(), m.archie):
		return text, nil
	case !isAny(program.value(), m.archie), m.Add != nil && entry.get("env").children() != nil: // the client's command would drop them
		return "", errTheirs
	default:
		return program.replaced(agent.Quoted(m.archie.Path)), nil
	}
}

func (m member) without(text string) (string, error) {
	root, err := parseJSON(text, m.Comments)
	if err != nil {
		return "", err
	}
	if entry := root.get(m.Key...); isAny(programOf(entry).value(), m.archie) {
		return entry.removed(), nil
	}
	return text, nil
}

// programOf returns an entry's command, or its first word where it is a list.
func programOf(entry *node) *node {
	command := entry.get("command")
	if words := command.children(); len(words) > 0 {
		return words[0]
	}
	return command
}
