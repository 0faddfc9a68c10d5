package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/background"
	"archie/internal/render"
	"archie/internal/setup"
)

type setupOptions struct {
	setup.Choices
	yes, dryRun, remove bool
}

func (p *program) setupCommand() *cobra.Command {
	var o setupOptions
	command := &cobra.Command{
		Use:   "setup",
		Short: "Wire the hook, /asks and the MCP server into your agents",
		Long: "Wire the hook, the /asks command and the MCP server into each agent that you use.\n" +
			"It shows what it will change and asks first, keeps a backup, and ends with a first scan.\n" +
			"From then on, scans in the background keep the index up to date. Run it again after an upgrade:\n" +
			"it keeps what you chose before, until you give the opposite flag.",
		Example: `  archie setup
  archie setup --agent codex --dry-run
  archie setup --remove`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return p.setUp(command.Context(), o) },
	}
	flags := command.Flags()
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask first")
	flags.BoolVar(&o.dryRun, "dry-run", false, "show what would change, and change nothing")
	flags.BoolVar(&o.remove, "remove", false, "undo it all; the index stays")
	addChoice(command, &o.HoldRepeats, "hold-repeats", "have the hook block a repeated question once", "let a repeated question through again")
	addChoice(command, &o.Recap, "recap", "bring back the messages at a turn's end and on resuming", "leave out the messages at a turn's end and on resuming")
	addChoice(command, &o.StatusLine, "statusline", "add the count of open asks to the status line, after your own", "take the count of open asks out of the status line")
	return command
}

// addChoice adds --NAME and --no-NAME.
func addChoice(command *cobra.Command, choice *setup.Choice, name, onUsage, offUsage string) {
	add := func(flag, usage string, means bool) {
		command.Flags().BoolFunc(flag, usage, func(value string) error {
			given, err := strconv.ParseBool(value)
			*choice = setup.Choice{Made: true, On: given == means}
			return err
		})
	}
	add(name, onUsage, true)
	add("no-"+name, offUsage, false)
	command.MarkFlagsMutuallyExclusive("remove", name, "no-"+name)
}

func (p *program) setUp(ctx context.Context, o setupOptions) error {
	s, noLastingPath := setup.New(p.finder())
	if noLastingPath != nil && !o.remove {
		return noLastingPath
	}
	s.Choices = o.Choices
	plan, err := s.Plan(o.remove)
	if err != nil {
		return err
	}
	switch err := p.print(p.screen().Plan(&plan.Changes)); {
	case err != nil:
		return err
	case o.dryRun:
		plan.Advice = []string{"This was a dry run: nothing was changed."}
		return p.print(p.screen().Afterwards(&plan.Changes))
	case len(plan.Steps) > 0 && !o.yes && !p.confirm("Make these changes?"):
		return errors.New("nothing was changed; answer y, or pass --yes")
	}
	if err := errors.Join(plan.Apply(ctx), p.print("\n"+p.screen().Afterwards(&plan.Changes))); err != nil {
		return err
	}
	scans := background.Scans{Env: p.env}
	switch {
	case !o.remove:
		return errors.Join(scans.Enable(), p.firstScan(ctx))
	case p.only == "": // else another client may still want them
		return scans.Disable()
	}
	return nil
}

func (p *program) firstScan(ctx context.Context) error {
	scan, err := p.archiveWithProgress().Scan(ctx, archie.ScanQuery{})
	if err != nil {
		return err
	}
	if scan.Read+scan.Failed+scan.Index.Sessions == 0 {
		return p.print("There are no sessions to index yet.\n")
	}
	return show(p, scan, scan.Receipt, false, render.Screen.Scan)
}

func (p *program) doctorCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Show what archie finds and what is wired in, and how to mend each gap",
		Example: `  archie doctor
  archie doctor --agent codex --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			s, _ := setup.New(p.finder())
			wiring, gaps := s.Survey()
			r := p.archive().Doctor(command.Context(), wiring, gaps)
			return show(p, r, r.Receipt, asJSON, render.Screen.Doctor)
		},
	}
	addJSON(command, &asJSON)
	return command
}
