package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"archie/internal/agent"
	"archie/internal/render"
	"archie/internal/setup"
)

type setupOptions struct{ yes, dryRun, holdRepeats, remove bool }

func (p *program) setupCommand() *cobra.Command {
	var o setupOptions
	command := &cobra.Command{
		Use:   "setup",
		Short: "Wire the hook, /asks and the MCP server into your agents",
		Long: "Wire the hook, the /asks command and the MCP server into each agent that you use.\n" +
			"It shows what it will change and asks first, keeps a backup, and ends with a first scan.",
		Example: `  archie setup
  archie setup --agent codex --dry-run
  archie setup --remove`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return p.setUp(command.Context(), o) },
	}
	flags := command.Flags()
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask first")
	flags.BoolVar(&o.dryRun, "dry-run", false, "show what would change, and change nothing")
	flags.BoolVar(&o.holdRepeats, "hold-repeats", false, "have the hook block a repeated question once")
	flags.BoolVar(&o.remove, "remove", false, "undo it all; the index stays")
	command.MarkFlagsMutuallyExclusive("remove", "hold-repeats")
	return command
}

func (p *program) setUp(ctx context.Context, o setupOptions) error {
	s, fleeting := p.setup()
	if fleeting != nil && !o.remove {
		return fleeting
	}
	s.Archie.HoldRepeats = o.holdRepeats
	plan, err := s.Plan(o.remove)
	if err != nil {
		return err
	}
	switch err := p.print(p.screen().Plan(&plan.Setup)); {
	case err != nil:
		return err
	case o.dryRun:
		plan.Advice = []string{"This was a dry run: nothing was changed."}
		return p.print(p.screen().Afterwards(&plan.Setup))
	case len(plan.Steps) > 0 && !o.yes && !p.confirm("Make these changes?"):
		return errors.New("nothing was changed; answer y, or pass --yes")
	}
	if err := errors.Join(plan.Apply(ctx), p.print("\n"+p.screen().Afterwards(&plan.Setup))); err != nil || o.remove {
		return err
	}
	scan, err := p.watched().Scan(ctx, "")
	if err != nil {
		return err
	}
	if scan.Read+scan.Failed+scan.Index.Sessions == 0 {
		return p.print("There are no sessions to index yet.\n")
	}
	return show(p, scan, scan.Receipt, false, render.Screen.Scan)
}

// setup fails where this program has no path that will last, and is then still fit to look with.
func (p *program) setup() (setup.Setup, error) {
	path, err := setup.Executable()
	return setup.Setup{Finder: p.app().Finder, Archie: agent.Archie{Path: path}}, err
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
			s, _ := p.setup()
			r := p.app().Doctor(command.Context(), s.Survey())
			return show(p, r, r.Receipt, asJSON, render.Screen.Doctor)
		},
	}
	addJSON(command, &asJSON)
	return command
}
