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
