package index

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/paths"
	"archie/internal/record"
)

// forget forgets some sessions in the way that f says.
func (h home) forget(f Forgetting, ids ...string) {
	h.Helper()
	h.refreshed(Write, func(x *Index, all []*Session) error {
		for _, id := range ids {
			f.Sessions = append(f.Sessions, h.among(all, id))
		}
		return x.Forget(f)
	})
}

// forgetGone forgets what the transcripts that are still there have lost.
func (h home) forgetGone() {
	h.Helper()
	h.refreshed(Write, func(x *Index, all []*Session) error { return x.Forget(Forgetting{Parts: all}) })
}

func (h home) admit(id string) {
	h.use(Write, func(x *Index) error { return x.Admit(h.Context(), h.found(id)) })
}

var (
	soFar = Forgetting{SoFar: true}
	shop  = paths.Env{}.RepoOf("/srv/shop")
)

func TestForgetLeavesNoTrace(t *testing.T) {
	const id = "5ec7e7-session"
	for _, others := range []int{0, 20} {
		h := newHome(t)
		// Each version that is replaced leaves old pages and old terms behind.
		for version := range 1 + others/10 {
			h.write(id, strings.Repeat(aboutQuokka, version+1))
			for i := range others {
				h.write(fmt.Sprint("other", i), strings.Repeat(fmt.Sprintf("user: Which port has shop %d?\nsay: It has port 80.\n", i), version+1))
			}
			h.scan()
		}
		// While another archie has the file open, closing ours does not remove the log.
		h.use(Query, func(x *Index) error {
			h.check(x.KeepSummary(t.Context(), h.found(id), record.Summary{Pair: "p", Line: "Zbigniew does."}))
			h.forget(Forgetting{}, id)
			h.expectNoTrace(id, "uokka", "bigniew")
			return nil
		})
		h.write(id, aboutQuokka+aboutTax)
		h.expect("tax", "")
		if got, _ := h.search("port"); len(strings.Fields(got)) != 3*others {
			t.Errorf("of %d others, only %q are left", others, got)
		}
	}
}

func TestWhatIsSaidAfterForgettingSoFarIsKept(t *testing.T) {
	for _, format := range agenttest.Formats {
		t.Run(format.Name, func(t *testing.T) {
			h, id := newHome(t), format.ID(1)
			h.writeAs(format, aboutQuokka)
			h.forget(soFar, id)
			if read := h.scan().Read; read > 0 {
				t.Error("it is read again, though nothing was added")
			}
			h.writeAs(format, aboutQuokka+aboutTax)
			for range 2 {
				if r := h.stored(id); len(r.Said) != 2 || len(r.Asks) != 1 || !strings.Contains(r.Asks[0].Excerpt, "20%") || h.scan().Read > 0 {
					t.Errorf("it is read again, or stored as %+v", r)
				}
				h.expectNoTrace("uokka")
				h.outdate()
			}
			h.forget(soFar, id)
			h.writeAs(format, aboutQuokka+aboutTax+aboutMail)
			h.expect("tax", "")
			h.admit(id)
			if r := h.stored(id); len(r.Asks) != 3 {
				t.Errorf("let in again, it is %+v", r)
			}
		})
	}
}

func TestACopyThatGoesOnAfterForgettingSoFarIsKept(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutQuokka+`{"type":"file-history-snapshot"}`+"\n"+aboutPort)
	h.write("other/a", aboutQuokka)
	h.forget(soFar, "a")
	later := strings.ReplaceAll(string(claudetest.Transcript("a", "/srv/shop", aboutTax)), "2026-03", "2026-04")
	h.put("other/a", []byte(later))
	h.expect("tax", "a:1")
	h.expectNoTrace("uokka", "3000")
}

func TestASecretThatAForgottenTurnNamedStaysMasked(t *testing.T) {
	h, named := newHome(t), "user: DB_PASSWORD="+password+"\nsay: Noted.\n"
	h.write("a", named)
	h.forget(soFar, "a")
	h.write("a", named+"user: Why does "+password+" fail on login?\nsay: It expired on Monday.\n")
	h.expect("login", "a:3")
	h.outdate()
	h.cutFirstTurn()
	h.expect("login", "a:1")
	h.expectNoTrace(password)
}

func TestForgettingWhatIsGoneLeavesWhatTheTranscriptHas(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort+aboutQuokka+"title: Zbigniew's rota")
	r := h.stored("a")
	for i, line := range []string{"On Fridays.", "It is 3000."} {
		h.use(Query, func(x *Index) error {
			return x.KeepSummary(t.Context(), h.found("a"), record.Summary{Pair: r.PairOf(&r.Asks[i]).Key(), Line: line})
		})
	}
	h.write("a", aboutPort+"user: Who feeds the quokka?")
	h.forgetGone()
	h.expectNoTrace("bigniew", "riday")
	h.expect("quokka", "a:3")
	if kept := h.stored("a").Summaries; len(kept) != 1 {
		t.Errorf("the summaries are %+v", kept)
	}
}

func TestAnExcludedRepositoryStaysOutUntilItIsLetIn(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.write("b", aboutQuokka)
	h.forget(Forgetting{}, "b")
	h.forget(Forgetting{Repo: shop}, "a")
	h.write("c", aboutTax)
	h.write("d", aboutMail)
	h.admit("d")
	h.put("e", claudetest.Transcript("e", "/srv/shopping", aboutTax))
	h.expect("receipts", "d:1")
	h.expect("tax", "e:1")
	h.expectNoTrace("3000")
	h.forget(soFar, "d")
	h.write("d", aboutMail+aboutTax)
	h.expect("tax", "e:1")

	h.use(Write, func(x *Index) error { return x.AdmitRepo(shop) })
	h.expect("port", "a:1")
	h.expect("tax", "d:3 c:1 e:1")
	h.expect("quokka", "")
}

func TestASessionStaysItsRepositorysOnceItsWorktreeIsRemoved(t *testing.T) {
	for _, removed := range []string{"", ".git"} { // what git does not track can keep the folder there
		h := newHome(t)
		main, worktree := h.finder.Env.InHome("shop"), h.finder.Env.InHome("fix")
		agenttest.WriteFile(t, filepath.Join(main, ".git", "HEAD"), "")
		agenttest.WriteFile(t, filepath.Join(worktree, ".git"), "gitdir: "+filepath.Join(main, ".git", "worktrees", "fix"))
		h.put("a", claudetest.Transcript("a", worktree, aboutPort))
		h.scan()
		h.check(os.RemoveAll(filepath.Join(worktree, removed)))
		h.outdate()
		h.refreshed(Query, func(_ *Index, all []*Session) error {
			if got := all[0].Repo; got != h.finder.Env.RepoOf(main) {
				t.Errorf("without %q it is in %+v", removed, got)
			}
			return nil
		})
	}
}

func TestAnIndexFromABackupBringsNothingBack(t *testing.T) {
	for name, f := range map[string]Forgetting{"for good": {}, "so far": soFar, "by repository": {Repo: shop}} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("a", aboutQuokka)
			h.scan()
			backup := h.read(h.path)
			h.write("a", aboutQuokka+aboutTax)
			h.forget(f, "a")
			h.remove("a")
			h.check(os.WriteFile(h.path, backup, 0o600))
			h.use(Look, func(x *Index) error {
				s, err := x.Find("a")
				if s != nil {
					if l, _ := x.LoadStored(s, x.method, false); l != nil {
						t.Error("it can be shown until the next refresh")
					}
				}
				return err
			})
			h.scan()
			h.expectNoTrace("uokka")
		})
	}
}

func TestASessionThatIsForgottenWhileItIsReadIsNotStored(t *testing.T) {
	for _, f := range []Forgetting{{}, soFar, {Repo: shop}} {
		h := newHome(t)
		h.write("a", aboutQuokka)
		h.use(Write, func(x *Index) error {
			slower := x.prepare(job{found: h.found("a")})
			h.forget(f, "a")
			return x.flush([]outcome{slower})
		})
		h.expectNoTrace("uokka")
	}
}

// A forget that is killed has saved its decision, and perhaps no more.
func TestAKilledForgetIsFinishedOnceBesideAReader(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutQuokka)
	h.write("b", aboutPort)
	h.refreshed(Write, func(x *Index, all []*Session) error {
		return x.decide(Forgetting{Sessions: []*Session{h.among(all, "a")}}.note)
	})
	reader := h.database()
	_, err := reader.ExecContext(t.Context(), `BEGIN; SELECT count(*) FROM messages`)
	h.check(err)
	var sizes []int
	for range 3 {
		h.expect("quokka", "")
		sizes = append(sizes, len(h.read(h.path+"-wal")))
	}
	if len(slices.Compact(sizes)) > 1 {
		t.Errorf("the log grows with each query: %d", sizes)
	}
	_, err = reader.ExecContext(t.Context(), `COMMIT`)
	h.expect("port", "b:1")
	h.expectNoTrace("uokka")
	h.check(errors.Join(err, reader.Close()))
}

// Each forget vacuums the file, which outdates the schema that the others have read.
func TestManyForgetAtOnce(t *testing.T) {
	const archies, each = 6, 8
	h := newHome(t)
	h.write("kept", aboutPort)
	for i := range archies * each {
		h.write(fmt.Sprintf("s%02d", i), aboutQuokka)
	}
	h.scan()
	var all sync.WaitGroup
	for archie := range archies {
		all.Go(func() {
			for i := range each {
				_, err := Use(h.finder, Write, func(x *Index) error {
					s, err := x.Find(fmt.Sprintf("s%02d", archie*each+i))
					if err != nil {
						return err
					}
					return x.Forget(Forgetting{Sessions: []*Session{s}})
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	h.expect("port", "kept:1")
	h.expectNoTrace("uokka")
}

func TestUnreadableDecisionsLetNothingIn(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutQuokka)
	h.forget(Forgetting{}, "a")
	agenttest.WriteFile(t, decisionsBeside(h.path), `{"forgotten":`)
	if _, err := Use(h.finder, Query, func(*Index) error { return nil }); err == nil || !strings.Contains(err.Error(), "decisions.json") {
		t.Errorf("a query gives %v", err)
	}
	if len(h.load("a").Asks) != 1 {
		t.Error("its transcript cannot be read either")
	}
}

func TestDecisionsThatAreNullAreNone(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutQuokka)
	agenttest.WriteFile(t, decisionsBeside(h.path), `{"forgotten":null,"admitted":null,"dismissed":null}`)
	h.forget(Forgetting{}, "a")
	h.expect("quokka", "")
}
