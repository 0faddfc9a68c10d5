package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"archie/internal/agent"
	"archie/internal/hook"
	"archie/internal/setup"
)

// neverFails marks a command that exits 0 whatever happens, even on wrong usage.
// A client takes its hook's exit code 2 as an order to block the prompt.
const neverFails = "never fails"

func (p *program) hookCommand() *cobra.Command {
	var holdRepeats bool
	command := &cobra.Command{
		Use:   "hook",
		Short: "Answer /asks and point out repeats, as a client's prompt hook",
		Long: "Answer /asks and point out repeats, as a client's prompt hook. `archie setup` wires it in.\n" +
			"It reads the client's event on stdin, takes at most a second, and always exits 0.",
		Example:            `  echo '{"hook_event_name":"UserPromptSubmit","prompt":"/asks port"}' | archie hook`,
		Annotations:        map[string]string{neverFails: neverFails},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, _ []string) error {
			debug.SetTraceback("crash") // a fatal error, which nothing can recover, would otherwise exit 2
			core := p.app()
			if setup.IsDuplicate(core.Finder, agent.HookPart) {
				return nil
			}
			core.Finder.Only = "" // here --agent says whose event it is, and a search takes in every agent
			return hook.Hook{App: core, Agent: p.only, HoldRepeats: holdRepeats}.Run(command.Context(), p.stdin, p.stdout)
		},
	}
	command.Flags().BoolVar(&holdRepeats, "hold-repeats", false, "block a repeat once; sending it again goes through")
	return command
}
