package agent

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"archie/internal/paths"
	"archie/internal/shell"
)

// Installable is an agent that archie can be set up in.
type Installable interface {
	Wiring(env paths.Env, archie Archie) Wiring
}

// Wiring describes what goes into a client's settings. It does nothing itself.
type Wiring struct {
	Folder  string // the client's own; where it exists, the client is taken to be in use
	Program string // so it is where this is on PATH
	Parts   []Part
	Advice  string // what is left for the person to do
}

// Pluggable is an agent that can get all its parts from archie's plugin instead.
type Pluggable interface {
	Installable
	// HasPlugin reports whether the plugin is switched on.
	HasPlugin(env paths.Env) bool
	// InPlugin reports whether the plugin started this process.
	InPlugin(env paths.Env) bool
}

// What a Part gives.
const (
	HookPart    = "hook"
	CommandPart = "/asks command"
	ServerPart  = "MCP server"
)

// Form is how a Part stands in its file.
type Form uint8

// The forms.
const (
	OwnFile    Form = iota // Text is the whole file
	JSONMember             // Text is the value at Key
	JSONHook               // a group with one command hook is in the list at Key; Text is the command
	TOMLTable              // Text is the body of the table at Key
)

// Part is one thing in one file.
type Part struct {
	Name     string
	File     string
	Form     Form
	Key      []string
	Text     string
	Mark     string // what every version of an OwnFile has, and no file of the person's own
	Comments bool   // the client allows comments and trailing commas in this JSON

	// Where these are set, the client's own commands make the change, and File is only read.
	Add, Remove []string
}

// Archie is the program that is being wired in.
type Archie struct {
	Path        string
	HoldRepeats bool
}

// HoldFlag is the hook's flag for HoldRepeats.
const HoldFlag = "--hold-repeats"

// Hook is the shell command that runs the hook.
func (a Archie) Hook() string {
	line := shell.Line(filepath.ToSlash(a.Path), "hook")
	if a.HoldRepeats {
		line += " " + HoldFlag
	}
	return line
}

// HookIn is the hook, in the form that most clients have for one.
func (a Archie) HookIn(file, event string) Part {
	return Part{Name: HookPart, File: file, Form: JSONHook, Key: []string{"hooks", event}, Text: a.Hook()}
}

// ServerIn is the MCP server, in the form that most clients have for one. more is further members.
func (a Archie) ServerIn(file, more string) Part {
	text := `{"command":` + Quoted(a.Path) + `,"args":["mcp"]` + more + `}`
	return Part{Name: ServerPart, File: file, Form: JSONMember, Key: []string{"mcpServers", "archie"}, Text: text}
}

// Quoted is text as a string in JSON, which is one in TOML too.
func Quoted(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always can be
	return strings.TrimSpace(quoted.String())
}
