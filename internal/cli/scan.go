package cli

import (
	"github.com/spf13/cobra"

	"archie/internal/render"
)

func (p *program) scanCommand() *cobra.Command {
	var (
		session string
		asJSON  bool
	)
	command := &cobra.Command{
		Use:   "scan",
		Short: "Bring the index up to date, as every recall does",
		Example: `  archie scan
  archie scan --session bacff441`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("session") && session == "" {
				return errEmptySession
			}
			r, err := p.watched().Scan(command.Context(), session)
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, asJSON, render.Screen.Scan)
		},
	}
	command.Flags().StringVar(&session, "session", "", "read only this `SESSION`, even if it was forgotten: an id, a prefix or a path")
	addJSON(command, &asJSON)
	return command
}
