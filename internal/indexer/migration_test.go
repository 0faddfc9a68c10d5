package indexer

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/digest"
	"archie/internal/store"
)

// withFormat1 gives a home the index that release 30571de made of three sessions in /srv/shop:
//
//	gone       its transcript was deleted. It has two asks with summaries, and a password that was not masked then
//	live       aboutPort
//	forgotten  about a quokka
func withFormat1(t *testing.T) home {
	h := newHome(t)
	packed, err := os.ReadFile("testdata/format1.db.gz")
	agenttest.Check(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	agenttest.Check(t, err)
	data, err := io.ReadAll(unpacker)
	agenttest.Check(t, err)
	agenttest.WriteFile(t, h.path, string(data))
	h.write("live", aboutPort)
	h.write("forgotten", "user: Who feeds the quokka?\nsay: Zbigniew feeds the quokka on Fridays.")
	return h
}

func TestFormat1OpensWhole(t *testing.T) {
	h, password := withFormat1(t), strings.Repeat("vK3", 4)
	if !h.holds(password) {
		t.Fatal("the old index should hold the password")
	}
	h.expect("invoices", "gone:1 (gone)")
	h.expect("port", "live:1")
	h.expect("quokka", "")
	if h.holds(password) || h.holds(strings.ToLower(password)) {
		t.Error("the password is still in the file")
	}
	h.use(Options{}, func(ctx context.Context, x *Index) error {
		parts, _ := x.Find("gone")
		record, err := x.Record(ctx, parts[0])
		agenttest.Check(t, err)
		ask := record.Ask(1)
		answer := record.Messages(ask.Pointer.Seq)[0].Text
		if len(record.Asks) != 2 || len(record.Said) != 4 || ask.ID == "" || !strings.HasPrefix(answer[ask.Start(answer):], "The invoices") {
			t.Errorf("the gone session is %+v", record)
		}
		summary, err := x.Summary(ctx, store.SummaryKey{Pair: digest.PairOf(record, &ask), Model: "tiny"})
		if summary == nil || summary.Line != "In the ledger bucket." {
			t.Errorf("its summary is %+v", summary)
		}
		return err
	})
}

func TestFormat1IsSalvagedToo(t *testing.T) {
	h := withFormat1(t)
	h.damage("asks_by_session")
	h.damage("summaries")
	h.expect("invoices", "gone:1 (gone)")
	h.expect("quokka", "")
}
