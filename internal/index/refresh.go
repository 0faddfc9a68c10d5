package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Changes counts what a refresh did.
type Changes struct {
	Read   int // transcripts that were new, changed or outdated
	Failed int // those that could not be read
	Left   int // those that there was no time for
}

// refresh brings the index up to date with the sessions listed, and with those it knows besides.
func (x *Index) refresh(ctx context.Context, listed []transcript.Ref) error {
	steady := context.WithoutCancel(ctx) // work that is done is saved, even past a deadline
	stale, unread, err := x.compare(steady, listed)
	if err != nil || len(stale)+len(unread) == 0 {
		return err
	}
	b := &batch{index: x}
	failed, err := x.readAll(ctx, x.ordered(ctx, stale), b)
	for _, u := range append(unread, x.known(failed)...) {
		if err == nil {
			err = x.keep(ctx, u, b)
		}
	}
	if err == nil {
		err = b.flush(ctx)
	}
	if x.Changes.Left > 0 {
		x.warn(fmt.Sprintf("time ran out with %d of %d sessions unread; `archie scan` reads the rest", x.Changes.Left, len(stale)))
	}
	if x.unwritable != nil && !busy(x.unwritable) {
		x.warn(fmt.Sprintf("cannot write %s (%v); answering from the transcripts", x.name(), x.unwritable))
	}
	for _, s := range x.stores() {
		if err == nil {
			err = s.loadSessions(steady)
		}
	}
	x.noteGone(unread)
	return err
}

// compare returns the transcripts that need reading, and the stored sessions
// that need a change without one. Not being listed says little, since this run
// may search other folders than the last, so each such session is looked for.
func (x *Index) compare(ctx context.Context, listed []transcript.Ref) (stale []transcript.Ref, unread []*Session, err error) {
	stored, forgotten, today := map[name]*Session{}, map[string]bool{}, versions()
	var all []*Session
	if x.file != nil {
		all, stored = x.file.sessions, make(map[name]*Session, len(x.file.sessions))
		err = each(x.file.db.QueryContext(ctx, `SELECT hash FROM forgotten`))(func(row *sql.Rows) error {
			var hash string
			err := row.Scan(&hash)
			forgotten[hash] = true
			return err
		})
	}
	for _, session := range all {
		stored[nameOf(session.Ref)] = session
	}
	for _, ref := range listed {
		session := stored[nameOf(ref)]
		delete(stored, nameOf(ref))
		if former := (name{ref.Agent, ref.Former}); ref.Former != "" {
			delete(stored, former)
			if forgotten[former.hash()] {
				continue
			}
		}
		if session == nil && !forgotten[nameOf(ref).hash()] || session != nil && !session.current(ref, today) {
			stale = append(stale, ref)
		}
	}
	locator := x.Finder.Locator()
	for _, session := range all {
		if stored[nameOf(session.Ref)] == nil || !x.Finder.Chosen(session.Agent) {
			continue
		}
		ref, presence := session.Ref, sessions.Gone
		if !session.Gone {
			ref, presence = locator.Locate(ref)
		}
		switch {
		case presence == sessions.Present && !session.current(ref, today):
			stale = append(stale, ref)
		case presence == sessions.Gone && !session.Gone, presence != sessions.Present && outdated(session):
			session.Gone = presence == sessions.Gone
			unread = append(unread, session)
		}
	}
	return stale, unread, err
}

// remasked marks the rules of a session that was masked again without being read.
// They then differ from today's, so it is read as soon as it can be.
const remasked = " remasked"

func outdated(session *Session) bool {
	return strings.TrimSuffix(session.versions, remasked) != versions()
}

// known returns the stored sessions among refs that are outdated.
func (x *Index) known(refs map[name]bool) (found []*Session) {
	if x.file != nil {
		for _, session := range x.file.sessions {
			if refs[nameOf(session.Ref)] && outdated(session) {
				found = append(found, session)
			}
		}
	}
	return found
}

// keep updates a session whose transcript cannot be read.
func (x *Index) keep(ctx context.Context, session *Session, b *batch) error {
	if !outdated(session) {
		return b.add(ctx, &change{Ref: session.Ref, gone: session.Gone})
	}
	record, err := x.Record(context.WithoutCancel(ctx), session)
	if errors.Is(err, sql.ErrNoRows) {
		return nil // forgotten meanwhile
	} else if err != nil {
		return err
	}
	c := rewrite(record)
	c.gone, c.versions = session.Gone, c.versions+remasked
	return b.add(ctx, c)
}

// noteGone keeps in mind which sessions are gone, in case the file could not be told.
func (x *Index) noteGone(unread []*Session) {
	gone := map[int64]bool{}
	for _, session := range unread {
		gone[session.key] = session.Gone
	}
	if x.file != nil {
		for _, session := range x.file.sessions {
			session.Gone = session.Gone || gone[session.key]
		}
	}
}

// ordered puts first the sessions that are wanted first.
func (x *Index) ordered(ctx context.Context, refs []transcript.Ref) []transcript.Ref {
	if x.First == nil {
		return refs
	}
	wanted := map[name]bool{}
	for header := range x.Finder.Headers(refs) {
		if ctx.Err() != nil {
			break
		}
		wanted[nameOf(header.Ref)] = x.First(header.Dir)
	}
	var first, rest []transcript.Ref
	for _, ref := range refs {
		if wanted[nameOf(ref)] {
			first = append(first, ref)
		} else {
			rest = append(rest, ref)
		}
	}
	return append(first, rest...)
}
