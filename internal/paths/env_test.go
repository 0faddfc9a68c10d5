package paths

import (
	"path/filepath"
	"runtime"
	"testing"
)

func TestAbs(t *testing.T) {
	drive := ""
	cases := map[string]string{
		"a.jsonl": "/srv/shop/a.jsonl", "../a": "/srv/a", "/a//b/": "/a/b", "~": "/Users/sam", "~/a": "/Users/sam/a", "~a": "/srv/shop/~a",
	}
	if runtime.GOOS == "windows" {
		drive = "C:"
		cases[`~\a`], cases[`\a`], cases[`C:\a`], cases[`C:/a`] = "/Users/sam/a", "/a", "/a", "/a"
	}
	native := func(path string) string { return drive + filepath.FromSlash(path) }
	env := Env{Home: native("/Users/sam"), Dir: native("/srv/shop")}
	for path, want := range cases {
		if got := env.Abs(path); got != native(want) {
			t.Errorf("%s is %s, want %s", path, got, native(want))
		}
	}
}

func TestARelativeXDGFolderIsIgnored(t *testing.T) {
	home := t.TempDir()
	env := Env{Home: home, Dir: t.TempDir(), Getenv: func(string) string { return "state" }}
	if got, want := env.XDG("XDG_STATE_HOME", ".local", "state"), filepath.Join(home, ".local", "state"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
