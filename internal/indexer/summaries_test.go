package indexer

import (
	"context"
	"testing"

	"archie/internal/digest"
	"archie/internal/store"
)

func TestSummaryOutlastsARereadingAndIsMaskedAgain(t *testing.T) {
	h, key := newHome(t), store.SummaryKey{Pair: digest.Pair{Question: "Who?", Answer: "Sam."}, Model: "tiny"}
	h.write("a", aboutPort)
	h.use(Options{}, func(ctx context.Context, x *Index) error {
		return x.KeepSummary(ctx, h.finder.All()[0], key, store.Summary{Line: "Ask sam@example.com.", Input: 70, Output: 5})
	})
	h.sql(`UPDATE sessions SET rules = 'older'`)
	h.use(Options{Refresh: true}, func(ctx context.Context, x *Index) error {
		got, err := x.Summary(ctx, key)
		if got == nil || *got != (store.Summary{Line: "Ask [redacted:email].", Input: 70, Output: 5}) {
			t.Errorf("got %+v", got)
		}
		return err
	})
}
