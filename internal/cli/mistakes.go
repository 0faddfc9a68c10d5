package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"archie/internal/sessions"
	"archie/internal/shell"
)

// meant is what people mean by the commands that they expect archie to have.
var meant = map[string]string{
	"show": "session show", "list": "session list", "sessions": "session list",
	"search": "recall", "find": "recall", "version": "--version",
	"open": "waiting", "todo": "waiting", "status": "waiting", "close": "dismiss", "continue": "resume", "export": "asks --markdown",
}

// unknownCommand refuses any argument to a group.
func unknownCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	message := "unknown command " + args[0]
	if _, isAddress := sessions.ParseAddress(args[0]); isAddress {
		return usage(message + "; did you mean session show " + args[0] + "?")
	}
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

// explainArgument says what may have been meant by an argument that was taken for a session, and is none.
func explainArgument(command *cobra.Command, err error) error {
	_, noSession := errors.AsType[*sessions.NotFoundError](err)
	args := command.Flags().Args()
	notFound := noSession || errors.Is(err, fs.ErrNotExist)
	if !strings.Contains(command.Use, "SESSION") || len(args) != 1 || !notFound {
		return err
	}
	name := args[0]
	_, isAddress := sessions.ParseAddress(name)
	_, parseErr := strconv.ParseUint(name, 10, 16)
	likeASeq := parseErr == nil
	likeAnID := strings.Trim(name, "0123456789abcdef-") == "" || len(name) >= 8 && strings.ContainsAny(name, "0123456789")
	switch {
	case name == "help":
		return fmt.Errorf("no session matches %q. For help: %s --help", name, command.CommandPath())
	case likeASeq:
		return fmt.Errorf("no session matches %q. For the message at that seq: archie session show --seq %s", name, name)
	case isAddress || likeAnID || strings.ContainsAny(name, `/\`):
		return err
	case noSession:
		return fmt.Errorf("no session matches %q. %s", name, toSearch(args))
	}
	return fmt.Errorf("%w\n%s", err, toSearch(args))
}

func toSearch(words []string) string {
	return "To search for it: " + shell.Line(append([]string{"archie", "recall"}, words...)...)
}

// oneSession refuses a second argument.
func oneSession(_ *cobra.Command, args []string) error {
	if len(args) < 2 {
		return nil
	}
	if _, err := strconv.ParseUint(args[1], 10, 31); err == nil && len(args) == 2 {
		return usage("the argument is one session; a message in it is " + shell.Line(args[0]) + "#" + args[1])
	}
	return usage("the argument is one session, not words. " + toSearch(args))
}
