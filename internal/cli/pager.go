package cli

import (
	"errors"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// longOutput marks a command whose output goes to the pager on a terminal.
const longOutput = "long-output"

func paged(command *cobra.Command) *cobra.Command {
	command.Annotations = map[string]string{longOutput: "yes"}
	return command
}

// page shows text in the pager, as git does: that is ARCHIE_PAGER, or PAGER, or less.
// Where there is none, or it cannot be started, the text is printed.
func (p *program) page(text string) error {
	line := p.pagerFor(text)
	if line == "" {
		return p.print(text)
	}
	words := strings.Fields(line)
	if strings.ContainsAny(line, "|&;<>()$`\"'*?[#~=") {
		words = []string{"sh", "-c", line}
	}
	pager := exec.Command(words[0], words[1:]...)
	pager.Stdin, pager.Stdout, pager.Stderr = strings.NewReader(text), p.stdout, p.stderr
	// These make less show colours, leave its text on the screen, and not wait if that fits.
	pager.Env = append([]string{"LESS=FRX", "LV=-c"}, p.environ...)
	err := runInFront(pager)
	const notFoundByShell = 127
	exit, ran := errors.AsType[*exec.ExitError](err)
	if err == nil || ran && exit.ExitCode() != notFoundByShell {
		return nil
	}
	if line != usualPager {
		p.warn("cannot run the pager, " + line + ": " + err.Error())
	}
	return p.print(text)
}

const usualPager = "less"

// pagerFor returns the command line of the pager for a text, or "". Text that fits
// the screen needs no less, which would wait for a key if the person's LESS has no F.
func (p *program) pagerFor(text string) string {
	width, height := terminalSize(p.stdout)
	if !p.paging || width == 0 || p.env.Getenv("TERM") == "dumb" {
		return ""
	}
	line, named := p.variable("ARCHIE_PAGER")
	if !named {
		line, named = p.variable("PAGER")
	}
	if !named {
		line = usualPager
	}
	line = strings.TrimSpace(line)
	if line == "cat" || line == usualPager && strings.Count(text, "\n") < height {
		return ""
	}
	return line
}

// variable tells a variable that is empty from one that is not set, which Getenv cannot.
func (p *program) variable(name string) (value string, set bool) {
	value = p.env.Getenv(name)
	return value, value != "" || slices.Contains(p.environ, name+"=")
}
