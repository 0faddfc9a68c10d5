package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
)

func (p *program) listCommand() *cobra.Command {
	var (
		output outputFlags
		span   rangeFlags
		repo   string
	)
	command := &cobra.Command{
		Use:   "list",
		Short: "List recent sessions, with their question and open counts",
		Example: `  archie session list
  archie session list --repo shop --since 1w --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			since, err := span.start(p.now())
			if err != nil {
				return err
			}
			r, err := p.archive().List(command.Context(), archie.ListQuery{View: archie.View{Raw: output.raw}, Repo: repo, Since: since, Limit: span.limit})
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, output.json, render.Screen.List)
		},
	}
	output.add(command)
	span.add(command, 20)
	addRepo(command, &repo)
	return command
}

func (p *program) showCommand() *cobra.Command {
	var (
		session  sessionFlags
		output   outputFlags
		q        archie.ShowQuery
		markdown bool
	)
	command := &cobra.Command{
		Use:   "show [SESSION][#SEQ]",
		Short: "Show the whole message at an address, or how a session ends",
		Long: "Show the whole message at an address, SESSION#SEQ, under the prompt that it answers.\n" +
			"With no seq, show the session's end: what each side said last, and what is still open.",
		Example: `  archie session show bacff441#53
  archie session show --last --seq 53 --context 2
  archie session show --last`,
		RunE: func(command *cobra.Command, args []string) error {
			selector, seq, badSession := session.address(command, args)
			view, badView := output.view()
			switch {
			case q.Seq < 1 && command.Flags().Changed("seq"):
				return usage("--seq needs a number from 1 up, as `archie asks` lists them")
			case q.Seq > 0 && seq > 0 && q.Seq != seq:
				return usage("the address and --seq name different messages: give one of them")
			case q.Context < 0:
				return usage("--context cannot be negative")
			case badSession != nil || badView != nil:
				return cmp.Or(badSession, badView)
			}
			q.Selector, q.View, q.Seq = selector, view, cmp.Or(q.Seq, seq)
			r, err := p.archive().Show(command.Context(), q)
			if err != nil {
				return err
			}
			if markdown {
				return show(p, r, r.Receipt, false, render.Screen.ShowAsMarkdown)
			}
			return show(p, r, r.Receipt, output.json, render.Screen.Show)
		},
	}
	session.add(command)
	output.add(command)
	output.addMethod(command)
	command.Flags().IntVar(&q.Seq, "seq", 0, "the message's seq, `N`")
	command.Flags().IntVar(&q.Context, "context", 0, "also show `N` messages on each side")
	command.Flags().BoolVar(&markdown, "markdown", false, "write it as a Markdown document")
	command.MarkFlagsMutuallyExclusive("markdown", "json")
	return command
}
