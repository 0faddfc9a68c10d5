package prose

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestExcerptIsPlain(t *testing.T) {
	for markdown, want := range map[string]string{
		"It is **not** *really* cached.":                         "It is not really cached.",
		"No** — it is never read.":                               "No — it is never read.",
		"Pass `**kwargs` to src/**/*.py; 2 * 3 is a*b.":          "Pass `**kwargs` to src/**/*.py; 2 * 3 is a*b.",
		"It is in __init__.py.":                                  "It is in __init__.py.",
		"## Ports\n\nTwo are open:\n- web\n- admin\n\n---\nDone": "Ports: Two are open: web; admin. Done",
		"**Cause**\nA lock.\n\n> Held by the import.":            "Cause: A lock. Held by the import.",
		"Two ways:\n1. Wait\n2. **Kill** it":                     "Two ways: 1. Wait; 2. Kill it",
		"See [the guide](docs/a.md) and calls[0](x).":            "See the guide and calls[0](x).",
		"Run:\n```sh\n# as root\nmake all\n```":                  "Run: make all",
		"These:\n\n|Use|Port|\n|-|-|\n|web|80|\n|admin|81|":      "These: web: 80; admin: 81",
		"Both work on the old hosts and on the new ones, and neither needs a change to the schema.\n\n|a|b|c|\n|-|-|-|\n|1|2|3|\n\nPick one.": "Both work on the old hosts and on the new ones, and neither needs a change to the schema. … Pick one.",
		"|Use|Port|Open|\n|-|-|-|\n|web|80|yes|\n|db|81|no|":                                                                           "Use, Port, Open; web, 80, yes; db, 81, no",
		"Here they are:\n\n|Use|Port|Open|\n|-|-|-|\n|web|80|yes|":                                                                     "Here they are: Use, Port, Open; web, 80, yes",
		"## Ports?\n\n| |Port|Open|\n|-|-|-|\n|web|80|yes|":                                                                            "Ports? Port, Open; web, 80, yes",
		"The total is rounded once, half to even, after the lines are summed:\n```\nround(sum(lines))\n```\n|a|b|c|\n|-|-|-|\n|1|2|3|": "The total is rounded once, half to even, after the lines are summed: round(sum(lines)) …",
		"Five files have changed. A look at them:":                                                                                     "Five files have changed.",
		"Yes. It should be dim:":        "Yes. It should be dim.",
		"> ## Built on Go\n>\n> It is.": "Built on Go: It is.",
		"Issue #12 is in C#.":           "Issue #12 is in C#.",
		"👍":                             "👍",
	} {
		if got := Excerpt(markdown, 200, false); got != want {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestExcerptEndsWell(t *testing.T) {
	for _, c := range []struct {
		text   string
		goesOn bool
		want   string
	}{
		{"The port is 80. The host is the old one.", false, "The port is 80."},
		{"Yes. The port is set by the environment.", false, "Yes. The port is set by the…"},
		{"It is 8080. The host is the old one.", false, "It is 8080. The host is the…"},
		{"It is 8080. Run:\n```\nserve --port 8080 --host old\n```", false, "It is 8080."},
		{"There are two ways: 1. Wait for the lock.", false, "There are two ways: 1. Wait…"},
		{"Set these two variables first: PORT and HOST", false, "Set these two variables…"},
		{"Set both of the variables: DATABASE_URL", false, "Set both of the variables…"},
		{"The port is 80. The ho", true, "The port is 80."},
		{"端口是八十，主机还是旧的那一台。日志保存在另一台机器上，每周轮换一次，保留四份。", false, "端口是八十，主机还是旧的那一台。"},
	} {
		if got := Excerpt(c.text, 30, c.goesOn); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

// FuzzExcerpt checks that an excerpt keeps to its limit and one line, adds no letter, and is what reading all of the text gives.
func FuzzExcerpt(f *testing.F) {
	f.Add("# A\n|b|c|\n|-|-|\n|*d*|[e](f)|\n```\n**\n```\n1. g `h`")
	f.Add("It is on port 80.\n\n- See e.g.\n- the   list: 1.\n- of all the ports?\n\n[Image #1] and more")
	f.Fuzz(func(t *testing.T, markdown string) {
		got := Excerpt(markdown, 20, false)
		if utf8.RuneCountInString(got) > 20 || strings.Contains(got, "\n") {
			t.Fatalf("got %q", got)
		}
		text, beforeCode := plainLines(markdown, math.MaxInt)
		if want := excerptOf(text, beforeCode, 20, false); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
		rest := markdown
		for _, r := range got {
			_, after, found := strings.Cut(rest, string(r))
			if IsWordy(r) && utf8.ValidString(markdown) {
				if !found {
					t.Fatalf("%q is out of place in %q", r, got)
				}
				rest = after
			}
		}
	})
}

func TestTermSetFindsWhatTermsDoes(t *testing.T) {
	const text = "we tried caching the café's db—and 設定方法—but queries kept running in v2"
	all := slices.Collect(Terms(text))
	for _, term := range all {
		var set TermSet
		set.Add(term, "absen")
		if got := slices.Collect(set.In(text)); !slices.Equal(got, []string{term}) || set.Share(text) != 0.5 {
			t.Errorf("looking for %q gave %q", term, got)
		}
	}
}
