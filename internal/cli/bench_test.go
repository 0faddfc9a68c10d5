package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

// BenchmarkAsks runs `archie asks FILE --json` on each shape of session, at two sizes ten times apart.
func BenchmarkAsks(b *testing.B) {
	numbered := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for _, shape := range []struct {
		name   string
		size   int
		script func(n int) string
	}{
		{"turns", 3600, claudetest.Work},
		{"pasted lines", 100_000, func(n int) string {
			return `user: Why does it fail?\n` + numbered(n, `worker %06d sent token=k3y9x7 to /jobs?id=7, ok\n`) + "\nsay: The queue is full."
		}},
		{"questions in a turn", 10_000, func(n int) string {
			return "user: " + numbered(n, "Is item%d in stock? ") + "\nsay: " + numbered(n, `The item%d is in stock.\n\n`)
		}},
		{"questions mid-turn", 10_000, func(n int) string {
			return "user: Go.\n" + numbered(n, "steer: Is item%[1]d in stock?\npre: Let me look.\ntool: t%[1]d\n") + "say: All are."
		}},
	} {
		for _, n := range []int{shape.size / 10, shape.size} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				benchmarkAsks(b, claudetest.Transcript("s1", "/shop", shape.script(n)))
			})
		}
	}
}

func benchmarkAsks(b *testing.B, transcript []byte) {
	home := b.TempDir()
	path := filepath.Join(home, "session.jsonl")
	agenttest.WriteFile(b, path, string(transcript))
	var out bytes.Buffer
	p := &program{stdout: &out, stderr: &out, env: agenttest.Env(home), now: time.Now}
	b.SetBytes(int64(len(transcript)))
	b.ReportAllocs()
	for b.Loop() {
		out.Reset()
		if p.run(b.Context(), []string{"asks", path, "--json"}) != exitOK || !bytes.Contains(out.Bytes(), []byte(`"answer_excerpt"`)) {
			b.Fatal(out.String())
		}
	}
}
