package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"archie"
	"archie/internal/render"
)

// terminalSize returns the size of the terminal that w writes to, or zeros.
func terminalSize(w io.Writer) (width, height int) {
	const usualWidth, usualHeight = 80, 24
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0, 0
	}
	width, height, _ = term.GetSize(int(file.Fd())) // zeros where it fails
	return cmp.Or(width, usualWidth), cmp.Or(height, usualHeight)
}

func terminalWidth(w io.Writer) int {
	width, _ := terminalSize(w)
	return width
}

func (p *program) stdinIsTerminal() bool {
	file, ok := p.stdin.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *program) screen() render.Screen {
	width := terminalWidth(p.stdout)
	color := width > 0 && p.env.Getenv("NO_COLOR") == "" && p.env.Getenv("TERM") != "dumb"
	return render.Screen{Width: width, Color: color, Now: p.now()}
}

// show prints a report as JSON or as draw draws it, and its warnings on stderr.
func show[R render.Report](p *program, r R, receipt archie.Receipt, asJSON bool, draw func(render.Screen, R) string) error {
	p.warnOf(receipt)
	if !asJSON {
		return p.page(draw(p.screen(), r))
	}
	compact, err := render.JSON(r)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, compact, "", "  "); err != nil {
		return err
	}
	return p.print(indented.String() + "\n")
}

func (p *program) warnOf(receipt archie.Receipt) {
	for _, warning := range receipt.Warnings {
		p.warn(warning)
	}
}

func (p *program) print(text string) error {
	_, err := io.WriteString(p.stdout, text)
	return err
}

// archiveWithProgress returns an archive that draws a bar while it reads sessions.
func (p *program) archiveWithProgress() *archie.Archive {
	archive := p.archive()
	archive.Progress = p.progress("Reading sessions")
	return archive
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
			bar = screen.Progress(doing, done, total)
			next, drawn = p.now().Add(frame), true
		case done < total || !drawn:
			return
		}
		_, _ = io.WriteString(p.stderr, "\r"+bar+ansi.EraseLineRight) // there is nowhere to report a failure to
	}
}

// confirm asks a question on stderr. Anything but yes is no, and so is no answer.
func (p *program) confirm(question string) bool {
	_, _ = io.WriteString(p.stderr, question+" [y/N] ") // unseen, it will not be answered
	answer, err := bufio.NewReader(p.stdin).ReadString('\n')
	if err != nil {
		p.say("")
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
