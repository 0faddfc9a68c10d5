package lang

import "testing"

// BenchmarkIndex is what a run pays before it can read its first prompt.
func BenchmarkIndex(b *testing.B) {
	for b.Loop() {
		newIndex(typedLists)
	}
}

// BenchmarkRoles is what it pays before it can tell a prompt that was written for a model.
func BenchmarkRoles(b *testing.B) {
	for b.Loop() {
		expressionOf("^", "", func(l *language) string { return l.roles })()
	}
}

// BenchmarkVagueWords is what it pays before it can tell a question's subject.
func BenchmarkVagueWords(b *testing.B) {
	for b.Loop() {
		setOf(func(l *language) string { return l.stopWords + " " + l.vagueWords })()
	}
}
