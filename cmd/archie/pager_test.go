//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestThePagerIsChosenAsGitChoosesIt(t *testing.T) {
	const marking = `'sed "s/^/$LESS:/"'`
	for name, c := range map[string]struct{ command, want string }{
		"PAGER":              {"PAGER=" + marking + " archie asks", `^FRX:.*seq 7`},
		"its own first":      {"PAGER=false ARCHIE_PAGER=" + marking + " archie session show", `^FRX:.*its end`},
		"the person's LESS":  {"LESS=S PAGER=" + marking + " archie recall port", `^S:.*Which port`},
		"an empty one":       {"PAGER=" + marking + " ARCHIE_PAGER= archie asks", `^seq 7`},
		"--no-pager":         {"PAGER=" + marking + " archie --no-pager asks", `^seq 7`},
		"not for a pipe":     {"PAGER=" + marking + " archie asks | cat", `^seq 7 no-reply +Why is the search page slow\? \(interrupted\)`},
		"not for JSON":       {"PAGER=" + marking + " archie asks --json", `^}`},
		"one that is absent": {"PAGER=absent archie asks", `cannot run the pager(.|\n)*^seq 7`},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.session(1, shop)
			d.run(c.command + `; echo "exit $?"`)
			d.see(c.want, `^exit 0`)
		})
	}
}

func TestLeavingThePagerEarlyIsNoFailure(t *testing.T) {
	d := newDesk(t, "PAGER=head -3")
	d.session(1, strings.Repeat(shop, 300))
	d.run(`archie asks 00000001 --limit 0; echo "exit $?"`)
	d.see(`\AQuestions in shop`, `^exit 0`, `!archie:`)
}
