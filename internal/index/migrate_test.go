package index

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/record"
)

func (h home) unpack(name string) {
	unpacker, err := gzip.NewReader(bytes.NewReader(h.read("testdata/" + name)))
	h.check(err)
	data, err := io.ReadAll(unpacker)
	h.check(err)
	agenttest.WriteFile(h, h.path, string(data))
}

// withFormat1 has the index that release 30571de made of three sessions in /srv/shop:
//
//	gone       its transcript was deleted. It has two asks with summaries, and a password that was not masked then
//	live       aboutPort
//	forgotten  aboutQuokka
func withFormat1(t *testing.T) home {
	h := newHome(t)
	h.unpack("format1.db.gz")
	h.write("live", aboutPort)
	h.write("forgotten", aboutQuokka)
	return h
}

const (
	aboutLaunch = "user: Plan the launch.\nsay: The plan is ready. Two things to decide:" +
		`\n\n1. Which region should host the launch?\n2. Should the old prices stay for a month?\n3. Do you want a banner on the home page?\n\nTell me which.`
	aboutBackup = "user: Plan the backup.\nsay: Done." + `\n\n⚑ The backup key is old.\n⚑ The disk is nearly full.`
)

// withFormat2 has the index that release 4a6fae3 made of these sessions, whose transcripts are gone until a test writes them:
//
//	gone       an answer with a summary, and a closing question that was dismissed
//	cut        aboutMail, which its transcript lost, and aboutPort
//	forgotten  aboutQuokka
//	excluded   aboutTax, in /srv/blog, which was forgotten
//	admitted   let in by name, in /srv/blog
//	decisions  aboutLaunch, which was one ask then, and was dismissed
//	unstored   the same of a sale; it was dismissed and never scanned
//	two        aboutBackup
func withFormat2(t *testing.T) home {
	h := newHome(t)
	h.unpack("format2.db.gz")
	h.write("forgotten", aboutQuokka)
	h.put("excluded", claudetest.Transcript("excluded", "/srv/blog", aboutTax))
	return h
}

// expectInvoices checks the session that both formats call gone.
func (h home) expectInvoices() *record.Record {
	h.Helper()
	r := h.stored("gone")
	if len(r.Asks) != 2 || len(r.Said) != 4 {
		h.Fatalf("the gone session is %+v", r)
	}
	ask := &r.Asks[1]
	if answer := r.Said[ask.At].Text; ask.ID == "" || !strings.HasPrefix(answer[ask.Start(answer):], "The invoices") {
		h.Errorf("its first ask is %+v", ask)
	}
	h.use(Query, func(x *Index) error {
		summary, err := x.Summary(r.PairOf(ask), "tiny")
		if summary == nil || summary.Line != "In the ledger bucket." {
			h.Errorf("its summary is %+v", summary)
		}
		return err
	})
	return r
}

func TestFormat1OpensWhole(t *testing.T) {
	h, unmasked := withFormat1(t), strings.Repeat("vK3", 4)
	if !h.holds(unmasked) {
		t.Fatal("the old index should hold the password")
	}
	h.expect("invoices", "gone:1 (gone)")
	h.expect("port", "live:1")
	h.expect("quokka", "")
	h.expectNoTrace(unmasked, strings.ToLower(unmasked))
	h.expectInvoices()
}

func TestFormat2OpensWhole(t *testing.T) {
	for name, before := range map[string]func(home){
		"as it is":           func(home) {},
		"without its header": func(h home) { h.overwrite(0, 100, 0) },
		"with a damaged page": func(h home) {
			h.damage("said_data")
			h.damage("asks_by_session")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withFormat2(t)
			before(h)
			if closing := h.expectInvoices().Asks[0]; !closing.Dismissed || closing.Open {
				t.Errorf("its closing question is %+v", closing.State)
			}
			h.expect("receipts", "cut:1 (gone)")
			h.expect("port", "cut:1 (gone)")
			h.expect("theme", "admitted:1 (gone)")
			h.expect("quokka", "")
			h.put("later", claudetest.Transcript("later", "/srv/blog", aboutTax))
			h.expect("tax", "")

			h.use(Write, func(x *Index) error { return x.AdmitRepo(x.Excluded()[0]) })
			h.expect("tax", "excluded:1 later:1")
			h.expect("quokka", "")
		})
	}
}

func TestALostPartOfFormat2StaysLostBesideItsTranscript(t *testing.T) {
	h := withFormat2(t)
	h.put("cut", bytes.SplitAfterN(claudetest.Transcript("cut", "/srv/shop", aboutMail+aboutPort), []byte("\n"), 3)[2])
	h.expect("receipts", "cut:1 (gone)")
	h.expect("port", "cut:1")
}

func TestADismissalHoldsForWhatItsAskHasBecome(t *testing.T) {
	h := withFormat2(t)
	h.write("decisions", aboutLaunch)
	h.write("unstored", strings.ReplaceAll(aboutLaunch, "launch", "sale"))
	h.write("two", aboutBackup)
	for _, read := range []func(string) *record.Record{h.load, h.stored} {
		for id, dismissed := range map[string]bool{"decisions": true, "unstored": true, "two": false} {
			asks := read(id).Asks
			for _, ask := range asks {
				if len(asks) < 2 || ask.Dismissed != dismissed || ask.Open == dismissed {
					t.Errorf("%s has, among %d asks, %+v", id, len(asks), ask)
				}
			}
		}
	}
}

func TestFormat1IsSalvagedToo(t *testing.T) {
	h := withFormat1(t)
	h.damage("asks_by_session")
	h.damage("summaries")
	h.expect("invoices", "gone:1 (gone)")
	h.expect("quokka", "")
}

func TestAMigrationThatFailsChangesNothing(t *testing.T) {
	h := withFormat2(t)
	blocker := decisionsBeside(h.path) + ".new"
	h.check(os.Mkdir(blocker, 0o700))
	before := h.read(h.path)
	h.expect("receipts", "cut:1 (gone)") // from a copy in memory
	h.expect("quokka", "")
	if !bytes.Equal(before, h.read(h.path)) {
		t.Error("the file was changed")
	}
	h.check(os.Remove(blocker))
	h.expectInvoices()
	h.expect("quokka", "")
}
