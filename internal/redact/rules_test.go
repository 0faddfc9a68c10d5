package redact

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	testHome = "/srv/people/sam"

	digits = "0123456789"
	hex    = digits + "abcdef"
	upper  = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alnum  = upper + "abcdefghijklmnopqrstuvwxyz"
)

// noise stands in for the body of a key, so that the source holds nothing a secret scanner would report.
func noise(alphabet string, n int) string {
	r := rand.New(rand.NewPCG(1, uint64(n)))
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

func pemLine(edge, label string) string { return dashes + edge + " " + label + dashes }

var (
	github  = "ghp_" + noise(alnum, 36)
	webJWT  = "eyJ" + noise(alnum, 20) + ".eyJ" + noise(alnum, 40) + "." + noise(alnum, 43)
	begin   = pemLine("BEGIN", "RSA PRIVATE KEY")
	finish  = pemLine("END", "RSA PRIVATE KEY")
	keyLine = noise(alnum+"+/", 64)
	random  = noise(alnum, 32)
	uuid    = "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c"
)

var vendorKeys = []string{
	"sk-ant-api03-" + noise(alnum+"-_", 93) + "AA",
	"sk-proj-" + noise(alnum+"-_", 120),
	"sk-or-v1-" + noise(hex, 64),
	"sk-" + noise(alnum, 48),
	"xai-" + noise(alnum, 80),
	"gsk_" + noise(alnum, 52),
	"hf_" + noise(alnum[10:], 34),
	github,
	"github_pat_" + noise(alnum, 22) + "_" + noise(alnum, 59),
	"glpat-" + noise(alnum, 20),
	"glpat-" + noise(alnum, 27) + ".01." + noise(hex, 9),
	"AKIA" + noise(upper, 16),
	"AIza" + noise(alnum+"-_", 35),
	"xoxb-" + noise(digits, 12) + "-" + noise(digits, 13) + "-" + noise(alnum, 24),
	"sk_live_" + noise(alnum, 24),
	"npm_" + noise(alnum, 36),
	"pypi-" + noise(alnum+"-_", 150),
	"SG." + noise(alnum, 22) + "." + noise(alnum, 43),
	"SK" + noise(hex, 32),
	"dop_v1_" + noise(hex, 64),
	"sbp_" + noise(hex, 40),
	"fm2_" + noise(alnum+"+/", 120) + "==",
	"HRKU-AA" + noise(alnum+"-_", 58),
	"sha256~" + noise(alnum+"-_", 43),
	"A3-" + noise(upper, 6) + "-" + noise(upper, 11) + strings.Repeat("-"+noise(upper, 5), 3),
	noise(alnum, 14) + ".atlasv1." + noise(alnum, 67),
	noise(alnum, 3) + "8Q~" + noise(alnum+"-_", 34),
	noise(hex, 32) + "-us14",
	"pat" + noise(alnum, 14) + "." + noise(hex, 64),
	"pat." + noise(alnum, 22) + "." + noise(alnum, 24) + "." + noise(alnum, 20),
	noise(digits, 10) + ":AA" + noise(alnum, 33),
	"MT" + noise(alnum, 24) + "." + noise(alnum, 6) + "." + noise(alnum, 38),
}

// In these cases «kind:text» is text that must turn into the marker of that kind. Everything else must stay.
var cases = []string{
	// Where a key starts and ends
	"Is it «key:" + github + "»?",
	"密钥是«key:" + github + "»对吗",
	`one\n«key:` + github + `»\ntwo`,
	"one \x1b[1;32m«key:" + github + "»\x1b[0m",
	`\u001b[32m«key:` + github + "»",
	"q%3D«key:" + github + "»",
	"_«key:" + github + "»_",
	"GITHUB_TOKEN=«key:" + github + "»",
	"«key:" + github[:2] + "\u200b" + github[2:] + "»",
	"«key:" + github[:30] + "\u202e" + github[30:] + "»",
	"«key:" + github[:9] + "\x1b[31m" + github[9:] + "»",
	"«key:" + github[:9] + "\x1b]0;title\a" + github[9:] + "»",
	"«key:" + github[:9] + "**" + github[9:] + "»**",
	"«key:" + github[:9] + "~~" + github[9:20] + "\x00" + github[20:] + "»",
	"«key:AKIA" + noise(upper, 16) + "»,«secret:" + noise(alnum+"/+", 40) + "» at " + noise(hex, 40),
	"https://api.telegram.org/bot«key:" + noise(digits, 9) + ":AA" + noise(alnum, 33) + "»/getMe",
	"https://hooks.slack.com/services/T" + noise(upper, 8) + "/B" + noise(upper, 9) + "/«key:" + noise(alnum, 24) + "»",
	"https://discord.com/api/webhooks/" + noise(digits, 18) + "/«key:" + noise(alnum, 68) + "»",
	"https://hooks.slack.com/services/... and /api/webhooks/stripe/payment-succeeded",
	"sk-learn-is-a-library-for-python, task-" + random + ", npm_config_registry, hf_hub_download, 12:AA:34:56:78:9A",
	"MyVeryLongNamespaceForTests.Models.CustomerOrderHistoryRepository",

	// JWTs and private keys
	"Bearer «jwt:" + webJWT + "».",
	"«jwt:" + webJWT[:50] + "»... but not eyJhbGci...",
	"«private-key:" + begin + "\n" + keyLine + "\nAb==\n" + finish + "» Why?",
	`"«private-key:` + begin + `\n` + keyLine + `\n` + finish + `»\n"`,
	"«private-key:" + begin + "\n" + keyLine + "\n" + keyLine + "\nAbc»\nWhy does it fail?",
	"«private-key:" + begin + `\n` + keyLine + `\n` + keyLine + "» is cut off",
	"«private-key:" + begin + "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n" + keyLine + "»",
	`"«private-key:` + begin + "\\n\" +\n  \"" + keyLine + `»"`,
	"Does it start with " + begin + " or not?",
	pemLine("BEGIN", "CERTIFICATE") + "\n" + keyLine,

	// URLs and headers
	"postgres://app:«password:hunter2»@db.example.com/shop",
	"postgres://app:«password:p@ss/w#r?d»@db.example.com/shop",
	"redis://:«password:hunter2»@«ip:10.0.0.5»:6379",
	"smtp://sam@example.com:«password:hunter2»@mail.example.com",
	"https://app:«password:hunter2»@example.com/?to=«email:sam@example.com»",
	"https://«secret:" + random + "»@example.com/repo.git",
	"postgres://app:${DB_PASSWORD}@db.example.com http://localhost:5173/@vite/client ssh://deploy@example.com",
	"curl -u sam:«password:hunter2» example.com",
	"curl -u «email:sam@example.com»",
	"docker run -u 1000:1000 shop",
	"Authorization: Basic «secret:c2FtOnB3»",
	`{"authorization": "token «secret:abc123»"}`,
	"Send Bearer «secret:" + random + "».",
	"Bearer authentication; Authorization: Bearer $TOKEN; Authorization: Bearer <token>; Authorization: Bearer header",

	// Assignments
	"export DB_PASSWORD=«password:swordfish» && make",
	"PGPASSWORD=«password:postgres» psql",
	"AWS_SECRET_ACCESS_KEY=«secret:/" + noise(alnum, 39) + "»",
	"AWS Secret Access Key: «secret:" + noise(alnum+"/", 40) + "»",
	"PASSWORD=«password:$2b$10$" + noise(alnum+"./", 53) + "»",
	"Why is password=«password:$ecret1»?",
	"password=«password:it's&a;b(1!» and more",
	"password=«password:pässwörd»です",
	"Is password=«password:swordfish», or password=«password:*abc12», or password: «password:open.sesame»?",
	"token: «secret:abcdefghijklmnopqrst» expired",
	"password =\n  \"«password:two words»\"",
	"password：«password:hunter2»",
	"API_KEY_PROD=«secret:" + uuid + "»",
	"STRIPE_KEY=«secret:" + random + "»",
	"${DB_PASS:-«password:swordfish»}",
	"db:\n  password: «password:swordfish»\n  port: 5432",
	"client_secret: |\n  «secret:" + random + "»\n",
	"password: «password:123456»",
	`{"apiKey": "«secret:two \" words»", "user": "sam"}`,
	`{\"password\":\"«password:two words»\"}`,
	`one\npassword=«password:hunter2»\ntwo`,
	`password = '«password:never»`,
	`password: str = "«password:two words»"`,
	`token := "«secret:abc»"`,
	`'secret' => '«secret:abc»'`,
	`os.environ["API_TOKEN"] = "«secret:abc»"`,
	"/cb?access_token=«secret:abc»&key=«secret:" + random + "»&page=2",
	"AccountName=shop;AccountKey=«secret:" + noise(alnum+"+/", 86) + "==»;EndpointSuffix=core.windows.net",
	"Server=db;Pwd=«secret:hunter2»;Database=shop",
	"login --password «password:swordfish» --token=«secret:abc» --api-key '«secret:a b»'",
	"**API_KEY**: `«secret:x1y2»`",
	"**API_KEY**: `«secret:x»`",
	"**Password:** «password:hunter2»",
	"pass\u200dword=\x1b[1m«password:hunter2»",
	"PW=\x1b«secret:2»",
	"My password is «password:hunter2». Is that bad?",
	"The password is «password:swordfish». The password for the staging box is «password:sunshine», I think",
	"The password is incorrect. The password is longer than that. The password field is inline. The password is plaintext",
	"the token: it expires", "max_tokens: 4096", "password: string", "key: value", "Which password?",
	"All checks pass: `lint`", "password: form.password,", "token: expired", "Password: see the wiki", "the password is wrong", "token: 4096", "--- PASS: TestCart2 (0.01s)",
	"token = getToken(user)", "apiKey: process.env.API_KEY,", "login(password=password)", "token: Option<String>",
	"const token = await next()", "if token == other2", "token::Kind2", "secret = args[1]", `input("Password: ") + "x"`,
	"TOKEN=$GITHUB_TOKEN", "password=$password", "token: ${{ secrets.TOKEN }}", "API_KEY=<your key>", "API_KEY=your-key",
	"PASSWORD=****", "API_KEY=\nPORT=80", "Set `API_KEY=` in `.env`", "USE_TOKEN=true", "id-token: write",
	"PASSWORD_FILE=/run/secrets/db", "PRIVATE_KEY=~/.ssh/id_ed25519", "secret: config/secret.json", "PWD=/tmp/shop",
	"the --password flag", "--token --verbose", "--password-stdin shop2", "key: " + uuid, "key=" + noise(hex, 40),

	// Addresses
	"Mail «email:sam.lee+shop@example.co.uk».",
	"<«email:josé@163.com»>, '«email:o'neil@example.com»'",
	`To:\n«email:sam@example.com»`,
	"发给«email:sam@example.com»吧",
	"«email:sam@**example.com»**",
	"git@github.com:owner/repo", "pkg@1.2.3", "pkg@1.0.0-rc.one", "icon@2x.png", "@scope/pkg@latest", `\n@pytest.fixture`,
	"«ip:192.168.1.20»:8080, «ip:172.16.0.1»-«ip:172.31.0.9», root@«ip:10.0.0.1».",
	"«ip:169.254.1.1» «ip:100.64.0.1» «ip:10.0.0.0»/8",
	"«ip:fd12:3456::1», [«ip:fe80::1»]:22, «ip:FE80::1»%eth0",
	"127.0.0.1 8.8.8.8 172.32.0.1 100.128.0.1 110.0.0.1 10.0.0.256 ::1 2001:db8::1 fd12:34 face::b00c",
	"v10.2.0.1, version 10.2.0.1, pkg==10.2.0.1, 1.10.2.0.1, 10.2.0.1.5, 10.15.7",

	// Home folders
	"«home:/srv/people/sam»/shop and «home:/srv/people/sam».",
	"/srv/people/samantha /srv/people/sam.old /backup/srv/people/sam",
	"PATH=«home:/home/kim»/bin:«home:/Users/kim.lee»/bin -I«home:/home/kim»",
	`«home:C:\Users\Kim Lee»\shop "«home:C:\\Users\\kim»\\shop" «home:c:/Users/kim»/shop «home:/mnt/c/Users/kim»`,
	"在«home:/home/kim»里 «home:/Users/张三»/shop",
	"file://«home:/home/kim»/a.html",
	"«home:/home/kim»/.claude/projects/-home-kim-shop/" + uuid + ".jsonl",
	"https://x.com/home/page src/home/index.js ./home/page @/home/page /home/ /Users/Shared/a",
}

// parseCase returns the input that a case stands for, and the output it expects.
func parseCase(c string) (in, want string) {
	for {
		before, rest, found := strings.Cut(c, "«")
		in, want = in+before, want+before
		if !found {
			return in, want
		}
		name, rest, _ := strings.Cut(rest, ":")
		hidden, rest, _ := strings.Cut(rest, "»")
		marker := "[redacted:" + name + "]"
		if name == "home" {
			marker = "~"
		}
		in, want, c = in+hidden, want+marker, rest
	}
}

func checkCase(t *testing.T, c string) {
	t.Helper()
	in, want := parseCase(c)
	if got := String(in, testHome); got != want {
		t.Errorf("String(%q)\n got %q\nwant %q", in, got, want)
	}
	if again := String(want, testHome); again != want {
		t.Errorf("redacted again, %q became %q", want, again)
	}
}

func TestRules(t *testing.T) {
	for _, c := range cases {
		checkCase(t, c)
	}
}

func TestVendorKeys(t *testing.T) {
	for _, k := range vendorKeys {
		checkCase(t, "Use «key:"+k+"».")
	}
}

func TestShortestKeyOfEveryFormat(t *testing.T) {
	for _, form := range formats {
		for prefix := range strings.FieldsSeq(form.prefixes) {
			checkCase(t, "«key:"+prefix+noise(digits+"ABCDEF", form.minBody)+"»")
		}
	}
}
