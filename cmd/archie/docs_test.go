package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"archie/internal/agent/agenttest"
	"archie/internal/cli"
)

const checkout = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(checkout, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages() []string {
	paths, _ := filepath.Glob(checkout + "/docs/*.md") // the pattern is valid
	for i, path := range paths {
		paths[i] = "docs/" + filepath.Base(path)
	}
	return append(paths, "README.md")
}

// TestExamples runs archie's commands in each page's sh and console blocks, in a
// home folder that has the bundled sample. What a console block shows must be in
// the output, with "…" for any text. Of a command that waits for keys, a
// session or a model, only the flags are checked.
func TestExamples(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are for a POSIX shell")
	}
	blocks := regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")
	commands := regexp.MustCompile(`(?m)^(?:\$ )?(?:archie|go run \./cmd/archie)((?: [^ #\n][^ \n]*)+).*\n`)
	waits := regexp.MustCompile(`browse|--follow|--summarize|resume`)
	for _, page := range pages() {
		run := shellWithSample(t)
		for _, block := range blocks.FindAllStringSubmatch(read(t, page), -1) {
			shown := commands.Split(block[2], -1)
			for i, command := range commands.FindAllStringSubmatch(block[2], -1) {
				args, want := command[1], shown[i+1]
				if waits.MatchString(args) {
					args, want = args+" --help", ""
				}
				got, err := run("archie" + args)
				pattern := "(?s)" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*")
				if err != nil || block[1] == "console" && !regexp.MustCompile(pattern).MatchString(got) {
					t.Errorf("%s: archie%s: %v\n%s", page, args, err, got)
				}
			}
		}
	}
}

func shellWithSample(t *testing.T) func(line string) (string, error) {
	home := t.TempDir()
	// The sample is moved to a repository of the same name in this home folder.
	shop := filepath.Join(home, "shop")
	sample := strings.ReplaceAll(read(t, "examples/shop.jsonl"), "/srv/shop", filepath.ToSlash(shop))
	for _, path := range []string{".claude/projects/shop/5e1f0c2a-7b3d-4c19-9a64-2d8e51f7b0c3.jsonl", "shop/examples/shop.jsonl"} {
		agenttest.WriteFile(t, filepath.Join(home, path), sample)
	}
	return func(line string) (string, error) {
		shell := exec.Command("sh", "-c", line)
		shell.Dir, shell.Env = shop, bareEnv(home)
		shell.Stdin = strings.NewReader("y\n")
		said, err := shell.CombinedOutput()
		return string(said), err
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^)#:]+)(?:#([^)]+))?\)`)
	for _, page := range pages() {
		for _, link := range links.FindAllStringSubmatch(read(t, page), -1) {
			target := strings.ToLower(read(t, filepath.Join(filepath.Dir(page), link[1])))
			if link[2] != "" && !strings.Contains(strings.ReplaceAll(target, " ", "-"), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", page, link[1], link[2])
			}
		}
		if page != "README.md" && !strings.Contains(read(t, "README.md"), "]("+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}

var quoted = regexp.MustCompile("`([^`]+)`")

// rows returns the words in the last cell of each row of a table, by the name in its first.
func rows(t *testing.T, page, heading string) map[string][]string {
	_, text, _ := strings.Cut(read(t, page), "## "+heading+"\n")
	_, text, _ = strings.Cut(text, "|---|\n")
	table, _, _ := strings.Cut(text, "\n\n")
	spans := map[string][]string{}
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "|")
		name := strings.Fields(strings.TrimPrefix(quoted.FindStringSubmatch(cells[1])[1], "session "))[0]
		spans[name] = strings.Fields(strings.ReplaceAll(cells[len(cells)-2], "`", ""))
	}
	return spans
}

func TestEveryCommandHasExamplesAndItsFlagsAreInTheReference(t *testing.T) {
	documented := rows(t, "docs/reference.md", "Commands")
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		if !strings.Contains(command.Example, "archie ") {
			t.Errorf("%s has no example", command.CommandPath())
		}
		var flags []string
		command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
		want := slices.Sorted(slices.Values(documented[command.Name()]))
		if !slices.Equal(flags, want) && !strings.Contains(command.CommandPath(), "completion") {
			t.Errorf("%s has %s, and the reference says %s", command.CommandPath(), flags, want)
		}
		for _, below := range command.Commands() {
			check(below)
		}
	}
	check(cli.Commands())
}

func TestImportsFollowTheArchitecturePage(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this system has no go command: the tests were built on another")
	}
	allowed := rows(t, "docs/architecture.md", "Packages")
	list, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	ours := regexp.MustCompile(`(?:^| )archie(?:/(internal)(?:/(\w+)(/\w+)?)?)?\b`)
	for line := range strings.Lines(string(list)) {
		var names []string
		for _, path := range ours.FindAllStringSubmatch(line, -1) {
			if path[3] != "" {
				path[2] += "/*"
			}
			names = append(names, cmp.Or(path[2], path[1], "archie"))
		}
		if !strings.HasPrefix(line, "archie/internal/") && !strings.HasPrefix(line, "archie ") {
			continue
		}
		if _, listed := allowed[names[0]]; !listed {
			t.Errorf("%s is not on the page", names[0])
		}
		for _, imported := range names[1:] {
			if !slices.Contains(allowed[names[0]], imported) {
				t.Errorf("%s imports %s", names[0], imported)
			}
		}
	}
}
