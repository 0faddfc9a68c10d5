package browse

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/prose"
	"archie/internal/render"
)

// copyAnswer copies the message that is selected or pointed to, as its Markdown.
// It asks the terminal (OSC 52), which works over ssh. Since some terminals do not
// listen and none says so, it also gives the text to the clipboard programs that apply.
func (m *model) copyAnswer() tea.Cmd {
	selected := m.page.selected()
	if selected.snapshot == nil {
		return nil
	}
	message := archie.Pointed(selected.messages(0))
	if message == nil || selected.ask != nil && selected.ask.AskedIn(message) {
		m.notice = "There is no answer to copy."
		return nil
	}
	text := render.Safe(message.Text)
	m.notice = fmt.Sprintf("Copied seq %d: %s.", message.Sequence, prose.Count(utf8.RuneCountInString(text), "character"))
	return tea.Batch(tea.SetClipboard(text), func() tea.Msg {
		ctx, cancel := context.WithTimeout(m.ctx, 2*time.Second)
		defer cancel()
		for _, words := range copiers(m.options.Getenv) {
			program := exec.CommandContext(ctx, words[0], words[1:]...)
			program.Stdin = strings.NewReader(text)
			_ = program.Run() // one that is missing leaves it to the terminal
		}
		return nil
	})
}

func copiers(getenv func(string) string) (commands [][]string) {
	if getenv("TMUX") != "" { // by default tmux ignores a program's OSC 52, but sends its own
		commands = append(commands, []string{"tmux", "load-buffer", "-w", "-"})
	}
	switch {
	case getenv("SSH_TTY") != "": // this machine's clipboard is not the person's
	case runtime.GOOS == "darwin":
		commands = append(commands, []string{"pbcopy"})
	case getenv("WAYLAND_DISPLAY") != "":
		commands = append(commands, []string{"wl-copy"})
	case getenv("DISPLAY") != "":
		commands = append(commands, []string{"xclip", "-selection", "clipboard"})
	}
	return commands
}
