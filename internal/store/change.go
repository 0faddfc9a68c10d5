package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"

	"archie/internal/digest"
	"archie/internal/transcript"
)

// Change is one session's news, made ready outside any transaction so that the lock is held briefly.
type Change struct {
	transcript.Ref
	Gone bool

	record    *digest.Record // nil where only Gone changes
	documents []document     // one for each ask
	versions  string
}

// Rewrite is the change that stores a record which was just read.
func Rewrite(record *digest.Record) *Change {
	return &Change{Ref: record.Ref, record: record, documents: documentsOf(record), versions: versions()}
}

// Upkeep is the change for a session whose transcript cannot be read: it stores
// whether that is gone, and masks the session again if it is outdated.
func (s *Session) Upkeep(ctx context.Context, home string) (*Change, error) {
	c := &Change{Ref: s.Ref, Gone: s.Gone}
	if !s.Outdated() {
		return c, nil
	}
	record, err := s.Record(ctx, home)
	if errors.Is(err, sql.ErrNoRows) {
		return c, nil // forgotten meanwhile
	}
	c.record, c.documents, c.versions = record, documentsOf(record), versions()+remasked
	return c, err
}

// Weight is about how many bytes a change writes.
func (c *Change) Weight() int {
	const row = 1 << 10
	if c.record == nil {
		return row
	}
	n := row * (1 + len(c.documents))
	for _, m := range c.record.Said {
		n += len(m.Text)
	}
	return n
}

// Apply makes all of the changes or none. A transcript's time is in the same
// transaction as its rows, so no crash leaves it looking indexed.
func (db *DB) Apply(ctx context.Context, changes ...*Change) error {
	return db.write(ctx, func(w *writer) {
		for _, c := range changes {
			w.apply(c)
		}
	})
}

func (w *writer) apply(c *Change) {
	r, name := c.record, NameOf(c.Ref)
	if r == nil {
		w.exec(`UPDATE sessions SET gone = ? WHERE agent = ? AND id = ? AND path = ?`, c.Gone, c.Agent, c.ID, c.Path)
		return
	}
	if w.forgotten(name) { // perhaps while it was being read
		return
	}
	if former := (Name{c.Agent, c.Former}); w.remove(former) != 0 {
		w.exec(`UPDATE summaries SET session = ? WHERE session = ?`, name.hash(), former.hash())
	}
	session := Session{Ref: c.Ref, Dir: r.Dir, Gone: c.Gone, Subagent: r.Subagent, versions: c.versions}
	row := append(session.columns(), column{"title", r.Title}, column{"ended", nanos(r.Ended)})
	if key := w.remove(name); key != 0 {
		w.remaskSummaries(name)
		row = append(row, column{"key", key})
	}
	key := w.insert("sessions", row)
	nth := 0
	for i := range r.Asks {
		nth++
		if i == 0 || r.Asks[i].Asked.Seq != r.Asks[i-1].Asked.Seq {
			nth = 0
		}
		ask, d := &r.Asks[i], &c.documents[i]
		row := askColumns(ask, cmp.Or(ask.UserReply, &digest.Reply{}))
		askKey := w.insert("asks", append(row, columns{{"session", key}, {"nth", nth}, {"origin", c.origin(ask, nth)}, {"terms", d.questionTerms}}...))
		for field, terms := range d.terms {
			if terms != "" {
				w.exec(`INSERT INTO search (rowid, terms) VALUES (?, ?)`, askKey*fields+int64(field), terms)
			}
		}
	}
	for i := range r.Said {
		w.insert("messages", append(messageColumns(&r.Said[i]), column{"session", key}))
	}
}

// remove deletes a session and every row that was made from its transcript. It returns the key that it had, or 0.
func (w *writer) remove(name Name) int64 {
	key := w.number(`SELECT key FROM sessions WHERE agent = ? AND id = ?`, name.Agent, name.ID)
	if key != 0 {
		w.exec(`DELETE FROM search WHERE rowid IN
			(SELECT 4 * asks.key + field.value FROM asks, json_each('[0, 1, 2, 3]') AS field WHERE session = ?)`, key)
		w.exec(`DELETE FROM sessions WHERE key = ?`, key)
	}
	return key
}

// origin is the same for an ask and its copy in a fork, which has an id of its own.
func (c *Change) origin(ask *digest.Ask, nth int) int64 {
	asked := ask.Asked
	said := fmt.Sprintln(c.Agent, nanos(asked.Time), nth, ask.Question)
	// Some forks give their records new ids, so that id counts only where the time is too coarse to tell.
	if asked.Time.Nanosecond() == 0 {
		said += ask.EventID
	}
	if asked.Time.IsZero() && ask.EventID == "" {
		said += fmt.Sprintln(c.ID, asked.Seq)
	}
	sum := sha256.Sum256([]byte(said))
	return int64(binary.BigEndian.Uint64(sum[:]))
}
