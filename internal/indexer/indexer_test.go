package indexer

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
	"archie/internal/sessions"
	"archie/internal/store"
)

// home is a home folder with sessions and an index of its own.
type home struct {
	testing.TB
	finder *sessions.Finder
	path   string // the index's
}

func newHome(t testing.TB) home {
	env := agenttest.Env(t.TempDir())
	return home{t, &sessions.Finder{Env: env, Agents: sessions.Agents()}, store.Path(env)}
}

func (h home) transcript(id string) string {
	return h.finder.Env.InHome(".claude", "projects", "shop", id+".jsonl")
}

// write writes a session from a claudetest script.
func (h home) write(id, script string) { h.fork(id, id, script) }

// fork writes a session whose records have the same ids as its parent's.
func (h home) fork(id, parent, script string) {
	agenttest.WriteFile(h, h.transcript(id), string(claudetest.Transcript(parent, "/srv/shop", script)))
}

func (h home) use(options Options, use func(context.Context, *Index) error) (used *Index) {
	h.Helper()
	options.Finder = h.finder
	agenttest.Check(h, Use(h.Context(), options, func(x *Index) error {
		used = x
		return use(h.Context(), x)
	}))
	return used
}

func (h home) scan() Changes {
	h.Helper()
	return h.use(Options{Refresh: true, MustWrite: true}, func(context.Context, *Index) error { return nil }).Changes
}

// database opens the index's file without archie.
func (h home) database() *sql.DB {
	db, err := sql.Open("sqlite", h.path)
	agenttest.Check(h, err)
	return db
}

// sql runs a statement on the file.
func (h home) sql(statement string) {
	h.Helper()
	db := h.database()
	_, err := db.ExecContext(h.Context(), statement)
	agenttest.Check(h, errors.Join(err, db.Close()))
}

// search returns each match as "session:seq", and the warnings.
func (h home) search(words string) (places, warnings string) {
	h.Helper()
	var found []string
	x := h.use(Options{Refresh: true}, func(ctx context.Context, x *Index) error {
		return x.Read(ctx, x.Sessions(), time.Now(), func(stored *store.Reader) error {
			query, err := stored.Query(ctx, store.Search{Words: words})
			if err != nil {
				return err
			}
			hits, _, err := stored.Matches(ctx, query)
			for _, hit := range hits {
				found = append(found, fmt.Sprintf("%s:%d", hit.Session.ID, hit.Asked.Seq))
				if hit.Session.Gone {
					found = append(found, "(gone)")
				}
			}
			return err
		})
	})
	return strings.Join(found, " "), strings.Join(x.warnings, "\n")
}

func (h home) expect(words, want string) {
	h.Helper()
	if got, _ := h.search(words); got != want {
		h.Errorf("%q finds %q, want %q", words, got, want)
	}
}

// holds reports whether any of the index's files has text in it.
func (h home) holds(text string) bool {
	files, err := filepath.Glob(h.path + "*")
	agenttest.Check(h, err)
	return slices.ContainsFunc(files, func(file string) bool {
		data, err := os.ReadFile(file)
		agenttest.Check(h, err)
		return strings.Contains(string(data), text)
	})
}

func (h home) forget(id string) {
	h.Helper()
	h.use(Options{Refresh: true, MustWrite: true}, func(ctx context.Context, x *Index) error {
		parts, _ := x.Find(id)
		return x.file.Forget(ctx, parts, "")
	})
}

const (
	aboutPort = "user: Which port does the shop listen on?\nsay: The shop listens on port 3000, as server.js sets it.\n"
	aboutTax  = "user: What is the tax rate?\nsay: The tax rate is 20%, set in the cart module.\n"
)

func TestOnlyWhatChangedIsRead(t *testing.T) {
	h := newHome(t)
	expectRead := func(when string, want int) {
		t.Helper()
		if got := h.scan().Read; got != want {
			t.Errorf("%s: read %d, want %d", when, got, want)
		}
	}
	h.write("a", aboutPort)
	h.write("b", "user: Hello.")
	expectRead("at first", 2)
	expectRead("with no change", 0)
	h.write("a", aboutPort+aboutTax)
	expectRead("after one grew", 1)
	h.expect("port", "a:1")
	h.expect("tax", "a:3")
	h.sql(`UPDATE sessions SET rules = 'older'`)
	expectRead("after a change of rules", 2)
}

func TestEveryAgentIsIndexed(t *testing.T) {
	for _, format := range agenttest.Formats {
		h := newHome(t)
		format.Write(t, h.finder.Env.Home, agenttest.Session{ID: format.ID(1), Dir: "/srv/shop", Script: aboutPort})
		if got, _ := h.search("port"); !strings.HasPrefix(got, format.ID(1)) || h.scan().Read != 0 {
			t.Errorf("%s: found %q, or read it twice", format.Name, got)
		}
	}
}

func TestGoneSessionIsKeptAndMaskedAgain(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	agenttest.Check(h, os.Remove(h.transcript("a")))
	h.expect("port", "a:1 (gone)")
	h.sql(`UPDATE sessions SET rules = 'older'; UPDATE messages SET text = 'Ask sam@example.com.'`)
	h.scan()
	h.use(Options{}, func(ctx context.Context, x *Index) error {
		record, err := x.Record(ctx, x.Sessions()[0])
		if gone, text := x.Sessions()[0].Gone, record.Said[0].Text; !gone || x.Sessions()[0].Outdated() || text != "Ask [redacted:email]." {
			t.Errorf("gone is %v, and the text is %q", gone, text)
		}
		return err
	})
	h.write("a", aboutPort)
	if x := h.use(Options{Refresh: true}, func(context.Context, *Index) error { return nil }); x.Sessions()[0].Gone {
		t.Error("a transcript that came back is still gone")
	}
}

func TestSecretsAreNeverStored(t *testing.T) {
	h := newHome(t)
	secret := strings.Repeat("zq7", 12)
	token := "gh" + "p_" + secret
	h.write("a", "title: "+token+"\nuser: Is "+token+" still valid?\nsay: No, "+token+" was revoked last week.")
	h.expect("revoked", "a:2")
	if h.holds(secret) || !h.holds("was revoked") {
		t.Error("the index holds the secret, or not the answer")
	}
}

func TestEndedContextUsesWhatIsStored(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	h.scan()
	h.write("b", aboutTax)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	agenttest.Check(h, Use(ctx, Options{Finder: h.finder, Refresh: true}, func(x *Index) error {
		if len(x.Sessions()) != 1 || x.Changes.Left != 1 || len(x.warnings) != 1 {
			t.Errorf("%d sessions, %+v, warnings %q", len(x.Sessions()), x.Changes, x.warnings)
		}
		return nil
	}))
	h.expect("tax", "b:1")
}

func TestUnreadableTranscriptStopsNothing(t *testing.T) {
	h := newHome(t)
	h.write("a", aboutPort)
	agenttest.Check(h, os.WriteFile(h.transcript("b"), []byte(`{"name":"not a transcript"}`+"\n"), 0o600))
	if got, warnings := h.search("port"); got != "a:1" || !strings.Contains(warnings, "b.jsonl") {
		t.Errorf("found %q, with warnings %q", got, warnings)
	}
	if _, warnings := h.search("port"); warnings != "" {
		t.Errorf("the second query warns again: %s", warnings)
	}
}

func BenchmarkSearch(b *testing.B) {
	h := newHome(b)
	for i := range 1000 {
		h.write(fmt.Sprint("s", i), strings.Repeat(aboutPort+aboutTax, 4))
	}
	h.scan()
	for b.Loop() {
		h.search("which port does the shop use")
	}
}
