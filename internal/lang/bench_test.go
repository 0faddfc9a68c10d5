package lang

import "testing"

// BenchmarkIndex is what a run pays before it can read its first prompt.
func BenchmarkIndex(b *testing.B) {
	for b.Loop() {
		newIndex(typedLists)
	}
}
