package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
)

type recallOptions struct {
	session sessionFlags
	output  outputFlags
	span    rangeFlags
	all     bool
	repo    string
}

func (p *program) recallCommand() *cobra.Command {
	var o recallOptions
	command := &cobra.Command{
		Use:   "recall WORDS…",
		Short: "Find the turn in which something was asked, said or done",
		Long: "Find the turn in which something was asked, said or done, in your own words.\n" +
			"It searches this repository's sessions, or every session where the repository has none.",
		Example: `  archie recall which port does the shop use
  archie recall --all --since 2w '"tax rate"' rounding
  archie recall --repo blog -- --dry-run`,
		RunE: func(command *cobra.Command, args []string) error {
			query, err := o.query(p, command, args)
			if err != nil {
				return err
			}
			r, err := p.archiveWithProgress().Recall(command.Context(), query)
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, o.output.json, render.Screen.Recall)
		},
	}
	o.session.addOptional(command)
	o.output.add(command)
	o.span.add(command, 5)
	command.Flags().BoolVar(&o.all, "all", false, "search the sessions of every repository")
	addRepo(command, &o.repo)
	return command
}

func (o *recallOptions) query(p *program, command *cobra.Command, args []string) (archie.RecallQuery, error) {
	q := archie.RecallQuery{Words: strings.Join(args, " "), Raw: o.output.raw, Repo: o.repo, Limit: o.span.limit}
	selector, badSession := o.session.selector(command, nil)
	switch named := o.session.given(selector); {
	case len(args) == 0:
		return q, usage("say what to look for, as in: archie recall which port")
	case named && o.all:
		return q, errAllAndOne
	case named && o.repo != "":
		return q, errRepoAndOne
	case named:
		q.Session = &selector
	case o.all:
		q.Scope = archie.Everywhere
	}
	var badRange error
	q.Since, badRange = o.span.start(p.now())
	return q, cmp.Or(badSession, badRange)
}
