package redact

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/seeded"
)

// TestRepeats masks one text of a session in which another, earlier or later, names the secret.
func TestRepeats(t *testing.T) {
	for _, c := range []struct{ named, repeated string }{
		{"the password is hunter22", "Did «password:hunter22» work? And hunter223, or xhunter22?"},
		{"password: my-pass-123", "Try `«password:my-pass-123»`."},
		{"PASSWORD=Winter!sun", "用«password:Winter!sun»登录"},
		{"PASSWORD=correct-horse-battery", "Is «password:correct-horse-battery» long enough?"},
		{"PASSWORD=correcthorsebattery", "**«password:correcthorsebattery»**"},
		{"PASSWORD=p@ssW0rd9", "As «password:p@ssW0rd9», or in a URL as «password:p%40ssW0rd9»"},
		{"API_KEY=" + random, "It is in backup_«secret:" + random + "».tar"},
		{"API_KEY=" + random, `one\n«secret:` + random + "»"},
		{"API_KEY=" + random, "q%3D«secret:" + random + "»"},
		{github, "It ends in «key:" + github[len("ghp_"):] + "»."},
		{"API_KEY=" + uuid, "Is «secret:" + uuid + "» revoked?"},
		{"PASSWORD=hunter22 PASSWORD=hunter22-b", "«password:hunter22»-a, «password:hunter22-b», «password:hunter22»-c"},
		{"POSTGRES_PASSWORD=postgres", "Is postgres up?"},
		{"password: test", "Run the test."},
		{"password: 123456", "Order 123456 failed."},
		{"API_KEY=not-set-yet", "The state is not-set-yet."},
	} {
		text, want := parseCase(c.repeated)
		for _, texts := range [][]string{{c.named, text}, {text, "Hello", c.named}} {
			if got := NewSession(texts, "").Find(text).Mask(0, len(text)); got != want {
				t.Errorf("with %q, %q became %q, want %q", c.named, text, got, want)
			}
		}
		if got := String(c.named+"\n\n"+text, ""); !strings.HasSuffix(got, want) {
			t.Errorf("in one message with %q, %q became %q", c.named, text, got)
		}
	}
}

func TestRepeatThatIsCutInTwo(t *testing.T) {
	text := "Is " + random + " valid?"
	for _, c := range []struct {
		start, end int
		want       string
	}{{0, 5, "Is [redacted:secret]"}, {len(text) - 9, len(text), "[redacted:secret] valid?"}, {0, 3, "Is "}} {
		if got := NewSession([]string{text, "API_KEY=" + random}, "").Find(text).Mask(c.start, c.end); got != c.want {
			t.Errorf("Mask(%d, %d) = %q, want %q", c.start, c.end, got, c.want)
		}
	}
}

func TestRepeatAfterManyLookups(t *testing.T) {
	var b strings.Builder
	for i := range 2 * maxLookups {
		fmt.Fprintf(&b, "worker%d ", i)
	}
	text := b.String() + "hunter22"
	got := NewSession([]string{text, "password: hunter22"}, "").Find(text).Mask(0, len(text))
	if want := b.String() + "[redacted:password]"; got != want {
		t.Errorf("the text ends in %q", tail(got, 40))
	}
}

func TestMaskAll(t *testing.T) {
	title, message := "Why is hunter22 refused?", "[redacted:email] logs in with password hunter22"
	MaskAll([]*string{&title, &message}, "")
	if title != "Why is [redacted:password] refused?" || message != "[redacted:email] logs in with password [redacted:password]" {
		t.Errorf("got %q and %q", title, message)
	}
}

func TestLibraryAgreesWithContains(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab09/:,-. é\u00b0\u00ad")), 1, 40, -1).Draw(t, "text")
		start := rapid.IntRange(0, len(text)-1).Draw(t, "start")
		word := text[start:rapid.IntRange(start+1, len(text)).Draw(t, "end")] + rapid.SampledFrom([]string{"", "9"}).Draw(t, "more")
		found := false
		for range (&library{texts: []string{text}}).having(word) {
			found = true
		}
		if found != strings.Contains(text, word) {
			t.Fatalf("%q in %q: found is %v", word, text, found)
		}
	})
}

// BenchmarkSession masks fifty excerpts of a session with five megabytes of text.
func BenchmarkSession(b *testing.B) {
	texts := make([]string, 10_000)
	for i := range texts {
		texts[i] = fmt.Sprintf("Commit %07x is in. ", i*7919) + strings.Repeat("The well-known checkout page takes 12 s to load. ", 10)
	}
	for b.Loop() {
		s := NewSession(texts, testHome)
		for _, text := range texts[:50] {
			s.Find(text).Mask(0, 200)
		}
	}
}
