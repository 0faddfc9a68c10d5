package cli

import (
	"runtime/debug"
	"strings"

	"archie/internal/sessions"

	"github.com/spf13/cobra"
)

// version is set when a release is linked.
var version string

// buildVersion names this build: the release, or else what Go knows of the checkout.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// Commands returns the tree of commands, to make documentation from and not to run.
func Commands() *cobra.Command { return new(program).rootCommand() }

func (p *program) rootCommand() *cobra.Command {
	root := group("archie", "Find the answers that are already in your coding agent's sessions")
	root.Long = "archie indexes every question in a coding agent's session with a pointer to its answer.\n" +
		"It needs no set-up, no model and no network."
	root.Example = `  archie asks --last
  archie waiting
  archie recall which port does the shop use
  archie session show 5e1f0c2a#53
  archie resume 5e1f0c2a`
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&p.only, "agent", "", "only the sessions of the agent of this `NAME`: "+strings.Join(sessions.AgentWords(), ", "))
	root.PersistentFlags().BoolVar(&p.noPager, "no-pager", false, "print a long result, and do not page it")
	root.SetFlagErrorFunc(explainFlag)
	root.SetIn(p.stdin)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)

	session := group("session", "List sessions, their questions and their messages")
	session.Example = `  archie session list
  archie session asks --last
  archie session show 5e1f0c2a#53`
	session.AddCommand(paged(p.asksCommand()), paged(p.showCommand()), paged(p.listCommand()))

	root.AddCommand(
		paged(p.asksCommand()),
		paged(p.waitingCommand()),
		p.dismissCommand(),
		p.resumeCommand(),
		p.handoverCommand(),
		p.browseCommand(),
		paged(p.recallCommand()),
		session,
		p.scanCommand(),
		p.forgetCommand(),
		p.setupCommand(),
		p.doctorCommand(),
		p.mcpCommand(),
		p.hookCommand(),
		p.statuslineCommand(),
	)
	p.addCompletion(root)
	return root
}

// group is a command that only holds others. Alone it prints its help.
func group(name, summary string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: summary, SuggestionsMinimumDistance: 2, Args: unknownCommand,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
}
