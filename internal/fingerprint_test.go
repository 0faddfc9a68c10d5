package internal

import (
	"io/fs"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFingerprintCoversAllThatTheIndexImports(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this system has no go command: the tests were built on another")
	}
	const eachFile = `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}`
	list, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", eachFile, "./index").Output()
	if err != nil || !strings.Contains(string(list), "archie/internal/agent/claude/") {
		t.Fatalf("%v: %s", err, list)
	}
	for file := range strings.FieldsSeq(string(list)) {
		if path, ours := strings.CutPrefix(file, "archie/internal/"); ours && path != "fingerprint.go" {
			if _, err := fs.Stat(sources, path); err != nil {
				t.Errorf("%s is not among the sources", path)
			}
		}
	}
}

func TestFingerprintChangesWithAReaderAndNotWithItsTests(t *testing.T) {
	of := func(reader, test string) string {
		return fingerprintOf(fstest.MapFS{"agent/pi/pi.go": {Data: []byte(reader)}, "agent/pi/pi_test.go": {Data: []byte(test)}})
	}
	if of("a", "x") != of("a", "y") || of("a", "x") == of("b", "x") {
		t.Errorf("got %s, with another test %s, and with another reader %s", of("a", "x"), of("a", "y"), of("b", "x"))
	}
}

func BenchmarkFingerprint(b *testing.B) {
	for b.Loop() {
		fingerprintOf(sources)
	}
}
