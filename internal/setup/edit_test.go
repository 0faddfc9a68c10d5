package setup

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude"
	"archie/internal/paths"
	"archie/internal/seeded"
)

var (
	self = agent.Archie{Path: "/bin/archie"}

	aMember = editorOf(agent.Part{Form: agent.JSONMember, Key: []string{"m", "archie"}, Text: `{"command":"/bin/archie"}`, Comments: true}, self)
	aHook   = editorOf(agent.Part{Form: agent.JSONHook, Key: []string{"hooks"}, Events: []string{"E"}, Text: "/bin/archie hook"}, self)
	aStatus = editorOf(agent.Part{Form: agent.JSONStatusLine, Key: []string{"s"}, Text: self.Command("statusline")}, self)
	aTable  = editorOf(agent.Part{Form: agent.TOMLTable, Key: []string{"m", "archie"}, Text: "command = \"/bin/archie\"\n"}, self)
)

const ourGroup = `{"hooks":[{"type":"command","command":"/bin/archie hook"}]}`

func TestAddingAndRemoving(t *testing.T) {
	for _, c := range []struct {
		edit          editor
		without, with string
	}{
		{aMember, "{}\n", "{\n  \"m\": {\n    \"archie\": {\n      \"command\": \"/bin/archie\"\n    }\n  }\n}\n"},
		{aMember, `{"z":1.50 }`, `{"z":1.50,"m": {"archie":{"command":"/bin/archie"}} }`},
		{aMember, `{"m":{"a":1,}}`, `{"m":{"a":1,"archie": {"command":"/bin/archie"},}}`},
		{aMember, "{\r\n\t\"m\": {\r\n\t\t\"a\": 1 // why\r\n\t}\r\n}", "{\r\n\t\"m\": {\r\n\t\t\"a\": 1, // why\r\n\t\t\"archie\": {\r\n\t\t\t\"command\": \"/bin/archie\"\r\n\t\t}\r\n\t}\r\n}"},
		{aHook, `{"hooks":{"E":[{"hooks":[{"command":"archie-lint"}]}]}}`, `{"hooks":{"E":[{"hooks":[{"command":"archie-lint"}]},` + ourGroup + `]}}`},
		{aStatus, `{"a":1}`, `{"a":1,"s": {"type":"command","command":"/bin/archie statusline 2>/dev/null || true"}}`},
		{aTable, "", "[m.archie]\ncommand = \"/bin/archie\"\n"},
		{aTable, "[m.archie2]\nc = 1", "[m.archie2]\nc = 1\n[m.archie]\ncommand = \"/bin/archie\"\n"},
		{aTable, "a = 1 # why\r\n", "a = 1 # why\r\n\r\n[m.archie]\r\ncommand = \"/bin/archie\"\r\n"},
	} {
		for _, text := range []string{c.without, c.with} {
			if got, err := c.edit.with(text); got != c.with || err != nil {
				t.Errorf("with(%q) = %q, %v; want %q", text, got, err, c.with)
			}
		}
		if got, err := c.edit.without(c.with); squeezed(got) != squeezed(c.without) || err != nil {
			t.Errorf("without(%q) = %q, %v; want %q", c.with, got, err, c.without)
		}
	}
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func TestWhatThePersonWroteAroundAPartStays(t *testing.T) {
	for _, c := range []struct {
		edit                editor
		text, with, without string
	}{
		{
			aHook, `{"hooks":{"E":[{"hooks":[{"command":"'/old place/archie' hook","timeout":5},{"command":"lint"}]}]}}`,
			`{"hooks":{"E":[{"hooks":[{"command":"/bin/archie hook","timeout":5},{"command":"lint"}]}]}}`,
			`{"hooks":{"E":[{"hooks":[{"command":"lint"}]}]}}`,
		},
		{aHook, `{"hooks":{"E":[` + ourGroup + "," + ourGroup + `]}}`, `{"hooks":{"E":[` + ourGroup + `]}}`, `{}`},
		{
			aMember, `{"m":{"archie":{"command":["/old/archie","mcp"],"trust":true}},"z":1}`,
			`{"m":{"archie":{"command":["/bin/archie","mcp"],"trust":true}},"z":1}`, `{"z":1}`,
		},
		{
			aTable, "[m.'archie']\ncommand = '/old/archie'\n[m.archie.env]\nA = 1\n\n# About z.\n[z]\nb = \"/bin/archie\"\n",
			"[m.'archie']\ncommand = \"/bin/archie\"\n[m.archie.env]\nA = 1\n\n# About z.\n[z]\nb = \"/bin/archie\"\n",
			"\n# About z.\n[z]\nb = \"/bin/archie\"\n",
		},
	} {
		with, _ := c.edit.with(c.text)
		without, _ := c.edit.without(c.text)
		if with != c.with || without != c.without {
			t.Errorf("%q:\n   with %q\nwithout %q", c.text, with, without)
		}
	}
}

func TestThePersonsOwnWiringIsLeftAlone(t *testing.T) {
	for text, edit := range map[string]editor{
		`{"hooks":{"E":[{"hooks":[{"command":"audit.sh && archie hook"}]}]}}`: aHook,
		`{"hooks":{"E":[{"hooks":[{"command":"A=/b archie hook"}]}]}}`:        aHook,
		`{"s":{"command":"archie statusline"}}`:                               aStatus,
		`{"s":{"command":"'/my tools/archie' statusline"}}`:                   aStatus,
		`{"s":{"command":"date; archie statusline"}}`:                         aStatus,
		`{"m":{"archie":{"command":"npx"}}}`:                                  aMember,
		"[m.archie]\ncommand = 'npx'\n":                                       aTable,
		"[m]\narchie = {command = 'archie'}\n":                                aTable,
		"Run `archie asks --open`.":                                           editorOf(agent.Part{Text: "# Ours.", Mark: "# Ours"}, self),
	} {
		_, err := edit.with(text)
		if without, _ := edit.without(text); !errors.Is(err, errTheirs) || without != text {
			t.Errorf("%q: with gave %v, and without %q", text, err, without)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		edit       editor
		text, want string
	}{
		{aHook, `{"a": 1,}`, "a comment or a trailing comma"},
		{aHook, `{"a": 1`, "not valid JSON, at line 1"},
		{aHook, `[]`, "not a JSON object"},
		{aHook, `{"hooks": []}`, `"hooks" is not an object`},
		{aHook, `{"hooks": {"E": {}}}`, `"E" is not a list`},
		{aTable, "a = ", "not valid TOML"},
		{aTable, "m = {other = 1}\n", "cannot take a [m.archie] table"},
	} {
		if _, err := c.edit.with(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestAnySettingsComeBackByteForByte(t *testing.T) {
	gap := rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n\t", " /* a, b */ ", " // c,\n"})
	seeded.Check(t, func(t *rapid.T) {
		text := ""
		for token := range strings.FieldsSeq(`{ "a" : [ 1 ] , "m" : { "b" : "}" ? } ? }`) {
			if token == "?" {
				token = rapid.SampledFrom([]string{"", ","}).Draw(t, "comma")
			}
			text += token + gap.Draw(t, "gap")
		}
		with, err := aMember.with(text)
		if _, invalid := hujson.Parse([]byte(with)); err != nil || invalid != nil || with == text {
			t.Fatalf("with gave %q: %v, %v", with, err, invalid)
		}
		if back, err := aMember.without(with); back != text || err != nil {
			t.Fatalf("%q came back as %q: %v", text, back, err)
		}
	})
}

func TestAnyStatusLineComesBack(t *testing.T) {
	piece := rapid.SampledFrom([]string{"~/bin/line", " ", "'", `"`, `\`, "\n", "# why", "$(cat)", ";", afterTheirs, "é"})
	seeded.Check(t, func(t *rapid.T) {
		theirs := strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "pieces"), "")
		text := `{"s":{"command":` + agent.Quoted(theirs) + `,"padding":0}}`
		with, err := aStatus.with(text)
		again, _ := aStatus.with(with)
		if back, _ := aStatus.without(with); err != nil || with == text || again != with || back != text {
			t.Fatalf("%s became %s, then %s, and came back as %s: %v", text, with, again, back, err)
		}
	})
}

func TestACommandIsKnownAgainInEitherShell(t *testing.T) {
	for want, wired := range map[string]agent.Archie{
		`'/Zoë O'\''Neil/archie' hook --agent a --scan 2>/dev/null || true`: {Path: "/Zoë O'Neil/archie"},
		`try { & 'C:/Zoë O''Neil/archie.exe' hook --agent a --scan --no-recap } catch {}; exit 0`: {
			Path: "C:/Zoë O'Neil/archie.exe", Shell: agent.PowerShell, NoRecap: true,
		},
	} {
		if program, _ := splitCommand(wired.Hook("a"), "hook"); wired.Hook("a") != want || program != wired.Path {
			t.Errorf("%s runs %s; want %s", wired.Hook("a"), program, want)
		}
	}
}

func TestClaudeCodesLinesFollowItsShellOnWindows(t *testing.T) {
	programs := t.TempDir()
	env := paths.Env{Home: t.TempDir(), Getenv: func(name string) string { return map[string]string{"ProgramFiles": programs}[name] }}
	onWindows := agent.Archie{Path: "C:/My tools/archie.exe", Shell: agent.PowerShell}
	wire := func(text string, want, unwanted []string) string {
		t.Helper()
		for _, part := range (claude.Agent{}).Wiring(env, onWindows).Parts {
			if part.Form == agent.JSONHook || part.Form == agent.JSONStatusLine {
				edited, _ := editorOf(part, onWindows).with(text)
				text = cmp.Or(edited, text)
			}
		}
		has := func(words string) bool { return strings.Contains(text, words) }
		if slices.ContainsFunc(unwanted, has) || len(slices.DeleteFunc(want, has)) > 0 {
			t.Errorf("got %s", text)
		}
		return text
	}
	const hook, own = `try { & 'C:/My tools/archie.exe' hook `, `"command":"node line.js"`
	wire("", []string{hook, `"powershell"`, `archie.exe' statusline } catch`}, []string{"/dev/null"})
	text := wire(`{"statusLine":{`+own+`}}`, []string{hook, own}, []string{"statusline"})

	agenttest.WriteFile(t, filepath.Join(programs, "Git", "bin", "bash.exe"), "")
	text = wire(text, []string{`"shell":"bash"`, "eval 'node line.js'"}, []string{"try {", "powershell"})

	programs = ""
	wire(text, []string{hook, `"powershell"`, own}, []string{"/dev/null", "bash"})
}

func TestThePluginHasTheSameHook(t *testing.T) {
	inPlugin, err := os.ReadFile("../../plugin/hooks/hooks.json")
	onPath := agent.Archie{Path: "archie"}
	part := claude.Agent{}.Wiring(paths.Env{Getenv: func(string) string { return "" }}, onPath).Parts[0]
	// The plugin cannot know the system, so its line ends in a way that both sh and PowerShell take.
	asSetupWrites := strings.ReplaceAll(string(inPlugin), "; exit 0", " 2>/dev/null || true")
	if want, _ := editorOf(part, onPath).with(asSetupWrites); err != nil || want != asSetupWrites {
		t.Errorf("plugin/hooks/hooks.json should be like %s: %v", want, err)
	}
}

func TestThePluginHasTheSameCommand(t *testing.T) {
	inPlugin, err := os.ReadFile("../../plugin/commands/asks.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range (claude.Agent{}).Wiring(paths.Env{Getenv: func(string) string { return "" }}, self).Parts {
		if part.Name == agent.CommandPart && part.Text == string(inPlugin) {
			return
		}
	}
	t.Error("plugin/commands/asks.md differs from the command that setup writes")
}
