package redact

import (
	"fmt"
	"strings"
	"testing"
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
		{github, "It ends in «secret:" + github[len("ghp_"):] + "»."},
		{"npg_Kamelot7wire", "It ends in «key:Kamelot7wire»."},
		{"PASS=[redacted:password] mwpa rtlx bnoe", "It ends in «password:mwpa rtlx bnoe»."},
		{"API_KEY=" + uuid, "Is «secret:" + uuid + "» revoked?"},
		{"PASSWORD=hunter22 PASSWORD=hunter22-b", "«password:hunter22»-a, «password:hunter22-b», «password:hunter22»-c"},
		{`DB_PASSWORD="zK4/pW8/mR2t"`, "Why is «password:zK4/pW8/mR2t» refused?"},
		{"POSTGRES_PASSWORD=postgres", "Is postgres up?"},
		{"password: test", "Run the test."},
		{"password: 123456", "Order 123456 failed."},
		{"API_KEY=not-set-yet", "The state is not-set-yet."},
	} {
		text, want := parseCase(c.repeated)
		for at, said := range [][]Said{{{Text: text}, {Text: "Hello"}, {Text: c.named}}, {{By: Tool, Text: c.named}, {Text: text}}} {
			if got := Conversation(said, "")[at].Mask(0, len(text)); got != want {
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
		if got := Conversation([]Said{{Text: text}, {Text: "API_KEY=" + random}}, "")[0].Mask(c.start, c.end); got != c.want {
			t.Errorf("Mask(%d, %d) = %q, want %q", c.start, c.end, got, c.want)
		}
	}
}

func TestWhatWasMaskedStaysMasked(t *testing.T) {
	for _, c := range []struct{ first, second string }{
		{"Why is «password:hunter22» refused?", "Try «password:hunter22» again."},
		{"«password:hunter22»", "«password:hunter22»?"},
		{"In «home:/home/kim»/shop, «secret:red fox runs far away» fails", "Is it «secret:red fox runs far away»?"},
		{"Both «password:hunter22» and «key:zK4pW8mR2t».", "«key:zK4pW8mR2t», «password:hunter22»"},
		{"«secret:" + seed + "»", "Check «secret:" + seed + "» again"},
		{"It is «password:swordfish», I think", "Is «password:swordfish» right?"},
	} {
		first, was := parseCase(c.first)
		second, want := parseCase(c.second)
		for _, more := range []string{"", "\nAnd more."} {
			got := Conversation([]Said{{Text: first + more, Was: was}, {Text: second}}, "")
			if a, b := got[0].Mask(0, len(first+more)), got[1].Mask(0, len(second)); a != was+more || b != want {
				t.Errorf("%q and %q became %q and %q", first+more, second, a, b)
			}
		}
	}
}

func TestAMaskIsKeptPastAGap(t *testing.T) {
	const text, was = "Start, a long middle, and at the very end hunter22 again.", "Start, … at the very end [redacted:password] again."
	if got := Conversation([]Said{{Text: text, Was: was}}, "")[0].Mask(0, len(text)); strings.Contains(got, "hunter22") {
		t.Errorf("got %q", got)
	}
}

func TestContinues(t *testing.T) {
	for _, c := range []struct {
		text, stored string
		want         bool
	}{
		{"Done. Next?", "Done.", true},
		{"Done.", "Done. Next?", false},
		{"Use two words here", "Use [redacted:password] here", true},
		{"Use [redacted:password] here, please", "Use two words here", true},
		{"Use [redacted:password] here", "Use hunter22", true},
		{"Key: [redacted:private-key] Why?", "Key: a\nb\nc Why?", true},
		{"Use [redacted:key] here", "Use [redacted:secret] here", true},
		{"PASS=[redacted:password]\nPORT=1", "PASS=[redacted:password] efgh ijkl\nPORT=1", true},
		{"[redacted:email] has hunter22 now", "sam@example.com has [redacted:password] now", true},
		{"Open /home/sam/shop now", "Open ~/shop now", true},
		{`Open ~\shop now`, `Open C:\Users\Sam Lee\shop now`, true},
		{"Mail sam\x1e@example.com now", "Mail [redacted:email] now", true},
		{"Go to /home/feed", "Go to ~", true},
		{"kqzv mwpa rtlx bnoe", "[redacted:password]", true},
		{"Why is it refused?", "[redacted:password]", false},
		{"[redacted:password]", "No, leave that", false},
		{"About 5 ms", "About ~5 ms", false},
		{"Use hunter22 there", "Use [redacted:password] here", false},
		{"Mail [redacted:email] today", "Mail [redacted:email] tomorrow", false},
		{"Take [redacted:password] here", "Use [redacted:password] here", false},
	} {
		if got := Continues(c.text, c.stored); got != c.want {
			t.Errorf("Continues(%q, %q) = %v", c.text, c.stored, got)
		}
	}
}

// BenchmarkManySecrets has a request, its answer and a repeat for each secret. The time for each must not grow with their number.
func BenchmarkManySecrets(b *testing.B) {
	for _, secrets := range []int{2_000, 20_000} {
		var said []Said
		for i := range secrets {
			v := fmt.Sprintf("hunter%06d", i)
			said = append(said, Said{By: Assistant, Text: "What is the password?"}, Said{Text: "I think it's " + v}, Said{By: Tool, Text: "enter " + v})
		}
		b.Run(fmt.Sprint(secrets), func(b *testing.B) {
			for b.Loop() {
				Conversation(said, testHome)
			}
		})
	}
}

// BenchmarkConversation reads five megabytes of text with one password in it.
func BenchmarkConversation(b *testing.B) {
	said, size := make([]Said, 10_000), 0
	for i := range said {
		text := fmt.Sprintf("Commit %07x is in. ", i*7919) + strings.Repeat("The well-known checkout page takes 12 s to load. ", 10)
		said[i], size = Said{By: Speaker(i % 3), Text: text}, size+len(text)
	}
	said[0].Text = "The password is hunter22"
	b.SetBytes(int64(size))
	for b.Loop() {
		Conversation(said, testHome)
	}
}
