package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/browse"
)

func (p *program) browseCommand() *cobra.Command {
	var (
		session sessionFlags
		output  outputFlags
		o       browse.Options
	)
	command := &cobra.Command{
		Use:   "browse [SESSION]",
		Short: "Browse a session's questions beside their answers, as it goes on",
		Long: "Browse a session's questions beside their whole answers. It follows the session,\n" +
			"so keep it in a pane beside your agent. Press ? for the keys.",
		Example: `  archie browse
  archie browse --all
  archie browse bacff441 --open
  archie browse bacff441#53`,
		RunE: func(command *cobra.Command, args []string) error {
			var badSession, badView error
			o.Session, o.Seq, badSession = session.address(command, args)
			o.View, badView = output.view()
			_, badTime := (&rangeFlags{since: o.Since}).start(p.now())
			if err := cmp.Or(badSession, badView, badTime); err != nil {
				return err
			}
			if o.All && (session.given(o.Session) || o.Seq > 0) {
				return errAllAndOne
			}
			if !p.canBrowse() {
				return usage("browse needs a terminal: use `archie asks`, with --follow to keep up with the session, or `archie waiting`")
			}
			chosen, err := p.browse(command.Context(), o)
			if chosen == nil {
				return err
			}
			return p.start(chosen)
		},
	}
	session.add(command)
	output.addRaw(command)
	output.addMethod(command)
	command.Flags().BoolVar(&o.Filter.Unanswered, "unanswered", false, "start with only the entries whose status is not answered")
	command.Flags().BoolVar(&o.Filter.Open, "open", false, "start with only the entries that still wait on somebody")
	command.Flags().BoolVar(&o.All, "all", false, "start with what is waiting in every session, as archie waiting lists it")
	command.Flags().StringVar(&o.Since, "since", archie.UsualWait, "list what is waiting from this `TIME` on: RFC 3339, YYYY-MM-DD, or 30m, 2h, 1d, 3w")
	command.MarkFlagsMutuallyExclusive("open", "unanswered")
	return command
}

func (p *program) canBrowse() bool {
	return terminalWidth(p.stdout) > 0 && p.env.Getenv("TERM") != "dumb"
}

// browse runs the browser, and returns the session that was chosen there to be resumed, if any.
func (p *program) browse(ctx context.Context, o browse.Options) (*archie.Resumption, error) {
	o.Archive, o.Color, o.Terminal, o.Getenv = p.archive(), p.screen().Color, p.stdout, p.env.Getenv
	return browse.Run(ctx, o)
}
