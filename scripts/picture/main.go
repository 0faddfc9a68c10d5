// Command picture runs `ARCHIE browse` in an emulated terminal, with a home folder
// that has the bundled sample, and prints the screen as SVG. See scripts/browse-svg.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"strings"

	"archie/internal/browse/browsetest"
)

const (
	width, height = 120, 22
	session       = "5e1f0c2a"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: picture ARCHIE HOME")
	}
	screen, err := capture(os.Args[1], os.Args[2])
	if err == nil {
		_, err = os.Stdout.WriteString(svg(screen))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// capture selects the sample's question about rounding, whose answer is a second paragraph with code and a table.
func capture(archie, home string) (screen browsetest.Screen, err error) {
	program := exec.Command(archie, "browse", session)
	program.Env = []string{"HOME=" + home, "TERM=xterm-256color", "TZ=UTC"}
	terminal, err := browsetest.Start(program, width, height)
	if err != nil {
		return screen, err
	}
	defer func() { err = errors.Join(err, terminal.Close()) }()
	// Each step waits for the last row, which is drawn last.
	for _, step := range []struct{ keys, foot string }{{"", "q quit"}, {"/how do we round\r", "1 of"}, {"\x1b", "/ filter"}} {
		if err := terminal.Type(step.keys); err != nil {
			return screen, err
		}
		screen, err = terminal.Until(func(s browsetest.Screen) bool {
			return strings.Contains(s.Rows[height-1], step.foot) && strings.HasSuffix(s.Rows[height-1], "q quit")
		})
		if err != nil {
			break
		}
	}
	return screen, err
}
