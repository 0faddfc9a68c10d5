//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/browse/browsetest"
)

const shop = `
	user: Which port does the shop use?
	say: The shop listens on **port 3000**.
	user: Can we sell gift cards?
	say: Should a gift card be spendable in parts, or only all at once?
	user: In parts. Where are the orders stored?
	say: Orders are stored in SQLite.
	user: Why is the search page slow?
	stop:`

// longAnswer answers its second question after forty paragraphs, and has forty more.
func longAnswer() string {
	filler := func(word string) (text string) {
		for i := range 40 {
			text += fmt.Sprintf(`\n\n%s %d is unchanged.`, word, i)
		}
		return text
	}
	return "user: What is the tax rate? And where are the orders stored?\n" +
		"say: The tax rate is 20%." + filler("File") + `\n\nOrders are stored in SQLite.` + filler("Table")
}

func TestBrowseShowsTheSelectedAnswerBesideTheList(t *testing.T) {
	d := newDesk(t)
	d.session(1, shop)
	d.browse("00000001")
	d.see(`shop · 00000001.*✓ 2 answered  ⚑ 1 flagged  ○ 1 no-reply  1 open`, `^▌○ Why is the search page slow\? +│`, `○ no-reply · 00000001#7`, `09:07 · interrupted +7 `)
	d.press("j", `^▌✓ Where are the orders`, `┃ Orders are stored in SQLite\.`)
	d.press(down, `^▌⚑ Can we sell`, `┃ Should a gift card`, `you · seq 5`, `In parts\.`)
	d.press("G", `^▌✓ Which port`, `┃ The shop listens on port 3000\.`)
	d.press("k"+up, `^▌✓ Where are`)
	d.press("c", `assistant · seq 4`, `you · seq 5`, `┃ Orders are stored`)
	d.press("c", `!you · seq 5`)
	d.press("?", `Keys`, `recall across sessions`)
	d.press("x", `^▌✓ Where are`)
}

func TestBrowseFilters(t *testing.T) {
	d := newDesk(t)
	d.session(1, shop)
	d.browse("00000001")
	d.press("/sqlite qq", `No question matches`, `0 of 4`)
	d.press(backspace+backspace+enter, `^▌✓ Where are`, `1 of 4  esc clear`, `!Why is the`)
	d.press(escape, `^▌✓ Where are`, `Why is the`, `!of 4`)
	d.press("u", `unanswered only  2 of 4`, `⚑ Can we sell`, `!✓ Which port`)
	d.press("u", `✓ Which port`, `!unanswered only`)
	d.press("/\x1b[200~GIFT\ncards\x1b[201~", `/GIFT cards  1 of 4`)
	d.press(escape, `!of 4`)
	d.press("o", `open only  1 of 4`, `^▌○ Why is the`, `!Can we sell`)
	d.press("o", `Can we sell`, `!open only`)
}

func TestBrowseEditsWordsAtTheCursor(t *testing.T) {
	d := newDesk(t)
	d.session(1, shop)
	d.browse("00000001")
	d.press("/cads"+left+left+"r\x01gift ", `/gift cards  1 of 4`)
}

func TestBrowseOpensAtAnAddress(t *testing.T) {
	d := newDesk(t)
	d.session(1, "user: Fix the build.\nsay: It is fixed."+shop)
	d.browse("00000001#4")
	d.see(`^▌✓ Which port`, `┃ The shop listens`)
	d.browse("00000001#2")
	d.see(`00000001#2 · 2026`, `┃ It is fixed`)
	d.press(escape, `/ filter`)
	d.press("g", `○ no-reply · 00000001#9`, `!It is fixed`)
}

func TestBrowseTellsLikeQuestionsApartOnASmallTerminal(t *testing.T) {
	d := newDesk(t)
	var script strings.Builder
	for i := range 12 {
		fmt.Fprintf(&script, "user: Is it done?\nsay: Step %d of the import is done.\n", i+1)
	}
	d.session(1, script.String())
	d.browse("00000001")
	agenttest.Check(t, d.Resize(80, 24))
	d.see(`^▌✓ Is it done\? — Step 12 of .* 09:23 +24`, `^ ✓ Is it done\? — Step 2 of .* 09:03 +4`, `^┃ Step 12`)
	d.press(tab, `Step 10 of`, `!Step 9 of`)
}

func TestBrowseShowsAQuestionInProgressAsBeingWorkedOn(t *testing.T) {
	d := newDesk(t)
	d.recent(1, time.Minute, "user: Is the cache on?\npre: Let me look.\ntool: t1")
	d.browse("00000001")
	d.see(`◐ 1 working`, `^▌◐ Is the cache on`, `being worked on`, `!no-reply`, `!1 open`)
}

func TestBrowseOpensAnAnswerAtItsParagraphAndScrolls(t *testing.T) {
	d := newDesk(t)
	d.session(1, longAnswer())
	d.browse("00000001")
	d.see(`┃ The tax rate is 20%`, `!↑`)
	d.press("j", `┃ Orders are stored in SQLite`, `↑ 81 lines`)
	d.press(mouse(wheelDown, 70, 10), `↑ 84 lines`)
	d.press(tab+"k", `↑ 83 lines`, `^▌✓ And where`)
	d.press(pageUp, `↑ 71 lines`)
	d.press("G", `Table 39`)
	d.press(tab+mouse(wheelUp, 10, 10), `^▌✓ What is the tax`)
	d.press(" ", `↑ 12 lines`)
	d.press(mouse(leftButton, 10, 5), `^▌✓ And where`, `↑ 81 lines`)
}

func TestBrowseFollowsWithoutMovingTheSelection(t *testing.T) {
	d := newDesk(t)
	script := longAnswer()
	path := d.session(1, script)
	d.browse("00000001")
	d.press("jJJ", `↑ 83 lines`)
	script += "\nuser: Is the cache on?"
	d.session(1, script)
	d.see(`^ ○ Is the cache on\?`, `^▌✓ And where`, `↑ 83 lines`)
	d.press("g", `^▌○ Is the cache on`)
	script += "\nsay: Yes, the cache is on."
	d.session(1, script)
	d.see(`^▌✓ Is the cache on`, `┃ Yes, the cache is on`)

	agenttest.Check(t, os.Remove(path))
	d.see(`cannot read ~/.claude`, `┃ Yes, the cache is on`)
	d.session(1, script+"\nuser: Is it back?")
	d.see(`○ Is it back`, `!cannot read`)
}

func TestBrowseWaitsForAFirstQuestion(t *testing.T) {
	d := newDesk(t)
	d.session(1, "user: Fix the build.")
	d.browse("00000001")
	d.press("jJGy"+enter+tab+"c"+mouse(leftButton, 5, 5), `No questions yet`)
	d.session(1, "user: Fix the build.\nuser: Is it green?")
	d.see(`^▌○ Is it green`)
}

func TestBrowseSaysThatNoPromptCouldBeRead(t *testing.T) {
	d := newDesk(t)
	d.session(1, "say: Port 3000.")
	d.browse("00000001")
	d.see(`None of this session's prompts could be read`, `!No questions`)
}

func TestBrowsePicksAndFollowsAnotherSession(t *testing.T) {
	d := newDesk(t)
	d.session(1, shop)
	other := "title: Backups\nuser: When do backups run?\nsay: Backups run at 02:00."
	d.session(2, other)
	d.browse("00000001")
	d.press("s", `Sessions`, `^▌Which port`, `00000001 · 4 asks · 1 open`, `Backups`)
	d.press(escape, `^▌○ Why is the search`)
	d.press("s/backups"+enter, `^▌Backups`, `!Which port`)
	d.press(enter, `00000002 · Backups`, `┃ Backups run at 02:00`)
	d.session(2, other+"\nuser: Are they tested?")
	d.see(`○ Are they tested`)
}

func TestBrowseRecallsAcrossSessions(t *testing.T) {
	d := newDesk(t)
	d.session(1, shop)
	d.session(2, "user: When do backups run?\nsay: Backups run at 02:00.")
	d.browse("00000002")
	d.press("r", `Type what you asked`)
	d.press("zebra", `No good match`)
	d.press("\x15which port"+enter, `2 sessions searched`, `^▌✓ Which port`, `┃ The shop listens on port 3000`, `enter open`)
	d.press(enter, `^ shop · 00000001`, `^▌✓ Which port`, `Why is the search`)
}

func TestBrowseIsRedactedAndInertOnScreenAndInTheClipboard(t *testing.T) {
	d := newDesk(t)
	token := "ghp_" + strings.Repeat("aB3x", 9)
	d.session(1, "user: Which token is it?\nsay: The **token** is "+token+".\x1b]0;taken\x07 &#27;[2J\nuser: Is it valid?")
	d.browse("00000001")
	d.press("y", `There is no answer to copy`)
	d.press("jy", `┃ The token is \[redacted`, `Copied seq 2`)
	copying := regexp.MustCompile("\x1b]52;c;([^\x07]*)\x07")
	screen := d.until("the copy", func(s browsetest.Screen) bool { return copying.MatchString(s.Written) })
	copied, err := base64.StdEncoding.DecodeString(copying.FindStringSubmatch(screen.Written)[1])
	agenttest.Check(t, err)
	if !strings.HasPrefix(string(copied), "The **token** is [redacted") {
		t.Errorf("copied %q", copied)
	}
	if all := screen.Written + string(copied); strings.Contains(all, token[4:12]) || strings.Contains(all, "\x1b]0;") {
		t.Errorf("a secret or an escape got through: %q", all)
	}
	d.browse("00000001 --include-raw")
	d.press("j", token, `NOT redacted`)
}

func TestBrowseFitsAnySizeWithWideTextAndNoColour(t *testing.T) {
	d := newDesk(t, "NO_COLOR=yes")
	d.session(1, "user: 注文のデータはどこに保存されていて、バックアップは毎晩何時に実行されていますか？\n"+
		"say: 注文は `shop.db` に保存されています。"+strings.Repeat("バックアップは毎晩二時です。", 6))
	d.browse("00000001")
	beside := func(s browsetest.Screen) bool {
		for _, row := range s.Cells[2:18] {
			if row[40].Content != "│" {
				return false
			}
		}
		return strings.Contains(s.String(), "┃ 注文は `shop.db` に")
	}
	d.until("a straight divider", beside)
	agenttest.Check(t, d.Resize(60, 20))
	d.see(`^▌✓ 注文.*… +09:01 +2$`, `^─ ✓ answered .*─\n  注文`, `^┃ 注文は`, `!│`, `q quit$`)
	for _, size := range [][2]int{{1, 1}, {7, 3}, {20, 5}, {200, 2}} {
		written := len(d.see().Written)
		agenttest.Check(t, d.Resize(size[0], size[1]))
		d.until("a redraw", func(s browsetest.Screen) bool { return len(s.Written) > written })
	}
	agenttest.Check(t, d.Resize(100, 20))
	screen := d.until("the first layout again", beside)
	if colour := regexp.MustCompile(`\x1b\[(\d*;)*(3[0-8]|4[0-8]|9[0-7])[;\d]*m`).FindString(screen.Written); colour != "" {
		t.Errorf("%q was written under NO_COLOR", colour)
	}
}

func TestBrowseHoldsFiveThousandAsks(t *testing.T) {
	d := newDesk(t)
	var script strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&script, "user: Where is box %04d?\nsay: Box %04[1]d is on its shelf.\n", i)
	}
	d.session(1, script.String())
	d.browse("00000001")
	d.press(pageDown, `5000 answered`, `^▌✓ Where is box 4992`)
	d.press("G", `^▌✓ Where is box 0000`, `┃ Box 0000`)
	d.press("/2500"+enter, `1 of 5000`, `┃ Box 2500`)
}

func TestBrowseReadsAPipeAndTakesKeysFromTheTerminal(t *testing.T) {
	d := newDesk(t)
	d.run("cat " + d.session(1, shop) + " | archie browse -")
	d.see(`^▌○ Why is the search`)
	d.press("j", `┃ Orders are stored`)
}

func TestBrowseRestoresTheTerminalOnEveryExit(t *testing.T) {
	for name, exit := range map[string]struct {
		key    string
		signal syscall.Signal
	}{
		"q": {key: "q"}, "ctrl+c": {key: "\x03"}, "interrupt": {signal: syscall.SIGINT},
		"terminate": {signal: syscall.SIGTERM}, "hang up": {signal: syscall.SIGHUP}, "quit": {signal: syscall.SIGQUIT},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.session(1, shop)
			d.run(`before=$(stty -g); sh -c 'echo $$ >pid; exec archie browse 00000001'; echo "exit $?"
				test "$before" = "$(stty -g)" && echo restored`)
			d.see(`^▌○ Why`)
			if d.press(exit.key); exit.signal != 0 {
				written, err := os.ReadFile(filepath.Join(d.home, "pid"))
				agenttest.Check(t, err)
				pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
				agenttest.Check(t, err)
				agenttest.Check(t, syscall.Kill(pid, exit.signal))
			}
			screen := d.see(`^exit 0`, `^restored`)
			last := func(mode string) int { return strings.LastIndex(screen.Written, "\x1b[?"+mode) }
			if screen.Alternate || last("1002l") < last("1002h") || last("25h") < last("25l") {
				t.Errorf("the screen, the mouse or the cursor was not given back: %q", screen.Written)
			}
		})
	}
}
