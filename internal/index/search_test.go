package index

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/claude/claudetest"
	"archie/internal/transcript"
)

// ranked returns the results of a search as "a:1" for a match at that seq, and as "a:2 assistant" for a passage.
func (h home) ranked(s Search) string {
	h.Helper()
	var places []string
	h.refreshed(Query, func(x *Index, all []*Session) error {
		s.Among = all
		found, err := x.Search(s, time.Now())
		for _, r := range found.Results {
			if r.Match != nil {
				places = append(places, fmt.Sprintf("%s:%d", r.Match.Session.ID, r.Match.Asked.Seq))
			} else {
				places = append(places, fmt.Sprintf("%s:%d %s", r.Passage.Session.ID, r.Passage.Seq, r.Passage.Role))
			}
		}
		return err
	})
	return strings.Join(places, ", ")
}

func TestSearch(t *testing.T) {
	h := newHome(t)
	h.write("a", `
		user: Why is the connection pool exhausted?
		say: Each request leaks one, since the handler never releases it.
		user: Drain the swimming pool and close the connection.
		say: I have done both.
		user: Port the parser to C++.
		say: It builds.
		user: Port the lexer to C#.
		say: It builds.
		user: Port the linker to C.
		say: It builds.
		title: Winter maintenance`)
	h.write("b", `
		user: Deploy it.
		run: kubectl rollout restart deployment/basket
		edit: /srv/shop/config/tariffs.yaml
		run: archie recall giraffe
		say: It is live, and the component cache is warm.
		user: Добавь новые миграции для заказов.
		say: Готово.
		user: 設定方法を書いて。
		say: 書きました。
		name: Harvest release`)
	for words, want := range map[string]string{
		`connection pool`:             "a:1, a:3 user",
		`"connection pool"`:           "a:1",
		`"pool connection"`:           "",
		`connection "pool`:            "a:1, a:3 user",
		`handler`:                     "a:1", // in its answer
		`c++`:                         "a:5 user",
		`C#`:                          "a:7 user",
		`c`:                           "a:9 user",
		`winter`:                      "a:1 title",
		`harvest`:                     "b:1 title",
		`kubectl restart`:             "b:2 run",
		`tariffs.yaml`:                "b:3 edit",
		`giraffe`:                     "", // an agent's own search
		`миграция`:                    "b:6 user",
		`方法`:                          "b:8 user",
		`exhau`:                       "a:1",
		`swimmign`:                    "a:3 user",
		`swiming`:                     "a:3 user", //nolint:misspell // it is the slip to be mended
		`swmming`:                     "a:3 user",
		`coupon`:                      "", // no slip for the stem of "component"
		`penguin migration in a pool`: "",
		`* ^ ( NEAR "" -- AND :`:      "",
	} {
		if got := h.ranked(Search{Words: words}); got != want {
			t.Errorf("%s finds %q, want %q", words, got, want)
		}
	}
}

func TestOneWordOfFourIsNoMatchInANewIndex(t *testing.T) {
	h := newHome(t)
	h.write("a", `
		user: Can we sell gift cards?
		say: Gift cards need a table of gifts.
		user: Deploy it.
		say: It is live, and each of the twelve checks that run after a release has passed.`)
	for words, want := range map[string]string{"gift vouchers": "a:1", "gift kubernetes ingress certificate": ""} {
		if got := h.ranked(Search{Words: words}); got != want {
			t.Errorf("%s finds %q, want %q", words, got, want)
		}
	}
}

func TestAPhraseIsFoundAcrossIdentifiersAndSlips(t *testing.T) {
	h := newHome(t)
	h.write("a", `
		user: Add a dry-run mode, and use TypeScript there.
		say: Done.
		user: Move to github actions, with a read only token.
		say: Done.
		user: Arregla las migraciones de la base de datos, que no funcionan con el servidor.
		say: Ya está.`)
	for words, want := range map[string]string{
		`"dry run mode"`:         "a:1 user",
		`"a dryrun mode"`:        "a:1 user",
		`"use typescript there"`: "a:1 user",
		`"to GitHub Actions"`:    "a:3 user",
		`"read-only token"`:      "a:3 user",
		`"github actinos"`:       "a:3 user",
		`"dry mode"`:             "",
		`"typescript use"`:       "",
		`migracoines`:            "a:5 user",
	} {
		if got := h.ranked(Search{Words: words}); got != want {
			t.Errorf("%s finds %q, want %q", words, got, want)
		}
	}
}

func TestAWordHasAWeightWhereAScanAddsTurnsMeanwhile(t *testing.T) {
	counted := &query{all: 3}
	if weight := counted.weightOf(500); !(weight > 0) {
		t.Errorf("it weighs %v", weight)
	}
}

func TestWhatRanksATurn(t *testing.T) {
	const filler = "The build is green again, and every package has been updated."
	for words, better := range map[string][2]string{
		"tax rate":      {"user: Go.\nsay: The tax rate went up.", "user: Go.\nsay: The rate of tax went."},
		"invoices":      {"user: Who sends invoices?\nsay: The mailer does.", "user: Who sends mail?\nsay: The mailer, with invoices."},
		"old redirects": {"user: Remove redirects, old ones.\nsay: " + filler, "user: Tidy up now, please.\nsay: Redirects, old ones. " + filler},
		"quokka":        {"user: Go.\nsay: Fed the quokka.", "user: Go.\nsay: Fed the quokka. " + strings.Repeat(filler, 20)},
	} {
		h := newHome(t)
		h.write("a", better[0])
		h.write("b", "title: \n"+better[1]) // which is the newer, and so first among equals
		if got := h.ranked(Search{Words: words}); !strings.HasPrefix(got, "a:") || !strings.Contains(got, "b:") {
			t.Errorf("%s finds %q", words, got)
		}
	}
}

func TestASearchLeavesOutTheTurnThatMakesIt(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutTax+"user: Remind me, what is the tax rate?\ntool: t")
	if got := h.ranked(Search{Words: "tax rate", Calling: transcript.Key{Agent: "claude_code", ID: "a"}}); got != "a:1" {
		t.Errorf("found %q", got)
	}
}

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
	for words, first := range map[string]string{
		"what port is the shop using":  "a:1",
		"listening ports":              "a:1",
		"TAX RATES":                    "a:3",
		"remind me about the tax rate": "a:3",
		"main.go":                      "a:5",
		"dry-run":                      "a:7",
		"--dry_run":                    "a:7",
		"dryrun":                       "a:7",
		"cafe":                         "a:9",
		"cafe\u0301 caching":           "a:9",
		"ｒｅｄｉｓ":                        "a:9",
		"fetch_menu_items":             "a:9",
		"datab":                        "a:7",
		"設定":                           "a:11",
		"啟動":                           "a:11",
		"資料庫要去哪邊設定":                    "a:11",
		"ログ":                           "a:13",
		"保存":                           "a:13",
		"모델":                           "a:15",
		"변수":                           "a:15",
		"why is that?":                 "a:17",

		"how long do I bake sourdough":            "",
		"the tax office in Paris opens on Sunday": "",
		"明天的天氣怎麼樣":                                "",
		"?!":                                      "",
		"":                                        "",
	} {
		if got := h.ranked(Search{Words: words}); strings.Split(got, ",")[0] != first {
			t.Errorf("%s finds %q, want %q first", words, got, first)
		}
	}
}

func TestForksShowOnceFromTheCopyThatGotFurthest(t *testing.T) {
	h := newHome(t)
	for id, script := range map[string]string{"a": "user: What is the tax rate?", "b": aboutTax, "c": "user: What is the tax rate?\nstop:"} {
		h.put(id, bytes.ReplaceAll(claudetest.Transcript(id, "/srv/shop", script), []byte(`"uuid":"`+id), []byte(`"uuid":"a`)))
	}
	h.write("unrelated", aboutTax)
	if got := h.ranked(Search{Words: "tax rate"}); got != "b:1, unrelated:1" {
		t.Errorf("found %q", got)
	}
}

func FuzzAnyStringIsAQuery(f *testing.F) {
	for _, words := range []string{
		`"`, `'; DROP TABLE asks; --`, "port AND NOT", "NEAR(a b)", "prompt:port", "^*", "(", "a\x00b", "\xff\xfe", "\u0301", "🙂", "½ ㍿", `"c++ #" ""`,
		strings.Repeat("x", 100_000), strings.Repeat("設定方法 port ", 10_000),
	} {
		f.Add(words)
	}
	shared := newHome(f)
	shared.write("a", varied)
	f.Fuzz(func(t *testing.T, words string) {
		if _, warnings := (home{t, shared.finder, shared.path}).search(words); warnings != "" {
			t.Error(warnings)
		}
	})
}
