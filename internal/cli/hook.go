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
	var h hook.Hook
	command := &cobra.Command{
		Use:   "hook",
		Short: "Answer /asks and point out buried answers, as a client's hook",
		Long: "Answer /asks, point out a repeat, and show the answers that a turn buried, as a client's hook.\n" +
			"`archie setup` wires it in. It reads the client's event on stdin, takes at most a second, and\n" +
			"always exits 0. --agent says whose event it is.",
		Example:            `  echo '{"hook_event_name":"UserPromptSubmit","prompt":"/asks port"}' | archie hook`,
		Annotations:        map[string]string{neverFails: neverFails},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, _ []string) error {
			debug.SetTraceback("crash") // a fatal error, which nothing can recover, would otherwise exit 2
			h.Archive, h.Finder = p.archive(), p.finder()
			if setup.IsDuplicate(h.Finder, agent.HookPart) {
				return nil
			}
			h.Archive.Agent = "" // a search takes in every agent
			return h.Run(command.Context(), p.stdin, p.stdout)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&h.Scan, "scan", false, "start a scan in the background when a session ends, and at most hourly otherwise")
	flags.BoolVar(&h.HoldRepeats, "hold-repeats", false, "block a repeat once; sending it again goes through")
	flags.BoolVar(&h.NoRecap, "no-recap", false, "say nothing when a turn ends or a session is resumed")
	return command
}
