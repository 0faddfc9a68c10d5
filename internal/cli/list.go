package cli

import (
	"github.com/spf13/cobra"

	"archie/internal/app"
	"archie/internal/render"
)

func (p *program) listCommand() *cobra.Command {
	var (
		output outputFlags
		span   rangeFlags
	)
	command := &cobra.Command{
		Use:   "list",
		Short: "List recent sessions, with their question and open counts",
		Example: `  archie session list
  archie session list --since 1w --json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			since, err := span.start(p.now())
			if err != nil {
				return err
			}
			r, err := p.app().List(app.ListQuery{View: app.View{Raw: output.raw}, Since: since, Limit: span.limit})
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, output.json, render.Screen.List)
		},
	}
	output.add(command)
	span.add(command, 20)
	return command
}
