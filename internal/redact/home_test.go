package redact

import "testing"

func TestAWindowsHomeIsShortenedWithEitherSeparator(t *testing.T) {
	const text, want = `Open D:\sam\a.txt, D:/sam/b.txt and D:/samantha.`, `Open ~\a.txt, ~/b.txt and D:/samantha.`
	if got := String(text, `D:\sam`); got != want {
		t.Errorf("got %s", got)
	}
}
