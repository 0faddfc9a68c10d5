package render

import (
	"strings"
	"testing"
	"time"

	"archie"
)

func TestSafeAndInline(t *testing.T) {
	for _, c := range [][3]string{
		{"a\x1b[31;1mred\x1b[0m\tb\n", "ared\tb\n", "ared b"},
		{"\x1b[2J\x1b]0;title\a", "[2J]0;title", "[2J]0;title"},
		{"a\rb\u009bc\u202ed\u2066e", "abcde", "abcde"},
		{"--- ## Tax ```ts f(#1) ``` |---|--:| git -- x", "--- ## Tax ```ts f(#1) ``` |---|--:| git -- x", "Tax f(#1) git -- x"},
		{"**Yes**, 2 ** 3 in src/**/*.go", "**Yes**, 2 ** 3 in src/**/*.go", "Yes, 2 ** 3 in src/**/*.go"},
	} {
		if safe, inline := Safe(c[0]), Inline(c[0]); safe != c[1] || inline != c[2] {
			t.Errorf("%q: got %q and %q", c[0], safe, inline)
		}
	}
}

func TestAge(t *testing.T) {
	const day = 24 * time.Hour
	now := time.Now()
	for age, want := range map[time.Duration]string{
		-time.Hour: "just now", 59 * time.Minute: "59m ago", 5 * time.Hour: "5h ago", 3 * day: "3d ago", 95 * day: "3mo ago", 800 * day: "2y ago",
	} {
		if got := Age(now.Add(-age), now); got != want {
			t.Errorf("%v: got %q, want %q", age, got, want)
		}
	}
}

func TestAFolderWithNoNameIsStillNamed(t *testing.T) {
	if got := (Screen{}).Recall(&archie.Recall{Scope: archie.InRepo}); !strings.HasPrefix(got, "No good match in this folder") {
		t.Errorf("got %q", got)
	}
}

func TestWrap(t *testing.T) {
	for _, c := range [][2]string{
		{"two checks - then more", "two checks|- then|more"},
		{"pass the --limit flag", "pass the|--limit|flag"},
		{"\x1b[1mtwo checks\x1b[m and more", "\x1b[1mtwo checks\x1b[m|and more"},
		{"one\n  two", "one|  two"},
		{"三千番です。設定", "三千番で|す。設定"},
	} {
		if got := strings.Join(Wrap(c[0], 10), "|"); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}
