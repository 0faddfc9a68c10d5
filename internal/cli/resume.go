package cli

// The two ways back into a session's work: its own agent, or another.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/agent"
	"archie/internal/browse"
	"archie/internal/render"
	"archie/internal/sessions"
	"archie/internal/shell"
)

func (p *program) resumeCommand() *cobra.Command {
	var (
		session   sessionFlags
		onlyPrint bool
	)
	command := &cobra.Command{
		Use:   "resume [SESSION | WORDS…]",
		Short: "Start a session's agent on it again, in its folder",
		Long: "Start a session's agent on it again, in the session's folder.\n" +
			"With no session, or with words to search for, pick one from a list.",
		Example: `  archie resume bacff441
  archie resume tax rounding
  archie resume --last --print`,
		RunE: func(command *cobra.Command, args []string) error {
			chosen, err := p.toResume(command, &session, args)
			switch {
			case chosen == nil:
				return err
			case !onlyPrint:
				return p.start(chosen)
			case render.Safe(chosen.Line()) != chosen.Line():
				return errors.New("the folder's name has characters that a terminal would obey; leave out --print")
			}
			return p.print(chosen.Line() + "\n")
		},
	}
	session.addOptional(command)
	command.Flags().BoolVar(&onlyPrint, "print", false, "print the line to run, and start nothing")
	return command
}

// toResume returns the session that is named, or else the one that is picked, or nil where none was.
func (p *program) toResume(command *cobra.Command, session *sessionFlags, args []string) (*archie.Resumption, error) {
	selector, err := session.selector(command, args)
	flagged := command.Flags().Changed("session") || session.last || session.current
	if flagged || len(args) == 1 {
		if err != nil {
			return nil, err
		}
		chosen, err := p.archive().Resume(command.Context(), selector)
		if flagged || !p.canBrowse() || !namesNoSession(err) {
			return chosen, err
		}
	}
	if !p.canBrowse() {
		return nil, usage("picking a session needs a terminal: give an id, as `archie session list` or `archie recall` shows it, or --last")
	}
	return p.browse(command.Context(), browse.Options{Pick: true, Words: strings.Join(args, " "), Since: archie.UsualWait})
}

func namesNoSession(err error) bool {
	_, unknown := errors.AsType[*sessions.NotFoundError](err)
	return unknown || errors.Is(err, fs.ErrNotExist) || errors.Is(err, agent.ErrNotTranscript)
}

// agentExit is the exit code of an agent that failed, and has said why itself.
type agentExit int

func (code agentExit) Error() string { return fmt.Sprint("the agent exited with ", int(code)) }

// start gives the terminal to a session's agent until that ends.
func (p *program) start(r *archie.Resumption) error {
	client := exec.Command(r.Args[0], r.Args[1:]...)
	client.Dir, client.Stdin, client.Stdout, client.Stderr = r.Dir, p.stdin, p.stdout, p.stderr
	err := runInFront(client)
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		return agentExit(max(exitFailure, exit.ExitCode()))
	}
	if errors.Is(err, exec.ErrNotFound) {
		// The line with its cd would not run: an error shows the home folder as ~, even inside quotes.
		return fmt.Errorf("%s is not on your PATH. Where it is, run `%s` in %s", r.Args[0], shell.Line(r.Args...), cmp.Or(r.Dir, "the session's folder"))
	}
	return err
}

// runInFront leaves Ctrl+C to a program that has the terminal: if archie left first, the shell would take the terminal from it.
func runInFront(program *exec.Cmd) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	return program.Run()
}

func (p *program) handoverCommand() *cobra.Command {
	var (
		session sessionFlags
		size    int
	)
	command := &cobra.Command{
		Use:   "handover [SESSION]",
		Short: "Write what the next agent needs to take up a session's work",
		Long: "Write what the next agent needs, as Markdown and with no model: the goal, what is open, how the\n" +
			"last turn ended, your instructions and decisions, the files changed, and the latest answers.",
		Example: `  codex "$(archie handover)"
  archie handover bacff441 --size 3000 > handover.md`,
		RunE: func(command *cobra.Command, args []string) error {
			selector, err := session.selector(command, args)
			if err != nil {
				return err
			}
			if size < render.LeastHandover {
				return usage(fmt.Sprint("--size needs at least ", render.LeastHandover, " characters"))
			}
			r, err := p.archive().Handover(command.Context(), selector)
			if err != nil {
				return err
			}
			p.warnOf(r.Receipt)
			return p.page(render.Handover(r, size))
		},
	}
	session.add(command)
	command.Flags().IntVar(&size, "size", render.UsualHandover, "at most `N` characters")
	return paged(command)
}
