// Package cli is the command line: flags, streams, wiring and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/paths"
	"archie/internal/redact"
	"archie/internal/render"
	"archie/internal/sessions"
)

// Exit codes.
const (
	exitOK      = 0 // finding nothing and a closed pipe included
	exitFailure = 1
	exitUsage   = 2
)

// program is everything that a command takes from outside.
type program struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	env            paths.Env
	environ        []string // all of env's variables, as NAME=VALUE
	now            func() time.Time
	only           string // --agent
	noPager        bool   // --no-pager
	paging         bool   // the command's result may go to the pager
}

// Main runs archie with the process's own arguments, streams and environment,
// and returns its exit code.
func Main() int {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error that run can see
	delayFirstCollection()
	// Without a home or a working folder, an absolute path can still be read.
	home, _ := os.UserHomeDir()
	dir, _ := os.Getwd()
	p := &program{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		env: paths.Env{Home: home, Dir: dir, Getenv: os.Getenv}, environ: os.Environ(), now: time.Now,
	}
	return p.run(context.Background(), os.Args[1:])
}

func (p *program) run(ctx context.Context, args []string) int {
	root := p.rootCommand()
	root.SetArgs(args)
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		var unknownAgent error
		p.only, unknownAgent = sessions.AgentNamed(p.only)
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups(), unknownAgent)
		started = err == nil
		p.paging = !p.noPager && command.Annotations[longOutput] != ""
		return err
	}
	command, err := root.ExecuteContextC(ctx)
	if err == nil || closedPipe(err) {
		return exitOK
	}
	if agent, ran := errors.AsType[agentExit](err); ran {
		return int(agent)
	}
	p.warn(explainArgument(command, err).Error())
	if command.Annotations[neverFails] != "" {
		return exitOK
	}
	if _, misuse := errors.AsType[usageError](err); misuse || !started {
		p.say("Run `" + command.CommandPath() + " --help` for usage.")
		return exitUsage
	}
	return exitFailure
}

// closedPipe reports whether the reader of our output has gone.
func closedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE)
}

// usageError is a command that was typed wrongly.
type usageError struct{ error }

func usage(message string) error { return usageError{errors.New(message)} }

// warn tells the person something on stderr.
func (p *program) warn(message string) { p.say("archie: " + message) }

// say writes a line to stderr, redacted. There is nowhere to report a failure to.
func (p *program) say(line string) {
	_, _ = fmt.Fprintln(p.stderr, render.Safe(redact.String(line, p.env.Home)))
}

func (p *program) archive() *archie.Archive {
	return &archie.Archive{Home: p.env.Home, Dir: p.env.Dir, Getenv: p.env.Getenv, Agent: p.only, Stdin: p.stdin, Clock: p.now}
}

func (p *program) finder() *sessions.Finder { return sessions.NewFinder(p.env, p.only) }

// delayFirstCollection lets the heap reach 36 MiB, in place of 4, before garbage
// is collected. Most runs end before that. A longer one then collects as usual,
// so that its memory stays in proportion to what it holds. `archie asks` on a 1.6 MB
// transcript takes 27.3 ms of CPU time, and 29.9 ms with GOGC=101, as medians of 200 runs.
func delayFirstCollection() {
	const usual, delayed = 100, 900
	if chosen := debug.SetGCPercent(delayed); chosen != usual {
		debug.SetGCPercent(chosen) // GOGC is set
		return
	}
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
