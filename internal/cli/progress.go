package cli

import (
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/app"
	"archie/internal/render"
)

// watched is an app that shows its progress in reading sessions.
func (p *program) watched() *app.App {
	core := p.app()
	core.Progress = p.progress("Reading sessions")
	return core
}

// progress returns a function that draws a bar on a terminal once work proves slow, and wipes it at the end.
func (p *program) progress(doing string) func(done, total int) {
	const slow, frame = 300 * time.Millisecond, 50 * time.Millisecond
	screen := render.Screen{Width: terminalWidth(p.stderr)}
	if screen.Width == 0 || p.env.Getenv("TERM") == "dumb" {
		return func(int, int) {}
	}
	next, drawn := p.now().Add(slow), false
	return func(done, total int) {
		bar := ""
		switch {
		case done < total && p.now().After(next):
			bar, next, drawn = screen.Progress(doing, done, total), p.now().Add(frame), true
		case done < total || !drawn:
			return
		}
		_, _ = io.WriteString(p.stderr, "\r"+bar+ansi.EraseLineRight) // there is nowhere to report a failure to
	}
}
