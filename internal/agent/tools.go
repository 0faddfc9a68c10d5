package agent

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Tools says what those of a client's tools do that run commands or touch files, by their names.
type Tools map[string]transcript.Verb

// The arguments that hold a call's commands, files and patch. Clients took these names from one another.
var (
	commandKeys = []string{"command", "cmd", "commands"}
	fileKeys    = []string{
		"file_path", "filePath", "path", "absolute_path", "notebook_path", "target_file", "targetFile",
		"target_notebook", "relativeWorkspacePath", "files", "paths", "include",
	}
	patchKeys = []string{"patch", "patchText", "input"}
)

// Call returns the event for a call of a tool. The arguments are an object, or JSON or a patch in a string.
func (t Tools) Call(id string, tool, arguments jsonl.Value) transcript.Event {
	call := transcript.Event{Kind: transcript.ToolCall, Link: id}
	verb, known := t[tool.Name()]
	if !known {
		call.Tool = tool.String()
		return call
	}
	fields := arguments.Object()
	if text := arguments.String(); strings.HasPrefix(text, "{") {
		fields, _ = jsonl.Parse([]byte(text)) // the model's own, and good as far as it goes
	} else if verb == transcript.Edit {
		call.Actions = Patched(text)
	}
	if verb == transcript.Run {
		call.Actions = commandsIn(fields)
	} else {
		call.Actions = append(call.Actions, filesIn(verb, fields)...)
	}
	return call
}

// Plan returns the reply that a plan is, where a tool shows one to the person and waits for their verdict.
func Plan(text string) transcript.Event {
	return transcript.Event{Kind: transcript.Reply, Text: text, Phase: transcript.Final}
}

// commandsIn reads "ls", a list of such lines under "commands", or one command's words: ["bash", "-lc", "ls"].
func commandsIn(fields jsonl.Object) (actions []transcript.Action) {
	for _, key := range commandKeys {
		switch value := fields.Get(key); {
		case value.IsString():
			return Ran(value.String())
		case value.IsArray() && key != "commands":
			return Ran(CommandLine(value.Strings("")))
		case value.IsArray():
			for _, line := range value.Strings("command") {
				actions = append(actions, Ran(line)...)
			}
		}
	}
	return actions
}

func filesIn(verb transcript.Verb, fields jsonl.Object) (actions []transcript.Action) {
	for _, key := range fileKeys {
		value := fields.Get(key)
		if value.IsString() {
			return Did(verb, value.String())
		}
		if value.IsArray() {
			return Did(verb, value.Strings("path")...)
		}
	}
	for _, key := range patchKeys {
		if patch := fields.Get(key); verb == transcript.Edit && bytes.Contains(patch.Bytes(), []byte(patchOpening)) {
			actions = append(actions, Patched(patch.String())...)
		}
	}
	return actions
}

// CommandLine joins a command's words. Of a shell that is given a script, it returns the script.
func CommandLine(words []string) string {
	n := len(words)
	hasScript := n >= 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, words[n-2])
	if hasScript && strings.Contains(words[0], "sh") {
		return words[n-1]
	}
	return strings.Join(words, " ")
}

// longestObject bounds a command or a path, in bytes. It is far more than is shown or stored of one.
const longestObject = 8 << 10

// Did returns an action for each object that is not blank. One that is too long is
// cut between words, since the start of a secret would not be known for one.
func Did(verb transcript.Verb, objects ...string) (actions []transcript.Action) {
	for _, object := range objects {
		if len(object) > longestObject {
			object = strings.Clone(object[:strings.LastIndexAny(object[:longestObject], " \t\n")+1])
		}
		object = strings.TrimSpace(object)
		if object != "" {
			actions = append(actions, transcript.Action{Verb: verb, Object: object})
		}
	}
	return actions
}

const patchOpening = "*** Begin Patch"

// Ran returns what a command line does: it is run, and edits the files of a patch that it holds.
func Ran(line string) []transcript.Action {
	command, _, _ := strings.Cut(withoutDocuments(line), patchOpening)
	return append(Did(transcript.Run, command), Patched(line)...)
}

// Patched returns an edit of each file that a patch names, in lines such as "*** Update File: cart.js".
func Patched(patch string) (actions []transcript.Action) {
	_, patch, _ = strings.Cut(patch, patchOpening)
	for line := range strings.Lines(patch) {
		for _, opening := range []string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "} {
			if file, found := strings.CutPrefix(line, opening); found {
				actions = append(actions, Did(transcript.Edit, file)...)
			}
		}
	}
	return actions
}

// documentOpening finds what starts a here-document, <<'EOF', or ends a line with PowerShell's @'.
var documentOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^<])<<-?[ \t]*['"\\]?([A-Za-z_][\w-]*)|@(['"])\s*$`)
})

// withoutDocuments drops the bodies of a command's here-documents, which as a rule are a file's contents.
func withoutDocuments(command string) string {
	if !strings.Contains(command, "\n") {
		return command
	}
	var kept strings.Builder
	end := "" // of the document that is open
	for line := range strings.Lines(command) {
		closes := strings.TrimSpace(line) == end || strings.HasSuffix(end, "@") && strings.HasPrefix(line, end)
		if end == "" || closes {
			kept.WriteString(line)
			end = documentEnd(line)
		}
	}
	return kept.String()
}

// documentEnd returns what will close the here-document that a line opens, or "".
func documentEnd(line string) string {
	if !strings.Contains(line, "<<") && !strings.Contains(line, "@") {
		return ""
	}
	switch found := documentOpening().FindStringSubmatch(line); {
	case found == nil:
		return ""
	case found[2] != "":
		return found[2] + "@"
	default:
		return found[1]
	}
}
