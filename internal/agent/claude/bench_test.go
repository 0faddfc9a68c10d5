package claude

import (
	"fmt"
	"strings"
	"testing"

	"archie/internal/agent/claude/claudetest"
)

// BenchmarkRead runs each shape at two sizes, ten times apart.
func BenchmarkRead(b *testing.B) {
	each := func(n int, record string) string {
		var lines strings.Builder
		for i := range n {
			lines.WriteString(strings.ReplaceAll(record, "#", fmt.Sprint(i)) + "\n")
		}
		return lines.String()
	}
	for _, shape := range []struct {
		name   string
		script func(n int) string
	}{
		{"work", func(n int) string { return claudetest.Work(n / 10) }},
		{"queue", func(n int) string {
			return each(n, queued("enqueue", "<task-notification>#")) + each(n, "steer: Is # done?") + each(n, queued("remove", ""))
		}},
		{"rewinds", func(n int) string { return strings.Repeat(each(n, user("Why?", `"parentUuid":"#"`)), 2) }},
	} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				data := script(shape.script(n))
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					read(b, data)
				}
			})
		}
	}
}
