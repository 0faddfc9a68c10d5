package index

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/record"
	"archie/internal/seeded"
)

func TestOnlyWhatChangedIsRead(t *testing.T) {
	h := newHome(t)
	h.write("b", "user: Hello.")
	for _, step := range []struct {
		name   string
		change func()
		read   int
	}{
		{"at first", func() { h.write("a", aboutPort) }, 2},
		{"one grew", func() { h.write("a", aboutPort+aboutTax) }, 1},
		{"one changed and kept its size", func() { h.write("a", aboutPort+strings.ReplaceAll(aboutTax, "20", "25")) }, 1},
		{"one has a copy", func() { h.write("other/a", aboutPort) }, 1},
		{"the copy grew", func() { h.write("other/a", aboutPort+"user: Thanks.") }, 1},
		{"the copy went", func() { h.remove("other/a") }, 1},
		{"another release wrote the index", h.outdate, 2},
		{"one was emptied", func() { h.put("a", nil) }, 1},
		{"one was overwritten", func() { h.put("b", []byte(`{"name":"something else"}`+"\n")) }, 1},
		{"one went", func() { h.remove("a") }, 0},
	} {
		step.change()
		if first, second := h.scan().Read, h.scan().Read; first != step.read || second != 0 {
			t.Errorf("%s: read %d and then %d, want %d and then none", step.name, first, second, step.read)
		}
	}
}

func TestEveryAgentIsIndexedAndOutlastsItsTranscript(t *testing.T) {
	for _, format := range agenttest.Formats {
		t.Run(format.Name, func(t *testing.T) {
			h, id := newHome(t), format.ID(1)
			for _, script := range []string{aboutPort, aboutPort + aboutTax} {
				h.writeAs(format, script)
				h.scan()
			}
			if r := h.stored(id); len(r.Asks) != 2 || len(r.Said) != 4 || r.Lost || h.scan().Read != 0 {
				t.Errorf("it is read again, or stored as %+v", r)
			}
			h.check(os.RemoveAll(h.found(id).Path))
			if r := h.stored(id); len(r.Asks) != 2 || !r.Gone {
				t.Errorf("without its transcript it is %+v", r)
			}
		})
	}
}

// rows returns all that is stored of what was said, with each term in the search table.
func (h home) rows() string {
	db, all := h.database(), &strings.Builder{}
	_, err := db.ExecContext(h.Context(), `CREATE VIRTUAL TABLE temp.terms USING fts5vocab (main, search, instance)`)
	h.check(err)
	for table, names := range map[string]string{
		"sessions": "ended, ending, last_seq, doing, spoken, title, opening, gone, partly_gone, lost",
		"messages": "key, " + messageColumns(&record.Message{}).names(),
		"asks":     "key, origin, " + askColumns(&record.Ask{}).names(),
		"turns":    "key, " + (&turnRow{}).columns().names(),
		"terms":    "term, doc, col, offset",
	} {
		row := ""
		h.check(columns{{"concat_ws('|', " + names + ")", &row}}.each(db, func() { fmt.Fprintln(all, table, row) }, table))
	}
	h.check(db.Close())
	return strings.Join(slices.Sorted(strings.Lines(all.String())), "")
}

func TestScanningAsItGrowsEqualsScanningItWhole(t *testing.T) {
	lines := strings.Split(aboutPort+aboutTax+"user: Go on.\nsay: Shall I deploy the shop now?\npre: Let me look.\ntool: t1\nresult: ok\nstop:\n"+
		"steer: And the host?\ntitle: Ports\nsay: ⚑ The key is old.\nuser: Does "+password+" work?\nuser: DB_PASSWORD="+password, "\n")
	seeded.CheckFew(t, func(r *rapid.T) {
		h, script := newHome(t), "user: Hello.\n"
		for _, piece := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 4), 2, 4).Draw(r, "pieces") {
			script += strings.Join(piece, "\n") + "\n"
			h.write("a", script)
			h.scan()
		}
		inPieces := h.rows()
		h.check(os.Remove(h.path))
		h.scan()
		if whole := h.rows(); inPieces != whole {
			r.Fatalf("in pieces:\n%s\nwhole:\n%s", inPieces, whole)
		}
	})
}

func TestAGrownTranscriptWritesOnlyItsNewRows(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	for _, table := range []string{"messages", "asks", "turns"} {
		h.sql(fmt.Sprintf(`CREATE TRIGGER keep_%s BEFORE INSERT ON %[1]s WHEN new.key & 255 < 2 BEGIN SELECT raise(FAIL, 'rewritten'); END`, table))
	}
	h.write("a", aboutPort+aboutTax+aboutMail)
	h.scan()
	h.expect("receipts", "a:5")
}

func TestAWriteIsNotMadeOverOneThatItHasNotSeen(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.use(Write, func(x *Index) error {
		h.write("a", aboutPort+aboutTax)
		slower := x.prepare(job{found: h.found("a")})
		h.write("a", aboutPort+aboutMail)
		h.scan()
		h.remove("a")
		return x.flush([]outcome{slower})
	})
	h.expect("receipts", "a:3 (gone)")
}

func TestASubagentsTextIsNotStored(t *testing.T) {
	h := newHome(t)
	h.write("a", `{"type":"user","isSidechain":true,"sessionId":"a","message":{"role":"user","content":"Who feeds the quokka?"}}`)
	h.expect("quokka", "")
	h.expectNoTrace("uokka")
}

func TestEndedContextUsesWhatIsStored(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.write("b", aboutTax)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	warnings := h.use(Query, func(x *Index) error {
		changes, err := x.Refresh(ctx)
		all, unlisted := x.Sessions()
		if len(all) != 1 || changes.Left != 1 {
			t.Errorf("%d sessions after %+v", len(all), changes)
		}
		return errors.Join(err, unlisted)
	})
	if !strings.Contains(warnings, "1 of 1 sessions unread") {
		t.Errorf("the warnings are %q", warnings)
	}
	h.expect("tax", "b:1")
}

func TestUnreadableTranscriptStopsNothing(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.put("b", []byte(`{"name":"not a transcript"}`+"\n"))
	if got, warnings := h.search("port"); got != "a:1" || !strings.Contains(warnings, "b.jsonl") {
		t.Errorf("found %q, with warnings %q", got, warnings)
	}
	if _, warnings := h.search("port"); warnings != "" {
		t.Errorf("the second query warns again: %s", warnings)
	}
}

func TestSummaryOutlastsARereadingAndIsMaskedAgain(t *testing.T) {
	h, pair := newHome(t), record.Pair{Question: "Who?", Answer: "Sam."}
	summary := record.Summary{Pair: pair.Key(), Model: "tiny", Line: "Ask sam@example.com.", Input: 70, Output: 5}
	h.write("a", aboutPort)
	h.use(Query, func(x *Index) error { return x.KeepSummary(t.Context(), h.found("a"), summary) })
	h.outdate()
	summary.Line = "Ask [redacted:email]."
	h.refreshed(Query, func(x *Index, _ []*Session) error {
		got, err := x.Summary(pair, "tiny")
		if got == nil || *got != summary {
			t.Errorf("got %+v", got)
		}
		return err
	})
	h.expectNoTrace("sam@")
}

func TestALargeScanStoresEverySessionInOneSegment(t *testing.T) {
	const sessions = readAhead + 8
	h := newHome(t)
	for _, said := range []string{"", "\nuser: Thanks."} {
		for i := range sessions {
			h.write(fmt.Sprint("s", i), fmt.Sprintf("user: Who is worker%d?\nsay: A mailer.%s", i, said))
		}
		if first, second := h.scan().Read, h.scan().Read; first != sessions || second != 0 {
			t.Errorf("two scans read %d and %d", first, second)
		}
	}
	segments := 0
	h.check(h.database().QueryRow(`SELECT count(DISTINCT segid) FROM search_idx`).Scan(&segments))
	if segments != 1 {
		t.Errorf("FTS5 has %d segments", segments)
	}
}

func BenchmarkFirstScan(b *testing.B) {
	h := newHome(b)
	for i := range 200 {
		h.put(fmt.Sprint("s", i), claudetest.Transcript(fmt.Sprint("s", i), "/srv/shop", claudetest.Work(10)))
	}
	for b.Loop() {
		h.scan()
		h.check(os.Remove(h.path))
	}
}
