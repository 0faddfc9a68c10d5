package index

// These tests hold the index to its rule: what it once held stays, masked, until it is forgotten.

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/record"
)

func TestWhatATranscriptLosesStays(t *testing.T) {
	whole := claudetest.Transcript("a", "/srv/shop", aboutPort+aboutTax)
	tail := bytes.SplitAfterN(whole, []byte("\n"), 3)[2]
	for name, c := range map[string]struct {
		content []byte
		tax     string
	}{
		"emptied":           {nil, "a:3 (gone)"},
		"filled with NULs":  {make([]byte, len(whole)), "a:3 (gone)"},
		"overwritten":       {[]byte(`{"name":"something else"}` + "\n"), "a:3 (gone)"},
		"cut to its tail":   {tail, "a:1"},
		"NULs at its start": {append(make([]byte, len(whole)-len(tail)-1), "\n"+string(tail)...), "a:2"},
		"a turn replaced":   {claudetest.Transcript("a", "/srv/shop", aboutMail+aboutTax), "a:3"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.put("a", whole)
			h.scan()
			h.put("a", c.content)
			h.expect("port", "a:1 (gone)")
			h.expect("tax", c.tax)
			h.outdate()
			h.expect("port", "a:1 (gone)")

			h.put("a", whole)
			h.expect("port", "a:1")
			h.expect("tax", "a:3")
		})
	}
}

func TestADeletedSessionThatGoesOnKeepsBothParts(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		h := newHome(t)
		h.write("a", aboutPort)
		h.scan()
		h.remove("a")
		if noticed {
			h.scan()
		}
		h.write("a", aboutTax+aboutMail)
		h.expect("port", "a:1 (gone)")
		h.expect("tax", "a:1")
	}
}

func TestAnOlderCopyKeepsTheAnswerThatItLacks(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	h.write("a", aboutPort+"user: What is the tax rate?")
	h.expect("port", "a:1")
	h.expect("cart module", "a:3 (gone)")
}

func TestCopiesThatWentDifferentWaysAreBothKept(t *testing.T) {
	for _, upgraded := range []bool{false, true} {
		h := newHome(t)
		h.write("a", aboutPort+aboutTax+aboutQuokka)
		h.write("other/a", aboutPort+aboutMail)
		h.expect("port", "a:1")
		h.expect("tax", "a:3")
		h.expect("receipts", "a:3")
		if upgraded {
			h.outdate()
		}
		h.remove("other/a")
		h.expect("receipts", "a:3 (gone)")
		h.expect("tax", "a:3")
	}
}

func TestADiskThatComesBackIsLiveAgain(t *testing.T) {
	h := newHome(t)
	home, disk := h.finder.Env.Home, h.finder.Env.InHome("disk")
	agenttest.WriteFile(t, filepath.Join(disk, "a.jsonl"), string(claudetest.Transcript("a", "/srv/shop", aboutPort)))
	h.finder.Env = agenttest.Env(home, "ARCHIE_PATH", disk)
	h.scan()
	h.finder.Env = agenttest.Env(home)
	h.expect("port", "a:1")
	h.check(os.Rename(disk, disk+"-away"))
	h.expect("port", "a:1 (gone)")
	h.check(os.Rename(disk+"-away", disk))
	h.expect("port", "a:1")
}

func TestAPromptThatIsWrittenAgainIsNotLost(t *testing.T) {
	const queue = `{"type":"queue-operation","timestamp":"2026-03-02T10:00:00Z","content":"Which database is it?","operation":`
	h, start := newHome(t), "user: Go on.\npre: Let me look.\ntool: t1\n"+queue+`"enqueue"}`+"\n"+queue+`"remove"}`+"\n"
	h.write("a", start)
	h.scan()
	h.write("a", start+"steer: Which database is it?\nsay: The database is SQLite.")
	h.expect("database", "a:6")
}

func TestATurnThatIsReplacedAcrossAnUpgradeIsKept(t *testing.T) {
	untimed := func(role, text string) string {
		return fmt.Sprintf(`{"type":%q,"message":{"role":%[1]q,"content":%q}}`+"\n", role, text)
	}
	h := newHome(t)
	h.write("a", aboutPort+untimed("user", "What is the tax rate?")+untimed("assistant", "The tax rate is 20%."))
	h.scan()
	h.outdate()
	h.write("a", aboutPort+untimed("user", "Is sam@example.com on call?")+untimed("assistant", "No, kim@example.com is.")+aboutMail)
	h.expect("tax", "a:3 (gone)")
}

func TestWhatOnlyAnOlderReaderFoundGoes(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutTax)
	h.scan()
	h.outdate()
	h.sql(`UPDATE messages SET seq = 9, time = 9, text = 'A zebra?' WHERE seq = 3; UPDATE asks SET seq = 9, question = 'A zebra?' WHERE seq = 3`)
	h.expect("tax", "a:3")
	h.expectNoTrace("zebra")
}

func TestAGoneSessionIsMaskedAgainByANewRelease(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.remove("a")
	h.scan()
	h.outdate()
	h.sql(`UPDATE messages SET text = 'Ask sam@example.com.'; UPDATE asks SET excerpt = 'Ask sam@example.com.'`)
	if r := h.stored("a"); !r.Gone || r.Said[0].Text != "Ask [redacted:email]." {
		t.Errorf("it is %+v", r)
	}
	h.expectNoTrace("sam@")
}

func TestASecretStaysMaskedWhateverBecomesOfTheTurnThatNamedIt(t *testing.T) {
	named, bare := "user: DB_PASSWORD="+password+"\nsay: Noted.\n", "user: Why does "+password+" fail on login?\nsay: It expired on Monday.\n"
	scrubbed := strings.Replace(named, password, "hidden-by-hand-1", 1) + bare
	for name, steps := range map[string][]func(home){
		"it is cut":                 {home.cutFirstTurn},
		"it is replaced":            {func(h home) { h.write("a", aboutTax+bare) }},
		"its value is edited out":   {func(h home) { h.write("a", scrubbed) }, home.outdate},
		"it is cut, and then more":  {home.cutFirstTurn, func(h home) { h.write("a", aboutTax+bare+"user: So "+password+" is dead.") }},
		"it is cut, and an upgrade": {func(h home) { h.outdate(); h.cutFirstTurn() }, home.outdate},
		"it is cut and forgotten":   {home.cutFirstTurn, home.forgetGone, home.outdate},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("a", named+bare)
			h.scan()
			for _, step := range steps {
				step(h)
				for _, r := range []*record.Record{h.load("a"), h.stored("a")} {
					if text := fmt.Sprint(r); strings.Contains(text, password) || !strings.Contains(text, "fail on login") {
						t.Fatalf("the record is %s", text)
					}
				}
				h.expectNoTrace(password)
			}
		})
	}
}

func TestASecretThatIsNamedLaterLeavesTheFile(t *testing.T) {
	bare, named := "user: Does "+password+" work?\nsay: Yes, it works on the staging server.\ntitle: "+password+"\n", "user: DB_PASSWORD="+password
	for want, script := range map[string]string{"a:1": bare + named, "a:1 (gone)": named} {
		h := newHome(t)
		h.write("a", bare)
		h.scan()
		h.write("a", script)
		h.expect("staging", want)
		h.expectNoTrace(password)
	}
}

func TestBothEndsOfAVeryLongPromptAreKept(t *testing.T) {
	for length, whole := range map[int]bool{30_000: true, 1_100_000: false} {
		h, prompt := newHome(t), "Aardvark. "+strings.Repeat("log ", length/4)+"Zebra."
		h.write("a", "user: "+prompt)
		h.scan()
		h.write("a", "user: "+prompt+"\n"+aboutTax)
		r := h.stored("a")
		text := r.Said[0].Text
		if len(r.Said) != 3 || !strings.HasPrefix(text, "Aardvark") || !strings.HasSuffix(text, "Zebra.") ||
			(text == prompt) != whole || strings.Contains(text, "left out") == whole {
			t.Errorf("of %d characters, %d are kept, among %d messages", length, len(text), len(r.Said))
		}
		h.refreshed(Query, func(x *Index, all []*Session) error {
			found, err := x.Search(Search{Words: "zebra", Among: all}, time.Now())
			if len(found.Results) != 1 {
				t.Errorf("the end of %d characters is found %d times", length, len(found.Results))
			}
			return err
		})
	}
}

func TestAClosingQuestionThatAForkAnsweredIsClosed(t *testing.T) {
	const asked = "user: Build it.\nsay: Shall I deploy the shop now?\n"
	h := newHome(t)
	h.write("a", asked)
	for _, fork := range []struct {
		of, script string
		open       bool
	}{{"another", asked + "user: Yes.", true}, {"a", asked, true}, {"a", asked + "user: Yes.", false}} {
		h.put("fork", claudetest.Transcript(fork.of, "/srv/shop", fork.script))
		if ask := h.stored("a").Asks[0]; ask.Open != fork.open {
			t.Errorf("beside %+v it is %+v", fork, ask)
		}
		h.check(os.Remove(h.path))
	}
}

func TestWhatIsStoredOfASessionIsNoForkOfIt(t *testing.T) {
	h := newHome(t)
	h.write("a", "user: Build it.\nsay: Shall I deploy the shop now?")
	h.scan()
	h.outdate()
	h.sql(`UPDATE asks SET id = 'older', open = false`)
	if ask := h.load("a").Asks[0]; !ask.Open {
		t.Errorf("until a scan it is %+v", ask)
	}
}
