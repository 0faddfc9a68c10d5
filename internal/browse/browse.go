// Package browse is the terminal browser: a session's asks beside the whole
// answer, kept up to date. What is shown comes from app, and render makes its text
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

	"archie/internal/app"
	"archie/internal/sessions"
)

// Options say what is browsed, and where.
type Options struct {
	App      *app.App
	Session  sessions.Selector
	View     app.View
	Seq      int        // where set, the message to open at
	Filter   app.Filter // the one to start with
	Color    bool
	Getenv   func(name string) string
	Terminal io.Writer // keys are read from standard input, or from the terminal where that is a pipe
}

// Run shows the browser until the person leaves it. It returns an error
// before it takes the screen if the session cannot be read.
func Run(ctx context.Context, o Options) error {
	// Bubble Tea restores the terminal on SIGINT, SIGTERM and a panic. This sees to the rest.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	snapshot, follower, err := o.App.Follow(ctx, o.Session, o.View)
	if err != nil {
		return err
	}
	if o.Seq > 0 {
		if err := snapshot.Holds(o.Seq); err != nil {
			return err
		}
	}
	profile := colorprofile.ASCII
	if o.Color {
		profile = colorprofile.ANSI // the terminal's own sixteen, which suit its background
	}
	m := newModel(ctx, o, opened{snapshot: snapshot, follower: follower})
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithOutput(o.Terminal), tea.WithColorProfile(profile)).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		return nil
	}
	return err
}
