package archie

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

// exportsOf parses a package, and returns what each of its files exports, and their imports.
func exportsOf(t *testing.T, folder string) (files []*ast.File) {
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	agenttest.Check(t, err)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		agenttest.Check(t, err)
		ast.FileExports(file)
		files = append(files, file)
	}
	return files
}

func TestNothingExportedMentionsAnInternalType(t *testing.T) {
	for _, file := range exportsOf(t, ".") {
		internal := map[string]bool{}
		for _, imported := range file.Imports {
			name := strings.Trim(imported.Path.Value, `"`)
			internal[path.Base(name)] = strings.HasPrefix(name, "archie/internal")
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := selector.X.(*ast.Ident); ok && internal[from.Name] {
					t.Errorf("%s.%s is mentioned", from.Name, selector.Sel.Name)
				}
			}
			_, isBody := node.(*ast.BlockStmt)
			return !isBody
		})
	}
}

// constantsOf returns the values of a package's constants, by their type.
func constantsOf(t *testing.T, folder string) map[string][]string {
	values := map[string][]string{}
	for _, file := range exportsOf(t, folder) {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				kind, named := spec.Type.(*ast.Ident)
				if value, literal := spec.Values[0].(*ast.BasicLit); named && literal {
					values[kind.Name] = append(values[kind.Name], value.Value)
					slices.Sort(values[kind.Name])
				}
			}
		}
	}
	return values
}

func TestConstantsAreThoseOfTheRules(t *testing.T) {
	ours, theirs := constantsOf(t, "."), constantsOf(t, "internal/rules")
	for _, kind := range []string{"Status", "Reason", "Ending", "Method"} {
		if len(ours[kind]) == 0 || !slices.Equal(ours[kind], theirs[kind]) {
			t.Errorf("the library's %s is one of %s, and the rules' one of %s", kind, ours[kind], theirs[kind])
		}
	}
}

func TestReadAsksFailsOnWhatItCannotRead(t *testing.T) {
	if asks, err := ReadAsks(t.Context(), strings.NewReader("a shopping list\n")); err == nil {
		t.Errorf("plain text gives %v", asks)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	transcript := string(claudetest.Transcript("a", "/srv/shop", "user: Which port?"))
	if _, err := ReadAsks(ended, strings.NewReader(transcript)); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
}

func TestOddQueriesDoNotPanic(t *testing.T) {
	a := &Archive{Home: t.TempDir()}
	agenttest.WriteFile(t, filepath.Join(a.Home, ".claude", "projects", "shop", "a.jsonl"), string(claudetest.Transcript("a", "/srv/shop", "user: Why?")))
	list, err := a.List(t.Context(), ListQuery{Offset: -1})
	agenttest.Check(t, err)
	if got := list.Shorter(0, 50); len(got.Sessions) != 1 || got.Returned != 1 {
		t.Errorf("a list of one, from before its start and cut to 50, is %+v", got)
	}
	_, err = a.Asks(t.Context(), AsksQuery{Selector: Selector{Session: "-", Paths: true}})
	if err == nil || !strings.Contains(err.Error(), "standard input") {
		t.Errorf("with no Stdin, the session - gives %v", err)
	}
}

func TestAnAskIsFromItsOwnAgentsSession(t *testing.T) {
	r := &Asks{
		Asks:     []Ask{{SessionID: "a", Adapter: "codex"}, {SessionID: "a", Adapter: "pi"}},
		Sessions: []Origin{{SessionID: "a", Adapter: "codex"}, {SessionID: "a", Adapter: "pi"}},
	}
	if got := r.Origin(&r.Asks[1]).Adapter; got != "pi" {
		t.Errorf("pi's ask is from %s", got)
	}
	if got := r.Shorter(0, 1).Sessions; len(got) != 1 {
		t.Errorf("one ask is from %v", got)
	}
}
