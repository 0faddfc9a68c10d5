package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
)

type asksOptions struct {
	session sessionFlags
	output  outputFlags
	span    rangeFlags
	filter  archie.Filter
	repo    string

	all, follow, markdown, summarize, yes bool
}

func (p *program) asksCommand() *cobra.Command {
	var o asksOptions
	command := &cobra.Command{
		Use:   "asks [SESSION]",
		Short: "List a session's questions, each with a pointer to its answer",
		Long: "List a session's questions, each with a pointer to its answer.\n" +
			"An address, SESSION#SEQ, lists those that are at that message or point to it.",
		Example: `  archie asks --last
  archie asks --unanswered --since 2h
  archie asks --all --open
  archie asks bacff441 --json --limit 0
  archie asks --follow --json
  archie asks --markdown > answers.md`,
		RunE: func(command *cobra.Command, args []string) error {
			query, err := o.query(p, command, args)
			switch {
			case err != nil:
				return err
			case o.follow:
				return p.follow(command.Context(), query, o.output.json)
			case o.markdown:
				return p.export(command.Context(), query, o.all)
			case o.summarize:
				return p.summarized(query, o.yes, func(q archie.AsksQuery) error { return o.list(command.Context(), p, q) })
			}
			return o.list(command.Context(), p, query)
		},
	}
	o.session.add(command)
	o.output.add(command)
	o.output.addMethod(command)
	o.span.add(command, 50)
	command.Flags().BoolVar(&o.filter.Unanswered, "unanswered", false, "only entries whose status is not answered")
	command.Flags().BoolVar(&o.filter.Open, "open", false, "only entries that still wait on somebody")
	command.Flags().BoolVar(&o.all, "all", false, "list across all sessions")
	addRepo(command, &o.repo)
	command.Flags().BoolVar(&o.follow, "follow", false, "go on printing entries as they appear or change; with --json, one object a line")
	command.Flags().BoolVar(&o.markdown, "markdown", false, "write a full export: what is waiting, how the session ended, and every whole answer")
	command.Flags().BoolVar(&o.summarize, "summarize", false, "have the model that ARCHIE_MODEL names write one line for each answer listed")
	command.Flags().BoolVarP(&o.yes, "yes", "y", false, "with --summarize, send more than 20 pairs without asking")
	return command
}

func (o *asksOptions) list(ctx context.Context, p *program, query archie.AsksQuery) error {
	build, draw := p.archive().Asks, render.Screen.Asks
	if o.all {
		build, draw = p.archiveWithProgress().AllAsks, render.Screen.AllAsks
	}
	r, err := build(ctx, query)
	if err != nil {
		return err
	}
	return show(p, r, r.Receipt, o.output.json, draw)
}

func (o *asksOptions) query(p *program, command *cobra.Command, args []string) (archie.AsksQuery, error) {
	q := archie.AsksQuery{Filter: o.filter, Repo: o.repo, Limit: o.span.limit}
	var badSession, badView, badRange error
	q.Selector, q.Seq, badSession = o.session.address(command, args)
	o.all = o.all || o.repo != ""
	switch {
	case o.repo != "" && o.session.given(q.Selector):
		return q, errRepoAndOne
	case o.all && (o.session.given(q.Selector) || q.Seq > 0):
		return q, errAllAndOne
	case o.all && o.follow:
		return q, usage("--follow is for one session, so it cannot go with --all; `archie browse --all` follows what is open in all")
	case o.markdown && (o.follow || o.output.json):
		return q, usage("--markdown writes one document, so it cannot go with --follow or --json")
	case o.summarize && (o.follow || o.markdown):
		return q, usage("--summarize cannot go with --follow or --markdown")
	case o.markdown && !command.Flags().Changed("limit"):
		q.Limit = 0
	}
	q.View, badView = o.output.view()
	q.Since, badRange = o.span.start(p.now())
	return q, cmp.Or(badSession, badView, badRange)
}

// follow prints a session's asks, and then each that is new or changes, until it is interrupted.
func (p *program) follow(ctx context.Context, query archie.AsksQuery, asJSON bool) error {
	return p.archive().Stream(ctx, query, func(ask *archie.Ask) error {
		if !asJSON {
			return p.print(p.screen().Row(ask))
		}
		line, err := render.JSON(ask)
		if err != nil {
			return err
		}
		return p.print(string(line) + "\n")
	}, p.warn)
}

// export prints where things stand, and the asks with their whole answers, as Markdown.
func (p *program) export(ctx context.Context, query archie.AsksQuery, all bool) error {
	build := p.archive().Export
	if all {
		build = p.archiveWithProgress().ExportAll
	}
	r, err := build(ctx, query)
	if err != nil {
		return err
	}
	p.warnOf(r.Receipt)
	return p.page(p.screen().Export(r))
}
