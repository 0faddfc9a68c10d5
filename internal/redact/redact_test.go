package redact

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"archie/internal/seeded"
)

func find(text, home string) Message { return Conversation([]Said{{Text: text}}, home)[0] }

func TestMask(t *testing.T) {
	m := find("to sam@example.com or 10.0.0.1 now", "")
	for _, c := range []struct {
		start, end int
		want       string
	}{
		{0, 3, "to "},
		{0, 4, "to [redacted:email]"},
		{5, 5, ""},
		{5, 7, "[redacted:email]"},
		{17, 23, "[redacted:email] or [redacted:ip]"},
		{18, 22, " or "},
		{30, 34, " now"},
	} {
		if got := m.Mask(c.start, c.end); got != c.want {
			t.Errorf("Mask(%d, %d) = %q, want %q", c.start, c.end, got, c.want)
		}
	}
}

func TestHome(t *testing.T) {
	for _, c := range []struct{ home, text, want string }{
		{"", "/etc/hosts", "/etc/hosts"},
		{"/", "/etc/hosts and /", "/etc/hosts and /"},
		{"/root/", "/root/shop", "~/shop"},
		{"/home/sam/box", "/home/sam/box/shop", "~/shop"},
		{`D:\sam`, `D:\sam\shop`, `~\shop`},
		{`D:\sam`, "D:/sam/b.txt and D:/samantha", "~/b.txt and D:/samantha"},
	} {
		if got := String(c.text, c.home); got != c.want {
			t.Errorf("String(%q, %q) = %q, want %q", c.text, c.home, got, c.want)
		}
	}
}

// TestNoSpanShowsASecret plants a secret among other text and cuts anywhere. The secret alone is written with the
// letters QXZ and the digits 789, so any of those in the output is a leak.
func TestNoSpanShowsASecret(t *testing.T) {
	const telltale = "QXZ789"
	carriers := []string{
		"ghp_%", "sk-ant-%", "eyJ%.%.%", "PASSWORD=%", "API_KEY=/%", `"token": "% %"`, "--password %", "https://sam:%@%@db",
		"Authorization: Bearer %", "%@example.com", "/home/%/shop", begin + "\n%\n%",
	}
	gap := rapid.SampledFrom([]string{" ", "\n", "。", "\x1b[0m ", " **", ` \n`, "? "})
	filler := rapid.StringOfN(rapid.RuneFrom([]rune("abc 12.,:=@/-\"'`*\n语")), 0, 30, -1)
	seeded.Check(t, func(t *rapid.T) {
		body := rapid.StringOfN(rapid.RuneFrom([]rune(telltale)), 24, 40, -1).Draw(t, "body")
		split := rapid.IntRange(1, len(body)-1).Draw(t, "split")
		body = body[:split] + rapid.SampledFrom([]string{"", "\u200b", "\u202e", "**", "\x1b[1m"}).Draw(t, "mark") + body[split:]
		planted := strings.ReplaceAll(rapid.SampledFrom(carriers).Draw(t, "carrier"), "%", body+"8")
		text := filler.Draw(t, "before") + gap.Draw(t, "left") + planted + gap.Draw(t, "right") + filler.Draw(t, "after")
		start := rapid.IntRange(0, len(text)).Draw(t, "start")
		end := rapid.IntRange(start, len(text)).Draw(t, "end")
		m := find(text, "")
		for _, got := range []string{m.Mask(start, end), m.Mask(0, len(text))} {
			if strings.ContainsAny(got, telltale) {
				t.Fatalf("%q shows as %q", text, got)
			}
		}
	})
}

func FuzzFind(f *testing.F) {
	for _, c := range cases {
		in, _ := parseCase(c)
		f.Add(in)
	}
	for _, form := range passwordForms {
		f.Add(strings.ReplaceAll(form, "§", "hunter22"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := find(text, testHome)
		from := 0
		for _, s := range m.spans {
			if s.start < from || s.end <= s.start || s.end > len(text) {
				t.Fatalf("spans of %q are out of order: %v", text, m.spans)
			}
			from = s.end
		}
		once := m.Mask(0, len(text))
		if utf8.ValidString(text) && !utf8.ValidString(once) {
			t.Errorf("%q was cut inside a character: %q", text, once)
		}
		if !strings.Contains(text, "~") && !HasMask(text) && !Continues(text, once) {
			t.Errorf("%q does not continue %q", text, once)
		}
		if twice := String(once, testHome); twice != once {
			t.Errorf("%q became %q and then %q", text, once, twice)
		}
	})
}

func benchmarkFind(b *testing.B, unit string, size int) {
	b.Helper()
	text := strings.Repeat(unit, size/len(unit))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		find(text, testHome)
	}
}

func BenchmarkFind(b *testing.B) {
	const prose = "The checkout page is slow because every item asks the database for its price. " +
		"Should we cache them, or load all of the prices in one query? I would start with the second: it's simpler.\n"
	b.Run("prose", func(b *testing.B) { benchmarkFind(b, prose, 4<<10) })
	b.Run("markdown", func(b *testing.B) { benchmarkFind(b, prose+"- **Cause**: `loadCart()` in `src/cart.js`\n", 4<<10) })
	b.Run("secrets", func(b *testing.B) { benchmarkFind(b, prose+"`/home/sam/.env` has TOKEN="+github+"\n", 4<<10) })
}

// BenchmarkHostile repeats the trigger of each rule for a megabyte. A rule that is not linear does not finish.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{
		"a", "a@", "a@a.", "a@b.co ", "@", "token=", "key=", "key:", "key=a,", "token=a(", `token="`, `token=\"`, "token=“",
		"token=${", "token is ", "=", ":", "-", "--token ", dashes + "BEGIN ", begin, begin + "Comment:", "eyJ-", "eyJa.",
		"sk-", "sk-a-", "a-", "MT-", "1:A", "a://", "a://a:", "://a:@", "Bearer ", "authorization", "curl -u a:", "10.",
		"10.0.0.1 ", "fe80:", "/home/", "/home/a ", `\Users`, "/srv/people/sam", "discord.com/api/webhooks/", "hooks.slack.com/",
		"password ", "password,", "password,\n", "| password |\n", "a,password\nb\n", "(password) values (", " -p", "mysql -p", "echo |", "a:b@",
		"identified by ", ":5432:", "-us", "Q~", ".atlasv1.", "key_", "<password>", "密码", "password\"", "password is '", "login a/", "htpasswd -b ", "```",
		"curl ", "mysql ", "echo a | sudo -S ", "a.fill(", "Cookie: a=", "create secret ", "seed ", "seed cat ", "a.b/v2/", "ab_", "fe80:0:", "/home/a/", "log in ",
		"gmail ", "cat ", "abcd ", " -t ", "admin:", "?key=", "_AUTH=", "a\n", "hunter22\n", "password hunter22 ", "mnemonic cat ", "*a", "\x1b[", "\x1b]", "1m", "\u200b", "\xff",
	} {
		b.Run(unit, func(b *testing.B) { benchmarkFind(b, unit, 1<<20) })
	}
}

func BenchmarkMask(b *testing.B) {
	const question = "Is sam@example.com right? "
	m := find(strings.Repeat(question, 10_000), "")
	for b.Loop() {
		m.Mask(5_000*len(question), 5_001*len(question))
	}
}
