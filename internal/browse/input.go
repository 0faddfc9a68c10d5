package browse

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"archie/internal/render"
)

// input is a line of text on either side of its cursor, with a shell's keys.
//
// Bubbles has such a widget, but loading it searches PATH for clipboard programs
// and can run tmux. Every start of archie would pay for that, the prompt hook's too.
type input struct{ before, after string }

func (in *input) String() string { return in.before + in.after }

func (in *input) insert(text string) { in.before += text }

// press reports whether a key is one that edits, or moves the cursor.
func (in *input) press(key tea.KeyPressMsg) bool {
	switch key.String() {
	case "left", "ctrl+b":
		in.place(characterBack(in.before))
	case "right", "ctrl+f":
		in.place(len(in.before) + characterOn(in.after))
	case "ctrl+left", "alt+left", "alt+b":
		in.place(wordBack(in.before))
	case "ctrl+right", "alt+right", "alt+f":
		in.place(len(in.before) + wordOn(in.after))
	case "home", "ctrl+a":
		in.place(0)
	case "end", "ctrl+e":
		in.place(len(in.String()))
	case "backspace", "ctrl+h":
		in.before = in.before[:characterBack(in.before)]
	case "delete", "ctrl+d":
		in.after = in.after[characterOn(in.after):]
	case "ctrl+w", "alt+backspace":
		in.before = in.before[:wordBack(in.before)]
	case "alt+d":
		in.after = in.after[wordOn(in.after):]
	case "ctrl+u":
		in.before = ""
	case "ctrl+k":
		in.after = ""
	default:
		in.insert(render.Safe(key.Text))
		return key.Text != ""
	}
	return true
}

// place puts the cursor at an offset in bytes.
func (in *input) place(offset int) {
	text := in.String()
	in.before, in.after = text[:offset], text[offset:]
}

// draw returns the part of the text that is in sight within a width, and the cursor's column in it.
func (in *input) draw(width int, widths ansi.Method) (text string, cursor int) {
	before := widths.TruncateLeft(in.before, widths.StringWidth(in.before)-width+1, "")
	return widths.Truncate(before+in.after, width, ""), widths.StringWidth(before)
}

// characterOn returns where the first character of text ends. It may be several runes, as a flag is.
func characterOn(text string) int {
	character, _ := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	return len(character)
}

// characterBack returns where the last character of text starts.
func characterBack(text string) (start int) {
	for end := 0; end < len(text); end += characterOn(text[end:]) {
		start = end
	}
	return start
}

func inWord(r rune) bool { return !unicode.IsSpace(r) }

// wordOn returns where the first word of text ends.
func wordOn(text string) int {
	return len(text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(text, unicode.IsSpace), inWord))
}

// wordBack returns where the last word of text starts.
func wordBack(text string) int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(text, unicode.IsSpace), inWord))
}
