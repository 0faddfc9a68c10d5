package index

import (
	"bytes"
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
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

const (
	aboutPort   = "user: Which port does the shop listen on?\nsay: The shop listens on port 3000, as server.js sets it.\n"
	aboutTax    = "user: What is the tax rate?\nsay: The tax rate is 20%, set in the cart module.\n"
	aboutMail   = "user: Who sends the receipts?\nsay: The mailer sends the receipts, once a minute.\n"
	aboutQuokka = "user: Who feeds the quokka?\nsay: Zbigniew feeds the quokka on Fridays.\n"
)

// password is a secret only where something names it.
var password = strings.Repeat("q7z", 5)

// home is a home folder with sessions and an index of its own.
type home struct {
	testing.TB
	finder *sessions.Finder
	path   string // the index's
}

func newHome(t testing.TB) home {
	env := agenttest.Env(t.TempDir())
	return home{t, sessions.NewFinder(env, ""), Path(env)}
}

func (h home) check(err error) {
	h.Helper()
	agenttest.Check(h, err)
}

// transcript is the path of a session. "other/a" is session a in another folder.
func (h home) transcript(name string) string {
	if !strings.Contains(name, "/") {
		name = "shop/" + name
	}
	return h.finder.Env.InHome(".claude", "projects", name+".jsonl")
}

// write writes a session in /srv/shop from a claudetest script.
func (h home) write(name, script string) {
	h.put(name, claudetest.Transcript(filepath.Base(name), "/srv/shop", script))
}

// writeAs writes session 1 of any agent, from an agenttest script.
func (h home) writeAs(format agenttest.Format, script string) {
	path := format.Write(h, h.finder.Env.Home, agenttest.Session{ID: format.ID(1), Dir: "/srv/shop", Script: script})
	if format.Name == agenttest.OpenCode2.Name {
		db := agenttest.OpenDatabase(h, path)
		agenttest.Exec(h, db, `UPDATE session_v2 SET time_updated = (SELECT max(time_updated) FROM session_message)`)
		h.check(db.Close())
	}
}

// put gives each version of a file a later time, however coarse the file system's clock.
func (h home) put(name string, content []byte) {
	written := time.Now()
	if before, err := os.Stat(h.transcript(name)); err == nil {
		written = before.ModTime().Add(time.Second)
	}
	agenttest.WriteFile(h, h.transcript(name), string(content))
	h.check(os.Chtimes(h.transcript(name), written, written))
}

func (h home) remove(name string) { h.check(os.Remove(h.transcript(name))) }

// cutFirstTurn takes the first two lines off session a.
func (h home) cutFirstTurn() {
	h.put("a", bytes.SplitAfterN(h.read(h.transcript("a")), []byte("\n"), 3)[2])
}

func (h home) read(path string) []byte {
	data, err := os.ReadFile(path)
	h.check(err)
	return data
}

// use returns the warnings.
func (h home) use(need Need, use func(*Index) error) string {
	h.Helper()
	warnings, err := Use(h.finder, need, use)
	h.check(err)
	return strings.Join(warnings, "\n")
}

// refreshed is use on an index that is up to date.
func (h home) refreshed(need Need, use func(x *Index, all []*Session) error) string {
	h.Helper()
	return h.use(need, func(x *Index) error {
		if _, err := x.Refresh(h.Context()); err != nil {
			return err
		}
		all, err := x.Sessions()
		if err != nil {
			return err
		}
		return use(x, all)
	})
}

func (h home) scan() (changes Changes) {
	h.Helper()
	h.use(Write, func(x *Index) (err error) {
		changes, err = x.Refresh(h.Context())
		return err
	})
	return changes
}

func (h home) found(id string) sessions.Found {
	found, err := h.finder.Resolve(sessions.Selector{Session: id})
	h.check(err)
	return found
}

// load is the record that a command about one session reads, with no refresh.
func (h home) load(id string) (r *record.Record) {
	h.Helper()
	h.use(Look, func(x *Index) error {
		l, err := x.Load(h.found(id), rules.Default, false)
		if err != nil {
			return err
		}
		r = l.Record
		return x.Settle(r, time.Now())
	})
	return r
}

// stored is the record that the index has after a refresh.
func (h home) stored(id string) (r *record.Record) {
	h.Helper()
	h.refreshed(Query, func(x *Index, all []*Session) (err error) {
		r, err = x.Record(h.among(all, id))
		return errors.Join(err, x.Settle(r, time.Now()))
	})
	return r
}

func (h home) among(all []*Session, id string) *Session {
	h.Helper()
	at := slices.IndexFunc(all, func(s *Session) bool { return s.ID == id })
	if at < 0 {
		h.Fatalf("the index has no session %s", id)
	}
	return all[at]
}

// search returns as "session:seq" each ask that has a word in its question or excerpt, and the warnings.
// Where there is one, the search table must have the word too.
func (h home) search(word string) (places, warnings string) {
	h.Helper()
	var found []string
	warnings = h.refreshed(Query, func(x *Index, all []*Session) error {
		asks, err := x.Asks(all, false, time.Now())
		if err := errors.Join(err, x.Fill(asks)); err != nil {
			return err
		}
		found = nil
		for _, ask := range asks {
			if strings.Contains(ask.Question+" "+ask.Excerpt, word) {
				found = append(found, fmt.Sprintf("%s:%d", ask.Session.ID, ask.Asked.Seq))
				if ask.Gone || ask.Session.Gone {
					found = append(found, "(gone)")
				}
			}
		}
		searched, err := x.Search(Search{Words: word, Among: all}, time.Now())
		if err == nil && len(found) > 0 && len(searched.Results) == 0 {
			h.Errorf("%q is stored, and a search does not find it", word)
		}
		return err
	})
	return strings.Join(found, " "), warnings
}

func (h home) expect(word, want string) {
	h.Helper()
	if got, _ := h.search(word); got != want {
		h.Errorf("%q finds %q, want %q", word, got, want)
	}
}

// holds reports whether any file in the index's folder has text in it.
func (h home) holds(text string) bool {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(h.path), "*"))
	h.check(err)
	return slices.ContainsFunc(files, func(file string) bool { return bytes.Contains(h.read(file), []byte(text)) })
}

func (h home) expectNoTrace(texts ...string) {
	h.Helper()
	for _, text := range texts {
		if h.holds(text) {
			h.Errorf("%q is still in the index's folder", text)
		}
	}
}

// database opens the index's file as another program would.
func (h home) database() *sql.DB {
	db, err := sql.Open("sqlite", h.path)
	h.check(err)
	db.SetMaxOpenConns(1)
	return db
}

func (h home) sql(statements string) {
	h.Helper()
	db := h.database()
	_, err := db.ExecContext(h.Context(), statements)
	h.check(errors.Join(err, db.Close()))
}

// outdate makes the index one that another release wrote.
func (h home) outdate() { h.sql(`UPDATE sessions SET fingerprint = 'older'`) }
