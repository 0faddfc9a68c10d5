package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
	"archie/internal/sessions"
)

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
			var event json.RawMessage
			if !p.stdinIsTerminal() {
				_ = json.NewDecoder(p.stdin).Decode(&event) // without one, the session is the current one
			}
			r, err := p.archive().Asks(command.Context(), archie.AsksQuery{Selector: archie.Selector(sessions.StatusSession(event)), Limit: 1})
			if err != nil {
				return nil // a new session has no transcript, and a status line no room for errors
			}
			return p.print(render.Status(r.Counts))
		},
	}
}
