package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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
  archie recall which port does the shop use
  archie session show --seq 53`
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&p.only, "agent", "", "only the sessions of the agent of this `NAME`")
	root.SetFlagErrorFunc(explainFlag)
	root.SetIn(p.stdin)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)

	session := group("session", "List sessions, their questions and their messages")
	session.Example = `  archie session list
  archie session asks --last
  archie session show --seq 53`
	session.AddCommand(p.asksCommand(), p.showCommand(), p.listCommand())

	root.AddCommand(
		p.asksCommand(),
		p.browseCommand(),
		p.recallCommand(),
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

// meant is what people mean by the commands that they expect archie to have.
var meant = map[string]string{
	"show": "session show", "list": "session list", "sessions": "session list",
	"search": "recall", "find": "recall", "version": "--version",
}

// unknownCommand refuses any argument to a group.
func unknownCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	message := "unknown command " + args[0]
	if likely := cmp.Or(append([]string{meant[args[0]]}, group.SuggestionsFor(args[0])...)...); likely != "" {
		message += "; did you mean " + likely + "?"
	}
	return usage(message)
}

// explainFlag says what is really wrong, where a flag could not be parsed.
func explainFlag(command *cobra.Command, err error) error {
	invalid, badValue := errors.AsType[*pflag.InvalidValueError](err)
	switch before := command.Flags().Args(); {
	case command.HasSubCommands() && len(before) > 0:
		return unknownCommand(command, before)
	case badValue && invalid.GetFlag().Value.Type() == "int":
		return fmt.Errorf("--%s needs a whole number, not %q", invalid.GetFlag().Name, invalid.GetValue())
	case !badValue && strings.Contains(command.Use, "WORDS"):
		return fmt.Errorf("%w; to search for it, put -- before the words", err)
	}
	return err
}
