package cli

import (
	"cmp"
	"encoding/json"
	"runtime/debug"

	"github.com/spf13/cobra"

	"archie/internal/agent"
	"archie/internal/app"
	"archie/internal/hook"
	"archie/internal/render"
	"archie/internal/sessions"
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
			if setup.Doubled(core.Finder, agent.HookPart) {
				return nil
			}
			return hook.Hook{App: core, HoldRepeats: holdRepeats}.Run(command.Context(), p.stdin, p.stdout)
		},
	}
	command.Flags().BoolVar(&holdRepeats, "hold-repeats", false, "block a repeat once; sending it again goes through")
	return command
}

func (p *program) statuslineCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "statusline",
		Short: "Print how many asks are open, or nothing, for a status line",
		Long: "Print how many asks are open, or nothing, for a status line. The session is the one that\n" +
			"the client's JSON on stdin names, or else the current one.",
		Example: `  archie statusline
  echo '{"transcript_path":"examples/shop.jsonl"}' | archie statusline`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var event struct {
				Transcript string `json:"transcript_path"`
				Session    string `json:"session_id"`
			}
			if !p.typing() {
				_ = json.NewDecoder(p.stdin).Decode(&event) // without one, the session is the current one
			}
			r, err := p.app().Asks(command.Context(), app.AsksQuery{
				Selector: sessions.Selector{Session: cmp.Or(event.Transcript, event.Session), Paths: true}, Limit: 1,
			})
			if err != nil {
				return nil // a new session has no transcript, and a status line no room for errors
			}
			return p.print(render.Status(r.Counts))
		},
	}
}
