package rules

import (
	"fmt"
	"strings"
	"testing"

	"archie/internal/transcript"
)

// BenchmarkFind runs each shape at two sizes, ten times apart. The rules are linear in the text.
func BenchmarkFind(b *testing.B) {
	numbered := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for _, shape := range []struct {
		name   string
		events func(n int) []transcript.Event
	}{
		{"paste", func(n int) []transcript.Event {
			return eventsOf("user: Why?\n" + numbered(10*n, "worker %06d said \"ok\" to /jobs?id=7, and went on\n") + " | say: It is fine.")
		}},
		{"questions", func(n int) []transcript.Event {
			return eventsOf("user: " + numbered(n, "Is item%d in stock? ") + " | say: " + numbered(n, "The item%d is in stock.\n\n"))
		}},
		{"turns", func(n int) []transcript.Event {
			const turn = " | user: Migrate the orders. When is config%d read? | say: Let me look. | tool | say: " + summary + "\n\n" + finding
			return eventsOf("user: Go." + numbered(n, turn))
		}},
		{"steering", func(n int) []transcript.Event {
			return eventsOf("user: Go." + numbered(n, " | steer: Is item%d in stock? | say: Let me look. | tool") + " | say: All are.")
		}},
	} {
		for _, n := range []int{1000, 10_000} {
			events := shape.events(n)
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					Find(&transcript.Session{Events: events}, RegexV2)
				}
			})
		}
	}
}
