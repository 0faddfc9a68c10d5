package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/render"
	"archie/internal/sessions"
)

func (p *program) waitingCommand() *cobra.Command {
	var (
		output outputFlags
		span   = rangeFlags{since: archie.UsualWait}
		repo   string
	)
	command := &cobra.Command{
		Use:   "waiting",
		Short: "List what is waiting on you, in every session",
		Long: "List what is still open, and the turns that did not end, across all agents and repositories.\n" +
			"What blocks work comes first. Scripted sessions are left out.",
		Example: `  archie waiting
  archie waiting --repo shop --since 2d --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			since, err := span.start(p.now())
			if err != nil {
				return err
			}
			q := archie.WaitingQuery{View: archie.View{Raw: output.raw}, Since: since, Repo: repo, Limit: span.limit}
			r, err := p.archiveWithProgress().Waiting(command.Context(), q)
			if err != nil {
				return err
			}
			return show(p, r, r.Receipt, output.json, func(s render.Screen, r *archie.Asks) string { return s.Waiting(r, render.Period(span.since)) })
		},
	}
	output.add(command)
	span.add(command, 50)
	addRepo(command, &repo)
	return command
}

func (p *program) dismissCommand() *cobra.Command {
	var (
		session           sessionFlags
		before            string
		undo, yes, asJSON bool
	)
	command := &cobra.Command{
		Use:   "dismiss ADDRESS…",
		Short: "Close entries that no longer wait on anybody",
		Long: "Close the open entries at each address, SESSION#SEQ, all of one session's, or all that are old.\n" +
			"They stay in the lists with their status, and are no longer open anywhere.",
		Example: `  archie dismiss bacff441#53 bacff441#90
  archie dismiss --session bacff441
  archie dismiss --before 1w
  archie dismiss --undo bacff441#53`,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("before") {
				if len(args) > 0 {
					return usage("--before chooses by age in every session, so it cannot go with an address")
				}
				return p.dismissBefore(command.Context(), before, undo, yes, asJSON)
			}
			queries, err := dismissals(&session, command, args)
			if err != nil {
				return err
			}
			r, failed := p.archive().Dismiss(command.Context(), undo, queries...)
			if r == nil {
				return failed
			}
			return cmp.Or(failed, show(p, r, r.Receipt, asJSON, render.Screen.Dismissed))
		},
	}
	session.addOptional(command)
	command.Flags().BoolVar(&undo, "undo", false, "open again what was dismissed")
	command.Flags().StringVar(&before, "before", "", "all that has waited since before this `TIME`: RFC 3339, YYYY-MM-DD, or 30m, 2h, 1d, 3w")
	command.Flags().BoolVarP(&yes, "yes", "y", false, "with --before, do not ask")
	for _, other := range []string{"session", "last", "current"} {
		command.MarkFlagsMutuallyExclusive("before", other)
	}
	addJSON(command, &asJSON)
	return command
}

func (p *program) dismissBefore(ctx context.Context, age string, undo, yes, asJSON bool) error {
	before, err := archie.ParseTime(age, p.now())
	if err != nil || age == "" {
		return usageError{fmt.Errorf("--before: %w", cmp.Or(err, errors.New("it needs a time")))}
	}
	r, err := p.archiveWithProgress().DismissBefore(ctx, undo, before, func(r *archie.Dismiss) error {
		if yes || undo || p.confirm("Dismiss "+render.Entries(r)+"?") {
			return nil
		}
		return errors.New("nothing was dismissed; --yes does not ask")
	})
	if err != nil {
		return err
	}
	return show(p, r, r.Receipt, asJSON, render.Screen.Dismissed)
}

// dismissals makes a query for each address. One with no session is in the one that the flags choose.
func dismissals(session *sessionFlags, command *cobra.Command, args []string) (queries []archie.DismissQuery, err error) {
	chosen, seq, err := session.address(command, nil)
	switch {
	case err != nil:
		return nil, err
	case seq > 0:
		queries = []archie.DismissQuery{{Selector: chosen, Seqs: []int{seq}}}
	case len(args) == 0 && session.given(chosen):
		return []archie.DismissQuery{{Selector: chosen}}, nil
	case len(args) == 0:
		return nil, usage("say what to dismiss: an address such as 5e1f0c2a#412, as `archie waiting` prints it, --session ID for all of a session's, or --before AGE")
	}
	for _, arg := range args {
		address, _ := sessions.ParseAddress(arg)
		selector := chosen
		switch {
		case address.Seq == 0 && arg != "" && strings.Trim(arg, "0123456789") == "":
			return nil, usage(arg + " is not an address: give SESSION#" + arg + ", or '#" + arg + "' for the current session")
		case address.Seq == 0:
			return nil, usage(arg + " is not an address, SESSION#SEQ; to dismiss all of a session's, give --session")
		case address.Session != "" && session.given(chosen):
			return nil, usage(arg + " names its own session, so it cannot go with --session, --last or --current")
		case address.Session != "":
			selector.Session = address.Session
		}
		queries = append(queries, archie.DismissQuery{Selector: selector, Seqs: []int{address.Seq}})
	}
	return queries, nil
}
