package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/background"
	"archie/internal/render"
)

func (p *program) scanCommand() *cobra.Command {
	var (
		queued bool
		q      archie.ScanQuery
		asJSON bool
	)
	command := &cobra.Command{
		Use:   "scan",
		Short: "Bring the index up to date, as every recall does",
		Example: `  archie scan
  archie scan --session bacff441
  archie scan --repo ~/src/shop`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("session") && q.Session == "" {
				return errEmptySession
			}
			address, err := addressIn(q.Session)
			if err != nil {
				return err
			}
			q.Session = cmp.Or(address.Session, q.Session)
			if queued {
				return background.Scans{Env: p.env}.Queue(func() error {
					_, err := p.archive().Scan(command.Context(), q)
					return err
				})
			}
			r, err := p.archiveWithProgress().Scan(command.Context(), q)
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, asJSON, render.Screen.Scan)
		},
	}
	command.Flags().BoolVar(&queued, "background", false, "print nothing, and end at once if another such scan is waiting, as the hooks' scans do")
	command.Flags().StringVar(&q.Session, "session", "", "read only this `SESSION`, even if it was forgotten: an id, a prefix or a path")
	command.Flags().StringVar(&q.Repo, "repo", "", "let in again the repository that this `DIR` is in, or that has this name")
	command.MarkFlagsMutuallyExclusive("session", "repo")
	addJSON(command, &asJSON)
	return command
}

func (p *program) forgetCommand() *cobra.Command {
	var (
		q           archie.ForgetQuery
		before      string
		yes, asJSON bool
	)
	command := &cobra.Command{
		Use:   "forget --session ID | --repo DIR | --before DATE | --gone",
		Short: "Remove sessions from the index for good",
		Long: "Remove sessions from the index for good. Their transcripts are not touched.\n" +
			"A forgotten session stays out until `archie scan --session ID`. A forgotten repository\n" +
			"does too, with its later sessions, until `archie scan --repo DIR`.",
		Example: `  archie forget --session bacff441
  archie forget --repo ~/src/shop
  archie forget --before 2026-01-01
  archie forget --gone --yes`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			q.Before, err = archie.ParseTime(before, p.now())
			if err != nil {
				return usageError{fmt.Errorf("--before: %w", err)}
			}
			if q.Session == "" && q.Repo == "" && before == "" && !q.Gone {
				return usage("say what to forget: --session ID, --repo DIR, --before DATE or --gone")
			}
			if address, _ := addressIn(q.Session); address.Seq > 0 {
				return usage("an address is one message, and forget removes a whole session: for that, give --session " + address.Session)
			}
			r, err := p.archiveWithProgress().Forget(command.Context(), q, func(r *archie.Forget) error {
				if yes || p.confirm(render.ForgetQuestion(r)) {
					return nil
				}
				return errors.New("nothing was forgotten; answer y, or pass --yes")
			})
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, asJSON, render.Screen.Forget)
		},
	}
	flags := command.Flags()
	flags.StringVar(&q.Session, "session", "", "this `SESSION`: an id, a unique prefix or a transcript's path")
	flags.StringVar(&q.Repo, "repo", "", "the sessions, even later ones, of the repository that this `DIR` is in, or that has this name")
	flags.StringVar(&before, "before", "", "the sessions that ended before this `DATE`: YYYY-MM-DD, RFC 3339, or an age such as 90d")
	flags.BoolVar(&q.Gone, "gone", false, "all that no transcript holds any more")
	flags.BoolVarP(&yes, "yes", "y", false, "do not ask first")
	addJSON(command, &asJSON)
	command.MarkFlagsMutuallyExclusive("session", "repo", "before", "gone")
	return command
}
