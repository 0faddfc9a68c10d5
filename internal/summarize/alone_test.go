package summarize

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// The standard library's ways to a network. net/url and net/netip only parse.
	networking = regexp.MustCompile(`^(net|net/(http|rpc|smtp|textproto)(/.*)?|crypto/tls|log/syslog|expvar|golang\.org/x/(net|oauth2)(/.*)?)$`)
	// The ways that are left: system calls, and the MCP SDK's transports other than stdio, which is why it links net/http.
	connecting = regexp.MustCompile(`^(Dial|Listen|Socket|Sendto|Sendmsg|SYS_SOCKET|SYS_CONNECT)|Streamable|SSE|HTTP`)
	// The libraries that link net and were checked. cobra parses addresses with it, and SQLite's libc has it for calls that SQLite does not make.
	checked = regexp.MustCompile(`^(github\.com/spf13/(cobra|pflag)|github\.com/modelcontextprotocol/go-sdk/(mcp|jsonrpc)|modernc\.org/sqlite(/lib)?)$`)
)

// librariesWithNet returns the packages of other modules that archie is built from, and that link net.
func librariesWithNet(t *testing.T) []string {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this system has no go command: the tests were built on another")
	}
	const format = `{{if and .Module (not .Module.Main)}}{{range .Deps}}{{if eq . "net"}}{{$.ImportPath}}{{end}}{{end}}{{end}}`
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "archie/cmd/archie").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	return strings.Fields(string(out))
}

// TestNoOtherPackageOpensAConnection reads all of archie's source, for every platform.
func TestNoOtherPackageOpensAConnection(t *testing.T) {
	const root = "../../"
	files, withNet := 0, librariesWithNet(t)
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(path), root)
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "internal/summarize/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if networking.MatchString(imported) || slices.Contains(withNet, imported) && !checked.MatchString(imported) ||
				imported == "archie/internal/summarize" && name != "internal/cli/summarize.go" {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		for node := range ast.Preorder(file) {
			if use, ok := node.(*ast.SelectorExpr); ok && connecting.MatchString(use.Sel.Name) {
				t.Errorf("%s uses %s", name, use.Sel.Name)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
