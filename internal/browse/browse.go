// Package browse is the terminal browser: a session's asks beside the whole
// answer, kept up to date. What is shown comes from the library, and render makes its text
// safe; this package holds the keys, the layout, the rows and what is selected.
//
// Nothing slow runs on the loop that reads keys. Sessions are read and searched
// in commands, and only the rows in sight are drawn.
package browse

import (
	"context"
	"errors"
	"io"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"archie"
)

// Options say what is browsed, and where.
type Options struct {
	Archive  *archie.Archive
	Session  archie.Selector
	All      bool   // start with what is waiting, and with no session
	Pick     bool   // start with the sessions, of which Enter resumes one
	Words    string // with Pick, start with the turns that have these
	Since    string // how far back that goes, as archie.ParseTime reads it
	View     archie.View
	Seq      int           // where set, the message to open at
	Filter   archie.Filter // the one to start with
	Color    bool
	Getenv   func(name string) string
	Terminal io.Writer // keys are read from standard input, or from the terminal where that is a pipe
}

// Run shows the browser until the person leaves it, and returns the session that they chose to resume, if any.
// It returns an error before it takes the screen if the session cannot be read.
func Run(ctx context.Context, o Options) (*archie.Resumption, error) {
	// Bubble Tea restores the terminal on SIGINT, SIGTERM and a panic. This sees to the rest.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	first, err := firstSession(ctx, o)
	if err != nil {
		return nil, err
	}
	profile := colorprofile.ASCII
	if o.Color {
		profile = colorprofile.ANSI // the terminal's own sixteen, which suit its background
	}
	m := newModel(ctx, o, first)
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithOutput(o.Terminal), tea.WithColorProfile(profile)).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		return nil, nil
	}
	return m.chosen, err
}

// firstSession reads the session to start with, unless that is none.
func firstSession(ctx context.Context, o Options) (first opened, err error) {
	if o.All || o.Pick {
		return first, nil
	}
	first.snapshot, first.follower, err = o.Archive.Follow(ctx, o.Session, o.View)
	if err == nil && o.Seq > 0 {
		err = first.snapshot.Holds(o.Seq)
	}
	return first, err
}
