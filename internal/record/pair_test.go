package record

import (
	"strings"
	"testing"

	"archie/internal/prose"
)

func TestLongAnswerIsCutFromItsExcerptOn(t *testing.T) {
	for _, filler := range []string{"Some words. ", "設定方法。", "Привет, мир. "} {
		long := strings.Repeat(filler, 1000)
		ask := Ask{Question: prose.Head(long, 2000), Excerpt: "It is port 3000.", Offset: len(long)}
		p := (&Record{Said: []Message{{Text: long + "It is\nport 3000.\n\n" + long}}}).PairOf(&ask)
		if size := Tokens(p.Question + p.Answer); size < 490 || size > 505 || !strings.HasPrefix(p.Answer, "It is\nport 3000.") {
			t.Errorf("%s: %d tokens, and the answer starts %q", filler, size, prose.Head(p.Answer, 20))
		}
	}
}
