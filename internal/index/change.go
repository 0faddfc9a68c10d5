package index

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"archie/internal/digest"
	"archie/internal/transcript"
)

// change is one session's news, made ready outside any transaction so that the lock is held briefly.
type change struct {
	transcript.Ref
	record    *digest.Record // nil where only gone changes
	documents []document     // one for each entry
	versions  string
	gone      bool
}

func rewrite(record *digest.Record) *change {
	return &change{Ref: record.Ref, record: record, documents: documentsOf(record), versions: versions()}
}

// weight is about how many bytes a change writes.
func (c *change) weight() int {
	const row = 1 << 10
	if c.record == nil {
		return row
	}
	n := row * (1 + len(c.documents))
	for _, m := range c.record.Messages {
		n += len(m.Text)
	}
	return n
}

// apply makes all of the changes or none. A transcript's time is in the same
// transaction as its rows, so no crash leaves it looking indexed.
func (s *store) apply(ctx context.Context, changes []*change) error {
	return s.write(ctx, func(w *writer) {
		for _, c := range changes {
			w.apply(c)
		}
	})
}

func (w *writer) apply(c *change) {
	r := c.record
	if r == nil {
		w.exec(`UPDATE sessions SET gone = ? WHERE agent = ? AND id = ? AND path = ?`, c.gone, c.Agent, c.ID, c.Path)
		return
	}
	if w.forgotten(c.Ref) { // perhaps while it was being read
		return
	}
	if former := w.number(`SELECT key FROM sessions WHERE agent = ? AND id = ?`, c.Agent, c.Former); former != 0 {
		w.remove(former)
		w.exec(`UPDATE summaries SET session = ? WHERE session = ?`, nameOf(c.Ref).hash(), name{c.Agent, c.Former}.hash())
	}
	key := w.number(`SELECT key FROM sessions WHERE agent = ? AND id = ?`, c.Agent, c.ID)
	if key != 0 {
		w.remove(key)
		w.remaskSummaries(c.Ref)
	}
	key = w.exec(`INSERT INTO sessions (key, agent, id, alias, path, modified, size, rules, gone, subagent, dir, title, ended)
		VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		key, c.Agent, c.ID, c.Alias, c.Path, nanos(c.Modified), c.Size+c.Revision, c.versions, c.gone, r.Subagent, r.Dir, r.Title, nanos(r.Ended))
	nth := 0
	for i := range r.Entries {
		if nth++; i == 0 || r.Entries[i].Seq != r.Entries[i-1].Seq {
			nth = 0
		}
		w.insertAsk(key, nth, c.origin(&r.Entries[i], nth), &r.Entries[i], &c.documents[i])
	}
	for _, m := range r.Messages {
		w.exec(`INSERT INTO messages (session, seq, time, by_user, text) VALUES (?, ?, ?, ?, ?)`, key, m.Seq, nanos(m.Time), m.ByUser, m.Text)
	}
}

func (w *writer) insertAsk(session int64, nth int, origin int64, e *digest.Entry, d *document) {
	var reply digest.Reply
	if e.UserReply != nil {
		reply = *e.UserReply
	}
	key := w.exec(`INSERT INTO asks (session, nth, origin, terms, `+entryColumns+`)
		VALUES (?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		session, nth, origin, d.questionTerms, e.Seq, nanos(e.Time), string(e.Status), e.Open, e.Rewound, e.ByUser,
		e.EventID, string(e.Reason), string(e.Rule), e.Question, e.Context, e.Pointer.Seq, nanos(e.Pointer.Time), e.Excerpt,
		reply.Seq, nanos(reply.Time), reply.Excerpt)
	for field, terms := range d.terms {
		if terms != "" {
			w.exec(`INSERT INTO search (rowid, terms) VALUES (?, ?)`, key*fields+int64(field), terms)
		}
	}
}

func (w *writer) forgotten(ref transcript.Ref) bool {
	return w.number(`SELECT 1 FROM forgotten WHERE hash = ?`, nameOf(ref).hash()) != 0
}

// remove deletes a session, and every row that was made from its transcript.
func (w *writer) remove(session int64) {
	w.exec(`DELETE FROM search WHERE rowid IN
		(SELECT 4 * asks.key + field.value FROM asks, json_each('[0, 1, 2, 3]') AS field WHERE session = ?)`, session)
	w.exec(`DELETE FROM sessions WHERE key = ?`, session)
}

// origin is the same for an ask and its copy in a fork, and for no other ask.
func (c *change) origin(e *digest.Entry, nth int) int64 {
	said := fmt.Sprintln(c.Agent, nanos(e.Time), nth, e.Question)
	// Some forks give their copies new ids, so the id counts only where the time is too coarse to tell.
	if e.Time.Nanosecond() == 0 {
		said += e.EventID
	}
	if e.Time.IsZero() && e.EventID == "" {
		said += fmt.Sprintln(c.ID, e.Seq)
	}
	sum := sha256.Sum256([]byte(said))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// hash stands for a forgotten session, so that not even its id is left.
func (n name) hash() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(n.agent+"\x00"+n.id))) }
