package codex

import (
	"fmt"
	"testing"
)

func TestTheCommandsInAScript(t *testing.T) {
	for script, want := range map[string]string{
		`const r = await tools.exec_command({cmd: "rg \"a b\""}); text(r.output);`:                         `[{run rg "a b"}]`,
		"tools.exec_command({workdir: 'x', 'n': 1, cmd: 'ls'}); tools.shell_command({\"command\": `pwd`})": "[{run ls} {run pwd}]",
		`await tools.apply_patch("*** Begin Patch\n*** Add File: a.js\n+cmd: 'no'\n*** End Patch")`:        "[{edit a.js}]",
		`tools.exec_command({cmd})`: "[]",
	} {
		if got := fmt.Sprint(scripted(script)); got != want {
			t.Errorf("%s gave %s", script, got)
		}
	}
}
