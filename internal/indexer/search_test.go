package indexer

import (
	"strings"
	"testing"
)

const varied = aboutPort + aboutTax + `user: What does main.go do?
say: It parses the flags and calls the server, with nothing else in it.
user: Is there a dry-run flag?
say: Yes, and with it nothing is written to the database.
user: Why is the café menu cached?
say: Rendering it takes a second, so fetchMenuItems keeps it in Redis.
user: 資料庫的設定在哪裡？
say: 設定放在根目錄的檔案裡面，啟動的時候會讀取一次。
user: ログはどこに保存されますか？
say: ログは標準出力に書かれ、ファイルには保存されません。
user: 모델은 어디에서 바꾸나요?
say: 모델은 환경 변수로 바꿀 수 있고, 재시작이 필요합니다.
user: Why is that?
say: Because the process reads its environment only once.`

func TestWordingIsLoose(t *testing.T) {
	h := newHome(t)
	h.write("a", varied)
	for words, want := range map[string]string{
		"what port is the shop using": "a:1",
		"listening ports":             "a:1",
		"TAX RATES":                   "a:3",
		"main.go":                     "a:5",
		"dry-run":                     "a:7",
		"--dry_run":                   "a:7",
		"dryrun":                      "a:7",
		"cafe":                        "a:9",
		"cafe\u0301 caching":          "a:9",
		"ｒｅｄｉｓ":                       "a:9",
		"fetch_menu_items":            "a:9",
		"datab":                       "a:7",
		"設定":                          "a:11",
		"啟動":                          "a:11",
		"資料庫要去哪邊設定":                   "a:11",
		"ログ":                          "a:13",
		"保存":                          "a:13",
		"모델":                          "a:15",
		"변수":                          "a:15",
		"why is that?":                "a:17 a:9",

		"how long do I bake sourdough":            "",
		"the tax office in Paris opens on Sunday": "",
		"明天的天氣怎麼樣":                                "",
		"?!":                                      "",
		"":                                        "",
	} {
		h.expect(words, want)
	}
}

func TestQuestionOutranksAnswer(t *testing.T) {
	h := newHome(t)
	h.write("a", "user: Where do carts live?\nsay: Carts live in Redis for thirty days.")
	h.write("b", "user: Do we need Redis?\nsay: Yes, nothing else is shared between the workers.")
	h.expect("redis", "b:1 a:1")
}

func TestForksShowOnceFromTheCopyWithTheAnswer(t *testing.T) {
	const asked = "user: What is the tax rate?\n"
	h := newHome(t)
	h.write("a", aboutPort+asked)
	h.fork("b", "a", aboutPort+aboutTax)
	h.fork("c", "a", aboutPort+asked+"stop:")
	h.expect("tax rate", "b:3")
	if got, _ := h.search("port"); len(strings.Fields(got)) != 1 {
		t.Errorf("the shared question shows as %q", got)
	}
}

func TestSameWordsInAnotherSessionAreNoCopy(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutTax)
	h.write("b", aboutTax)
	h.expect("tax rate", "a:1 b:1")
}

func TestRewoundAnswerRanksLower(t *testing.T) {
	sibling := func(text string) string {
		return `{"type":"user","parentUuid":"p","timestamp":"2026-04-01T09:00:00Z","message":{"role":"user","content":"` + text + `"}}` + "\n"
	}
	h := newHome(t)
	h.write("a", sibling("What is the tax rate?")+"say: The tax rate is 20%, set in the cart module.\n"+sibling("Start over."))
	h.write("b", aboutTax)
	h.expect("tax rate", "b:1 a:1")
}

func FuzzAnyStringIsAQuery(f *testing.F) {
	for _, words := range []string{
		`"`, `'; DROP TABLE asks; --`, "port AND NOT", "NEAR(a b)", "terms:port", "^*", "(", "a\x00b", "\xff\xfe", "\u0301", "🙂", "½ ㍿",
		strings.Repeat("x", 100_000), strings.Repeat("設定方法 port ", 10_000),
	} {
		f.Add(words)
	}
	shared := newHome(f)
	shared.write("a", varied)
	f.Fuzz(func(t *testing.T, words string) {
		h := home{t, shared.finder, shared.path}
		if _, warnings := h.search(words); warnings != "" {
			t.Error(warnings)
		}
	})
}
