package browse

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestInputEditsAtItsCursor(t *testing.T) {
	ctrl := func(r rune) tea.Key { return tea.Key{Code: r, Mod: tea.ModCtrl} }
	alt := func(r rune) tea.Key { return tea.Key{Code: r, Mod: tea.ModAlt} }
	for want, key := range map[string]tea.Key{
		"tax |🇫🇷rate now": {Code: tea.KeyLeft}, "tax 🇫🇷r|ate now": {Code: tea.KeyRight},
		"|tax 🇫🇷rate now": {Code: tea.KeyHome}, "tax 🇫🇷rate now|": ctrl('e'), "tax 🇫🇷rate| now": alt('f'),
		"tax |rate now": {Code: tea.KeyBackspace}, "tax 🇫🇷|ate now": {Code: tea.KeyDelete}, "tax 🇫🇷| now": alt('d'),
		"|rate now": ctrl('u'), "tax 🇫🇷|": ctrl('k'), "tax 🇫🇷x|rate now": {Code: 'x', Text: "x"}, "tax 🇫🇷|rate now": {Code: tea.KeyUp},
	} {
		in := input{"tax 🇫🇷", "rate now"}
		in.press(tea.KeyPressMsg(key))
		if got := in.before + "|" + in.after; got != want {
			t.Errorf("%s gives %q, want %q", key, got, want)
		}
	}
}

func TestInputKeepsItsCursorInSight(t *testing.T) {
	in := input{strings.Repeat("a", 30) + "end", "after"}
	if text, cursor := in.draw(10, ansi.WcWidth); text != "aaaaaaenda" || cursor != 9 {
		t.Errorf("got %q with the cursor at %d", text, cursor)
	}
}
