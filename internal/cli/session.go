package cli

import (
	"cmp"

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

func (p *program) showCommand() *cobra.Command {
	var (
		session sessionFlags
		output  outputFlags
		q       app.ShowQuery
	)
	command := &cobra.Command{
		Use:   "show [SESSION] --seq N",
		Short: "Show the whole message at a seq, and the questions it answers",
		Example: `  archie session show bacff441 --seq 53
  archie session show --last --seq 53 --context 2`,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case q.Seq < 1:
				return usage("--seq needs a number from 1 up, as `archie asks` lists them")
			case q.Context < 0:
				return usage("--context cannot be negative")
			}
			var badSession, badView error
			q.Selector, badSession = session.selector(command, args)
			q.View, badView = output.view()
			if err := cmp.Or(badSession, badView); err != nil {
				return err
			}
			r, err := p.app().Show(command.Context(), q)
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, output.json, render.Screen.Show)
		},
	}
	session.add(command)
	output.add(command)
	output.addMethod(command)
	command.Flags().IntVar(&q.Seq, "seq", 0, "the message's seq, `N`")
	command.Flags().IntVar(&q.Context, "context", 0, "also show `N` messages on each side")
	return command
}
