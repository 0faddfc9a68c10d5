package agent

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/shell"
)

// Installable is an agent that archie can be set up in.
type Installable interface {
	Wiring(env paths.Env, archie Archie) Wiring
}

// Wiring describes what goes into a client's settings. It does nothing itself.
type Wiring struct {
	Folder   string // the client's own; where it exists, the client is taken to be in use
	Program  string // the client's command; where it is on PATH, the client is taken to be in use too
	Parts    []Part
	Advice   string    // what is left for the person to do
	NoHooks  Switch    // the setting, if any, that stops every hook
	Obstacle *Obstacle // what else keeps the parts from running, if anything

	// Forks are programs that the same agent reads, and that have settings of their own.
	// Where there are any, the agent's Label and Roots no longer do for each.
	Forks []Wiring
	Label string
	Roots []string
}

// Obstacle is why a client does not run what is wired in, and what the person can do about it.
type Obstacle struct{ Problem, Remedy string }

// Switch is a setting that is true or false, in a JSON file.
type Switch struct {
	Files []string // where it can be; the first that has it decides
	Key   []string
	When  bool // the value that matters
}

// Pluggable is an agent that can get all its parts from archie's plugin instead.
type Pluggable interface {
	Installable
	// HasPlugin reports whether the plugin is switched on.
	HasPlugin(env paths.Env) bool
	// InPlugin reports whether the plugin started this process.
	InPlugin(env paths.Env) bool
}

// StatusHost is an agent that runs a command to draw its status line.
type StatusHost interface {
	// StatusSession reads that command's input for the session's transcript, or else its id. It is "" for neither.
	StatusSession(input jsonl.Object) string
}

// Expiring is an agent that deletes its old sessions.
type Expiring interface {
	// Retention is how long after its last change a session is kept, or 0 for ever.
	Retention(env paths.Env) time.Duration
}

// What a Part gives.
const (
	HookPart       = "hook"
	CommandPart    = "/asks command"
	ServerPart     = "MCP server"
	StatusLinePart = "status line"
)

// Form is how a Part stands in its file.
type Form uint8

// The forms.
const (
	OwnFile        Form = iota // Text is the whole file
	JSONMember                 // Text is the value at Key
	JSONHook                   // at Key, the list of each of Events has a group with one command hook; Text is the command
	JSONStatusLine             // the object at Key runs a command; Text is ours, which follows the person's
	TOMLTable                  // Text is the body of the table at Key
)

// Part is one thing in one file.
type Part struct {
	Name     string
	File     string
	Form     Form
	Key      []string
	Text     string
	Events   []string // those that a JSONHook runs on
	Extra    Member   // a further member of a JSONHook's entry, if any
	Mark     string   // what every version of an OwnFile has, and no file of the person's own
	Comments bool     // the client allows comments and trailing commas in this JSON
	Shell    Shell    // the one that runs a JSONStatusLine
	Unwanted bool     // the person has taken it back, so it is to go

	// Where these are set, the client's own commands make the change, and File is only read.
	Add, Remove []string
	NothingToDo string // a pattern for what they say where they fail only because the change is made already
}

// Member is a name in a JSON object, and the string that it has.
type Member struct {
	Name, Value string
	Binding     bool // the command works with no other value, so one that is there gives way
}

// Archie is the program that is being wired in, and what the person chose.
type Archie struct {
	Path        string
	Earlier     []string // the paths under which it was wired in before
	Shell       Shell    // the one that most clients run a hook in on this system
	HoldRepeats bool
	NoRecap     bool
}

// The hook's flags.
const (
	ScanFlag    = "--scan"
	HoldFlag    = "--hold-repeats"
	NoRecapFlag = "--no-recap"
)

// Shell is a language for command lines.
type Shell uint8

// The shells.
const (
	POSIX Shell = iota
	PowerShell
)

// Command is a line that runs archie, and that succeeds in silence where archie is
// gone. A client can take a failure, even the shell's own, as an order to block.
func (a Archie) Command(arguments ...string) string {
	path := filepath.ToSlash(a.Path)
	if a.Shell == PowerShell {
		return "try { & " + shell.PowerShellString(path) + " " + strings.Join(arguments, " ") + " } catch {}; exit 0"
	}
	return shell.Line(append([]string{path}, arguments...)...) + " 2>/dev/null || true"
}

// Hook is the command that runs the hook for a client, by its name for --agent.
func (a Archie) Hook(client string) string { return a.Command(a.hookArguments(client)...) }

func (a Archie) hookArguments(client string) []string {
	arguments := []string{"hook", "--agent", client, ScanFlag}
	if a.HoldRepeats {
		arguments = append(arguments, HoldFlag)
	}
	if a.NoRecap {
		arguments = append(arguments, NoRecapFlag)
	}
	return arguments
}

// Events returns those of a client's events that the hook is to run on, the prompt's first.
func (a Archie) Events(names EventNames) []string {
	if a.NoRecap {
		names[TurnEnded], names[Resumed] = "", ""
	}
	return slices.DeleteFunc(names[:], func(name string) bool { return name == "" })
}

// HookIn is the hook, in the form that most clients have for one.
func (a Archie) HookIn(file, client string, names EventNames) Part {
	return Part{Name: HookPart, File: file, Form: JSONHook, Key: []string{"hooks"}, Events: a.Events(names), Text: a.Hook(client)}
}

// runHook is JavaScript that defines askArchie(event), which resolves to the hook's message or to nothing.
//
//go:embed hook.js
var runHook string

// ScriptIn is the hook for a client that loads JavaScript and runs no command. body calls askArchie.
func (a Archie) ScriptIn(file, client, body string) Part {
	a.HoldRepeats = false
	arguments, _ := json.Marshal(a.hookArguments(client)) // strings always can be
	text := strings.NewReplacer("PROGRAM", Quoted(a.Path), "ARGUMENTS", string(arguments)).Replace(runHook)
	return Part{Name: HookPart, File: file, Text: text + "\n" + body, Mark: "// Written by archie,"}
}

// CopilotHooksIn is the hook in a file of its own, in the form that Copilot CLI and VS Code both read.
// It has each command twice: they run "bash" on Unix, and "powershell" on Windows.
func (a Archie) CopilotHooksIn(file, client string, events []string) Part {
	const opening = "{\n  \"version\": 1,\n  \"hooks\": {\n"
	a.HoldRepeats = false
	command := func(shell Shell) string {
		a.Shell = shell
		return Quoted(a.Hook(client))
	}
	var lines []string
	for _, event := range events {
		const line = `    "%s": [{"type": "command", "bash": %s, "powershell": %s}]`
		lines = append(lines, fmt.Sprintf(line, event, command(POSIX), command(PowerShell)))
	}
	text := opening + strings.Join(lines, ",\n") + "\n  }\n}\n"
	beforeCommand, _, _ := strings.Cut(text, command(POSIX))
	return Part{Name: HookPart, File: file, Text: text, Mark: beforeCommand}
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
