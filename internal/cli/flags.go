package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"archie"
	"archie/internal/sessions"
)

// The flags that several commands share are declared here once, so that they cannot drift.

var (
	errEmptySession = usage("the session's name is empty: give an id, a prefix or a path")
	errRepoAndOne   = usage("--repo means the sessions of a repository, so it cannot go with one session")
	errAllAndOne    = usage("--all means every session, so it cannot go with one session")
)

// sessionFlags choose one session.
type sessionFlags struct {
	session       string
	last, current bool
}

func (f *sessionFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.session, "session", "", "the `SESSION`: an id, a unique prefix, an address, a transcript's path, or - for stdin")
	flags.BoolVar(&f.last, "last", false, "this repository's most recently written session")
	flags.BoolVar(&f.current, "current", false, "the session that this runs inside, else as --last (the default)")
	command.Args = oneSession
}

// addOptional declares the flags for a command whose arguments are not a session, and which has no default one.
func (f *sessionFlags) addOptional(command *cobra.Command) {
	f.add(command)
	command.Args = cobra.ArbitraryArgs
	command.Flags().Lookup("current").Usage = "the session that this runs inside, else as --last"
}

// selector returns the chosen session, for a command that has no use for a seq.
func (f *sessionFlags) selector(command *cobra.Command, args []string) (archie.Selector, error) {
	selector, _, err := f.address(command, args)
	return selector, err
}

// address returns the session that the flags or a bare argument choose. The seq is 0 unless an address named it.
func (f *sessionFlags) address(command *cobra.Command, args []string) (selector archie.Selector, seq int, err error) {
	names := args
	if command.Flags().Changed("session") {
		names = append(names, f.session)
	}
	selector = archie.Selector{Last: f.last, Paths: true}
	if len(names) == 1 {
		if names[0] == "" {
			return selector, 0, errEmptySession
		}
		address, err := addressIn(names[0])
		if err != nil {
			return selector, 0, err
		}
		selector.Session, seq = address.Session, address.Seq
	}
	namedAndFlagged, bothFlags := selector.Session != "" && (f.last || f.current), f.last && f.current
	if len(names) > 1 || namedAndFlagged || bothFlags {
		err = usage("choose the session in one way only: by --session (or an argument), --last or --current")
	}
	return selector, seq, err
}

// addressIn reads an argument that names a session or a message. A file's name may itself end like an address.
func addressIn(name string) (sessions.Address, error) {
	address, isAddress := sessions.ParseAddress(name)
	if _, err := os.Lstat(name); !isAddress || err == nil {
		return sessions.Address{Session: name}, nil
	}
	if address.Seq == 0 {
		return address, usage("the seq in an address counts from 1, as `archie asks` lists them")
	}
	return address, nil
}

// given reports whether a session was chosen, and not left to the default.
func (f *sessionFlags) given(selector archie.Selector) bool {
	return selector.Session != "" || f.last || f.current
}

// outputFlags choose how a result is given.
type outputFlags struct {
	json, raw bool
	method    string
}

func (f *outputFlags) add(command *cobra.Command) {
	addJSON(command, &f.json)
	f.addRaw(command)
}

func addJSON(command *cobra.Command, asJSON *bool) {
	command.Flags().BoolVar(asJSON, "json", false, "print one JSON object")
}

func (f *outputFlags) addRaw(command *cobra.Command) {
	command.Flags().BoolVar(&f.raw, "include-raw", false, "leave secrets unmasked, for this run only")
}

func (f *outputFlags) addMethod(command *cobra.Command) {
	command.Flags().StringVar(&f.method, "method", string(archie.RegexV2), "the `RULES` that find answers: regex_v2 or regex_v1")
}

func (f *outputFlags) view() (archie.View, error) {
	method, err := archie.ParseMethod(f.method)
	if err != nil {
		return archie.View{}, usageError{fmt.Errorf("--method: %w", err)}
	}
	return archie.View{Method: method, Raw: f.raw}, nil
}

func addRepo(command *cobra.Command, repo *string) {
	command.Flags().StringVar(repo, "repo", "", "only the sessions of this `REPO`: a folder in it, or its name as lists show it")
}

// rangeFlags cut a list by time and by length.
type rangeFlags struct {
	since string
	limit int
}

// add declares both flags. What since holds already is its default.
func (f *rangeFlags) add(command *cobra.Command, limit int) {
	command.Flags().StringVar(&f.since, "since", f.since, "only from this `TIME` on: RFC 3339, YYYY-MM-DD, or 30m, 2h, 1d, 3w")
	command.Flags().IntVar(&f.limit, "limit", limit, "show at most `N`; 0 is all")
}

// start checks both flags, and returns the time that --since means.
func (f *rangeFlags) start(now time.Time) (time.Time, error) {
	if f.limit < 0 {
		return time.Time{}, usage("--limit cannot be negative; 0 shows all")
	}
	since, err := archie.ParseTime(f.since, now)
	if err != nil {
		return since, usageError{fmt.Errorf("--since: %w", err)}
	}
	return since, nil
}
