package browse

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"archie"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/seeded"
)

// modelOf returns a browser on a session of n asks, which it does not follow, in a home that has no other.
func modelOf(t testing.TB, n int) func() *model {
	var script strings.Builder
	for i := range n {
		fmt.Fprintf(&script, "user: Which port does worker %d listen on in staging?\nsay: On port **%[1]d**.\\n\\n- see `ports.toml`\n", i)
	}
	home := t.TempDir()
	path := agenttest.Claude.Write(t, home, agenttest.Session{ID: agenttest.Claude.ID(1)})
	agenttest.WriteFile(t, path, string(claudetest.Transcript(agenttest.Claude.ID(1), home, script.String())))
	core := &archie.Archive{Home: home}
	snapshot, _, err := core.Follow(t.Context(), archie.Selector{}, archie.View{})
	agenttest.Check(t, err)
	return func() *model {
		return newModel(t.Context(), Options{Archive: core, Color: true}, opened{snapshot: snapshot})
	}
}

// Commands are not run, so this also covers keys that come before a result does.
func TestAnyInputLeavesAScreenThatFitsWithTheSelectionInSight(t *testing.T) {
	fresh := modelOf(t, 30)
	var keys []tea.KeyPressMsg
	for _, r := range "jkgGJK bhl/uodDwcysra?1漢" {
		keys = append(keys, tea.KeyPressMsg{Code: r, Text: string(r)})
	}
	for _, code := range []rune{tea.KeyEnter, tea.KeyEscape, tea.KeyTab, tea.KeyBackspace, tea.KeyPgDown, tea.KeyPgUp, tea.KeyLeft} {
		keys = append(keys, tea.KeyPressMsg{Code: code})
	}
	seeded.Check(t, func(t *rapid.T) {
		m := fresh()
		m.Update(tea.WindowSizeMsg{Width: 100, Height: 20})
		x, y := rapid.IntRange(1, 130), rapid.IntRange(1, 40)
		for range 40 {
			switch rapid.IntRange(0, 9).Draw(t, "kind") {
			case 7:
				m.Update(tea.WindowSizeMsg{Width: x.Draw(t, "width"), Height: y.Draw(t, "height")})
			case 8:
				m.Update(tea.MouseClickMsg{X: x.Draw(t, "x"), Y: y.Draw(t, "y"), Button: tea.MouseLeft})
			case 9:
				m.Update(tea.MouseWheelMsg{X: x.Draw(t, "x"), Y: y.Draw(t, "y"), Button: tea.MouseWheelDown})
			default:
				m.Update(rapid.SampledFrom(keys).Draw(t, "key"))
			}
			screen := m.View().Content
			if m.height < 8 {
				continue
			}
			rows := strings.Split(screen, "\n")
			tooWide := slices.ContainsFunc(rows, func(row string) bool { return ansi.StringWidth(row) > m.width })
			if l := m.page.state(); len(rows) != m.height || tooWide || l.length > 0 && !slices.Contains(l.items, l.at) {
				t.Fatalf("at %d×%d:\n%s", m.width, m.height, screen)
			}
		}
	})
}

// BenchmarkKey is the time from a key that moves the selection to the text of the next screen.
func BenchmarkKey(b *testing.B) {
	for _, n := range []int{5, 50, 5000} {
		b.Run(fmt.Sprint(n, " asks"), func(b *testing.B) {
			m := modelOf(b, n)()
			m.Update(tea.WindowSizeMsg{Width: 120, Height: 40})
			for i := 0; b.Loop(); i++ {
				m.Update(tea.KeyPressMsg{Code: []rune{tea.KeyDown, tea.KeyUp}[i%2]})
				m.View()
			}
		})
	}
}
