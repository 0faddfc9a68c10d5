package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// The test binary is whichever of these it is called, and one script renames archie.
	testscript.Main(m, map[string]func(){"archie": main, "archie-linux-amd64": main, "my asks": main, "qa": main, "hook-with": hookWith})
}

// hookWith is `archie hook FLAG… <FILE` without a shell, which Windows lacks. Its arguments are FILE FLAG….
func hookWith() {
	event, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	hook := exec.Command("archie", append([]string{"hook"}, os.Args[2:]...)...)
	hook.Stdin, hook.Stdout, hook.Stderr = event, os.Stdout, os.Stderr
	if err := hook.Run(); err != nil {
		log.Fatal(err)
	}
}

// barePath is a PATH with only the system's tools, and this test binary as TestMain installed it.
func barePath() string {
	return filepath.SplitList(os.Getenv("PATH"))[0] + string(filepath.ListSeparator) + "/usr/bin:/bin"
}

// bareEnv is an environment with only a home folder and barePath. Under go test -cover, archie needs a place for its counts too.
func bareEnv(home string, more ...string) []string {
	return append([]string{"HOME=" + home, "USERPROFILE=" + home, "PATH=" + barePath(), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}, more...)
}

// TestScripts runs each file in testdata as a person would type it. A script
// has an empty environment, a home folder of its own at $WORK/home, and the
// bundled sample at $SAMPLE.
func TestScripts(t *testing.T) {
	sample, err := filepath.Abs("../../examples/shop.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("PATH", barePath())
			env.Setenv("TZ", "UTC")
			env.Setenv("SAMPLE", sample)
			env.Values[testKey{}] = env.T()
			return os.MkdirAll(home, 0o700)
		},
	})
}
