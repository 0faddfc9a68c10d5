package store

import (
	"context"
	"slices"

	"archie/internal/digest"
)

// Change is one session's news, made ready outside any transaction so that the lock is held briefly.
type Change struct {
	Session          // its row, as it is to be
	content *content // nil where only Gone changes
	home    string   // the folder that its text shows as ~
	read    bool     // it comes from the transcript, and not from what was stored
}

// Rewrite is the change that stores a record which was just read.
func Rewrite(record *digest.Record, home string) *Change {
	row := Session{Header: record.Header, Ended: record.Ended, damage: record.Damage, versions: versions()}
	return &Change{Session: row, content: contentOf(record), home: home, read: true}
}

// WithoutTranscript is the change for a session whose transcript cannot be read: it stores
// whether that is gone, and masks and indexes the session again if it is outdated.
func (s *Session) WithoutTranscript(ctx context.Context, home string) (*Change, error) {
	c := &Change{Session: *s, home: home}
	if !s.Outdated() {
		return c, nil
	}
	record, err := s.Record(ctx, home)
	if err != nil {
		return nil, err
	}
	c.Title, c.versions, c.content = record.Title, versions()+remasked, contentOf(record)
	return c, nil
}

// Prepare finds the terms of all of a change's text, which is otherwise left
// until a row proves to be new. For a new session, that is better done on another core.
func (c *Change) Prepare() {
	for i := range c.content.Said {
		c.content.termsOf(i)
	}
	c.content.words = nil
}

// Weight is about how many bytes a change writes.
func (c *Change) Weight() int {
	const row = 1 << 10
	if c.content == nil {
		return row
	}
	n := row * (1 + len(c.content.Asks))
	for _, m := range c.content.Said {
		n += len(m.Text)
	}
	return n
}

// Apply makes all of the changes or none. A transcript's time is in the same
// transaction as its rows, so no crash leaves it looking indexed.
func (db *DB) Apply(ctx context.Context, changes ...*Change) error {
	return db.write(ctx, func(w *writer) {
		w.fail(db.loadExcluded(w.ctx, w.tx))
		for _, c := range changes {
			w.apply(c)
		}
	})
}

func (w *writer) apply(c *Change) {
	name := NameOf(c.Ref)
	if c.content == nil {
		w.exec(`UPDATE sessions SET gone = ? WHERE agent = ? AND id = ? AND part = ? AND path = ?`, c.Gone, c.Agent, c.ID, c.Part, c.Path)
		return
	}
	if w.forgotten(name) { // perhaps while it was being read
		return
	}
	if c.Former != "" {
		w.rename(Name{c.Agent, c.Former}, name)
	}
	parts, err := w.db.parts(w.ctx, w.tx, name)
	w.fail(err)
	row := c.Session
	row.key = 0
	if at := slices.IndexFunc(parts, func(s *Session) bool { return s.Part == c.Part }); at >= 0 {
		row.key, row.admitted = parts[at].key, c.admitted || parts[at].admitted
		if parts[at].Outdated() {
			w.remaskSummaries(name)
			w.leftTraces()
		}
	}
	if repo := w.db.Excluding(c.Dir); repo != "" && !row.admitted && c.read {
		w.forget(name, repo)
		return
	}
	if c.read && c.Part == 0 {
		w.exec(`DELETE FROM unreadable WHERE session = ?`, name.hash())
		w.keepLost(parts, c)
		row.Title = c.Title
	}
	w.put(&row, c.content)
}

// rename follows a session whose id has changed.
func (w *writer) rename(from, to Name) {
	w.exec(`UPDATE OR IGNORE sessions SET id = ? WHERE agent = ? AND id = ?`, to.ID, from.Agent, from.ID)
	w.exec(`UPDATE summaries SET session = ? WHERE session = ?`, to.hash(), from.hash())
	w.exec(`UPDATE dismissed SET session = ? WHERE session = ?`, to.hash(), from.hash())
}

// keepLost runs before a session's new reading replaces its part 0. What that
// part has and the reading lacks becomes a part of its own, and the earlier
// lost parts give up whatever the transcript has got back.
func (w *writer) keepLost(parts []*Session, c *Change) {
	for _, part := range parts {
		if part.Part == 0 && c.content.hasAll(w.hashes("messages", part.key)) {
			continue // it has only grown
		}
		stored, err := part.record(w.ctx, w.tx, c.home)
		w.fail(err)
		otherRules := part.Part == 0 && part.versions != versions()
		lost := stored.LostFrom(c.content.Record, otherRules)
		if !otherRules || lost != nil || len(parts) > 1 { // else today's rules have all that the older ones had to go by
			c.content.KeepMasks(stored)
			c.content, c.Title = contentOf(c.content.Record), c.content.Title
		}
		if lost == nil {
			if part.Part > 0 {
				w.remove(part.key)
			}
			continue
		}
		row := *part
		row.Title, row.Gone, row.versions = lost.Title, true, versions()+remasked
		if part.Part == 0 {
			row.key, row.Part = 0, parts[len(parts)-1].Part+1
		}
		w.put(&row, contentOf(lost))
	}
}

// remove deletes a part of a session, and every row that was made from it.
func (w *writer) remove(session int64) {
	w.putContent(session, contentOf(&digest.Record{}))
	w.exec(`DELETE FROM sessions WHERE key = ?`, session)
}
