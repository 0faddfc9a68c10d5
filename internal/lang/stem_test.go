package lang

import "testing"

func TestStem(t *testing.T) {
	for word, want := range map[string]string{"running": "run", "queries": "queri", "query": "queri", "was": "was", "cafés": "cafés", "utf8s": "utf8s"} {
		if first, again := Stem(word), Stem(word); first != want || again != want {
			t.Errorf("%q: got %q and then %q, want %q", word, first, again, want)
		}
	}
}
