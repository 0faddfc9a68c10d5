package codex

import (
	"regexp"
	"strings"
	"sync"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

var tools = agent.Tools{
	"shell": transcript.Run, "shell_command": transcript.Run, "exec_command": transcript.Run, "container.exec": transcript.Run,
	"read_file": transcript.Read, "view_image": transcript.Read, "apply_patch": transcript.Edit,
}

// callOf reads a call to any tool but a form.
func callOf(item jsonl.Object) transcript.Event {
	arguments := item.Get("arguments")
	if !arguments.Exists() {
		arguments = item.Get("input")
	}
	call := tools.Call(item.Get("call_id").String(), item.Get("name"), arguments)
	switch {
	case item.Get("name").Is("exec"):
		call.Actions = scripted(arguments.String())
	case item.Get("type").Is("local_shell_call"):
		call.Actions = agent.Ran(agent.CommandLine(item.Get("action").Get("command").Strings("")))
	}
	return call
}

// scriptedCommand finds a command that is written out, in any of JavaScript's three quotes.
var scriptedCommand = sync.OnceValue(func() *regexp.Regexp {
	const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`"
	return regexp.MustCompile(`tools\.\w+_command\(\s*\{[^{}]*?\b(?:cmd|command)"?\s*:\s*(` + quoted + `)`)
})

var unescapeScript = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`)

// scripted reads the tool exec, with which newer models call the others from JavaScript:
//
//	const r = await tools.exec_command({cmd: "cat cart.js"});
func scripted(script string) (actions []transcript.Action) {
	if strings.Contains(script, "tools.apply_patch") {
		actions = agent.Patched(unescapeScript.Replace(script))
	}
	for _, found := range scriptedCommand().FindAllStringSubmatch(script, -1) {
		actions = append(actions, agent.Ran(unescapeScript.Replace(found[1][1:len(found[1])-1]))...)
	}
	return actions
}
