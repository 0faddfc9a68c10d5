package index

// A session is stored by difference from what the loader read, so a transcript that grew costs only its new rows.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"archie/internal/record"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// change is one session's news, made ready outside any transaction so that the lock is held briefly.
type change struct {
	row       Session
	old, now  *record.Record // old is empty where all the rows are written again
	turns     []turn         // those that are new or differ
	dropped   []int          // the turns that are no more
	losesText bool           // text goes, which may be a secret that has since been masked
}

func (x *Index) changeOf(l *Loaded) *change {
	c := &change{old: &record.Record{}, now: l.Record}
	if c.now.Subagent { // only enough is kept to know it again
		c.now = &record.Record{Header: record.Header{Header: l.Header.Header, Ended: l.Ended, Gone: l.Gone}}
		c.now.Title, c.now.Name = "", ""
	}
	c.row = Session{Header: c.now.Header, Repo: l.Repo, fingerprint: x.madeBy()}
	if c.now.Gone && len(l.places) == 0 {
		c.row.Size = -1 // so that it counts as changed if its disk comes back
	}
	if len(l.places) > 1 {
		copies, _ := json.Marshal(l.places[1:]) // they have only text, numbers and times
		c.row.copies = string(copies)
	}
	if l.row != nil {
		c.row.key, c.row.version = l.row.key, l.row.version
		c.losesText = !keepsAllText(c.now, l.stored)
		switch {
		case !l.row.Outdated:
			c.old = l.stored
		case c.now.Gone || len(l.places) == 0:
			c.row.fingerprint += unread
		}
	}
	c.count()
	if x.method == rules.Default {
		c.turns, c.dropped = changedTurns(turnsOf(c.old), turnsOf(c.now))
	}
	return c
}

// count gives the session's row what can be known only from its messages.
func (c *change) count() {
	for _, m := range c.now.Said {
		c.row.PartlyGone = c.row.PartlyGone || m.Gone
		if m.Spoken() {
			c.row.spoken++
		}
	}
}

// keepsAllText reports whether a record has every text of an earlier one, or has only added to it.
func keepsAllText(now, old *record.Record) bool {
	texts := make(map[string]bool, len(now.Said))
	for _, m := range now.Said {
		texts[m.Text] = true
	}
	for i, m := range old.Said {
		if grown := i < len(now.Said) && strings.HasPrefix(now.Said[i].Text, m.Text); !grown && !texts[m.Text] {
			return false
		}
	}
	sameTitles := now.Title == old.Title && now.Name == old.Name
	return slices.Equal(now.Summaries, old.Summaries) && (sameTitles || !redact.HasMask(now.Title+now.Name))
}

// weight is about how many bytes a change writes.
func (c *change) weight() int {
	const row = 1 << 10
	n := row
	for _, t := range c.turns {
		n += row + 2*(len(t.terms[inPrompt])+len(t.terms[inAnswer])+len(t.terms[inRest]))
	}
	return n
}

// apply stores some changes and reports true, unless another archie has written one of their sessions since it was loaded.
// That one is left out. A transcript's time is in the same transaction as its rows, so no crash leaves it looking indexed.
//
// The terms go in last and together. FTS5 writes a segment whenever a statement on another table
// comes between two of its own, and merging those took a fifth of a first scan's CPU time.
func (w *writer) apply(changes ...*change) (all bool) {
	keys := make([]int64, len(changes))
	for i, c := range changes {
		keys[i] = w.putRows(c)
	}
	for i, c := range changes {
		if keys[i] != 0 {
			w.putTerms(keys[i], c.turns)
		}
	}
	return !slices.Contains(keys, 0)
}

// putRows stores all of a change but its new terms, and returns its session's key, or 0 where the change is out of date.
func (w *writer) putRows(c *change) int64 {
	var key, version int64
	const stored = `sessions WHERE key = ? OR agent = ? AND id = ?`
	w.fail(columns{{"key", &key}, {"version", &version}}.each(w, func() {}, stored, c.row.key, c.row.Agent, c.row.ID))
	if key != c.row.key || version != c.row.version {
		return 0
	}
	row := c.row
	row.version++
	if key == 0 {
		key = w.put("sessions", row.columns()[1:]) // SQLite chooses its key
	} else {
		w.put("sessions", row.columns())
		if len(c.old.Said) == 0 {
			w.removeContent(key)
		}
	}
	w.exec(`DELETE FROM unreadable WHERE session = ?`, hashOf(row.Key()))
	if c.losesText {
		w.needScrub()
	}
	w.putMessages(key, c.old.Said, c.now.Said)
	w.putAsks(key, c.old, c.now)
	if len(c.old.Said) == 0 || !slices.Equal(c.old.Summaries, c.now.Summaries) {
		w.exec(`DELETE FROM summaries WHERE session = ?`, key)
		for _, summary := range c.now.Summaries {
			w.putSummary(key, summary)
		}
	}
	for _, n := range c.dropped {
		w.exec(`DELETE FROM search WHERE rowid = ?`, rowKey(key, n))
		w.exec(`DELETE FROM turns WHERE key = ?`, rowKey(key, n))
	}
	for _, t := range c.turns {
		w.put("turns", append(t.columns(), column{"key", rowKey(key, t.first)}))
	}
	return key
}

func (w *writer) putTerms(session int64, turns []turn) {
	for _, t := range turns {
		w.exec(`INSERT INTO search (rowid, question, prompt, answer, rest) VALUES (?, ?, ?, ?, ?)`,
			rowKey(session, t.first), t.terms[inQuestion], t.terms[inPrompt], t.terms[inAnswer], t.terms[inRest])
	}
}

func (w *writer) putMessages(session int64, old, now []record.Message) {
	for n := range now {
		if n >= len(old) || old[n] != now[n] {
			w.put("messages", append(messageColumns(&now[n]), column{"key", rowKey(session, n)}))
		}
	}
	if len(old) > len(now) {
		w.removeFrom("messages", session, len(now))
	}
}

func (w *writer) putAsks(session int64, old, now *record.Record) {
	before, origins := originsOf(old), originsOf(now)
	for n := range now.Asks {
		at, was := len(now.Asks)-1-n, len(old.Asks)-1-n
		if was < 0 || old.Asks[was] != now.Asks[at] || before[was] != origins[at] {
			w.put("asks", append(askColumns(&now.Asks[at]), columns{{"key", rowKey(session, n)}, {"origin", origins[at]}}...))
		}
	}
	if len(old.Asks) > len(now.Asks) {
		w.removeFrom("asks", session, len(now.Asks))
	}
}

func (w *writer) putSummary(session int64, s record.Summary) {
	w.put("summaries", append(summaryColumns(&s), column{"session", session}))
}

// removeFrom deletes a session's rows in a table from the nth on.
func (w *writer) removeFrom(table string, session int64, n int) {
	w.exec(`DELETE FROM `+table+` WHERE rowid BETWEEN ? AND ?`, rowKey(session, n), rowKey(session, lastRow))
}

func (w *writer) removeContent(session int64) {
	for _, table := range []string{"search", "turns", "asks", "messages"} {
		w.removeFrom(table, session, 0)
	}
}

// remove deletes a session, and every row that was made from it.
func (w *writer) remove(session int64) {
	w.removeContent(session)
	w.exec(`DELETE FROM summaries WHERE session = ?`, session)
	w.exec(`DELETE FROM sessions WHERE key = ?`, session)
	w.needScrub()
}

// Summary returns the stored summary of a pair by a model, or nil.
func (x *Index) Summary(pair record.Pair, model string) (found *record.Summary, err error) {
	s := &record.Summary{}
	err = summaryColumns(s).each(x.db, func() { found = s }, `summaries WHERE pair = ? AND model = ? ORDER BY session LIMIT 1`, pair.Key(), model)
	return found, err
}

// KeepSummary stores a summary. Its session is stored too, if it was not, so that every way of forgetting finds it.
func (x *Index) KeepSummary(ctx context.Context, of sessions.Found, s record.Summary) error {
	x.need = Write // it was paid for
	row, err := x.Holding(of.Ref)
	if row == nil && err == nil {
		row, err = x.Store(ctx, of)
	}
	switch {
	case err != nil || x.unusable != nil:
		return x.failure(cmp.Or(err, x.unusable))
	case row == nil:
		return errors.New("the session was forgotten; `archie scan --session ID` lets it in again")
	}
	return x.write(func(w *writer) {
		w.exec(`UPDATE sessions SET version = version + 1 WHERE key = ?`, row.key)
		w.putSummary(row.key, s)
		w.exec(`DELETE FROM summaries WHERE session = ?1 AND NOT EXISTS (SELECT 1 FROM sessions WHERE key = ?1)`, row.key) // forgotten meanwhile
	})
}
