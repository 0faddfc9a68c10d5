package lang

import "testing"

func TestList(t *testing.T) {
	list := listOf([]*language{{waits: "on|on it|let me"}, {}, {waits: "déjà|稍等|i'm"}}, func(l *language) string { return l.waits })
	for _, c := range []struct {
		text           string
		index, opening int
	}{
		{"on it, then", 0, 5}, {"on items", 0, 2}, {"only button", -1, 0}, {"so let me", 3, 0},
		{"déjàvu déjà", 9, 0}, {"请稍等ok", 3, 0}, {"i’m", 0, 5}, {"o", -1, 0}, {"", -1, 0},
	} {
		if index, opening := list.Index(c.text), list.Opening(c.text); index != c.index || opening != c.opening {
			t.Errorf("%q: found at %d, opening with %d bytes", c.text, index, opening)
		}
	}
}

func TestFoldKeepsEachByteInItsPlace(t *testing.T) {
	if got, want := Fold("ÉCOLE İzmir Да \xff 設定"), "école İzmir да \xff 設定"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
