package indexer

import (
	"cmp"
	"context"
	"fmt"

	"archie/internal/sessions"
	"archie/internal/store"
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
	missed, err := x.readAll(ctx, x.ordered(ctx, stale), b)
	if err != nil {
		return err
	}
	for _, session := range x.stored() {
		if missed[store.NameOf(session.Ref)] && session.Outdated() {
			unread = append(unread, session)
		}
	}
	gone := map[store.Name]bool{}
	for _, session := range unread {
		gone[store.NameOf(session.Ref)] = session.Gone
		c, err := session.Upkeep(steady, x.Finder.Env.Home)
		if err == nil {
			err = b.add(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	err = b.flush(ctx)
	if x.Changes.Left > 0 {
		x.warn(fmt.Sprintf("time ran out with %d of %d sessions unread; `archie scan` reads the rest", x.Changes.Left, len(stale)))
	}
	if x.file.Unwritable != nil && !store.Busy(x.file.Unwritable) {
		x.warn(fmt.Sprintf("cannot write %s (%v); answering from the transcripts", x.name(), x.file.Unwritable))
	}
	for _, db := range x.databases() {
		err = cmp.Or(err, db.Reload(steady))
	}
	for _, session := range x.stored() { // in case the file could not be told
		session.Gone = session.Gone || gone[store.NameOf(session.Ref)]
	}
	return err
}

// stored returns the sessions in the file.
func (x *Index) stored() []*store.Session {
	if x.file.DB == nil {
		return nil
	}
	return x.file.Sessions
}

// compare returns the transcripts that need reading, and the stored sessions
// that need a change without one. Not being listed says little, since this run
// may search other folders than the last, so each such session is looked for.
func (x *Index) compare(ctx context.Context, listed []transcript.Ref) (stale []transcript.Ref, unread []*store.Session, err error) {
	forgotten := func(store.Name) bool { return false }
	if x.file.DB != nil {
		forgotten, err = x.file.Forgotten(ctx)
	}
	unlisted := make(map[store.Name]*store.Session, len(x.stored()))
	for _, session := range x.stored() {
		unlisted[store.NameOf(session.Ref)] = session
	}
	for _, ref := range listed {
		name, former := store.NameOf(ref), store.Name{Agent: ref.Agent, ID: ref.Former}
		session := unlisted[name]
		delete(unlisted, name)
		delete(unlisted, former)
		switch {
		case ref.Former != "" && forgotten(former):
		case session == nil && !forgotten(name), session != nil && !session.Current(ref):
			stale = append(stale, ref)
		}
	}
	locator := x.Finder.Locator()
	for _, session := range x.stored() {
		if unlisted[store.NameOf(session.Ref)] == nil || !x.Finder.Chosen(session.Agent) {
			continue
		}
		ref, presence := session.Ref, sessions.Gone
		if !session.Gone {
			ref, presence = locator.Locate(ref)
		}
		switch {
		case presence == sessions.Present && !session.Current(ref):
			stale = append(stale, ref)
		case presence == sessions.Gone && !session.Gone, presence != sessions.Present && session.Outdated():
			session.Gone = presence == sessions.Gone
			unread = append(unread, session)
		}
	}
	return stale, unread, err
}

// ordered puts first the sessions that are wanted first.
func (x *Index) ordered(ctx context.Context, refs []transcript.Ref) []transcript.Ref {
	if x.First == nil {
		return refs
	}
	wanted := map[store.Name]bool{}
	for header := range x.Finder.Headers(refs) {
		if ctx.Err() != nil {
			break
		}
		wanted[store.NameOf(header.Ref)] = x.First(header.Dir)
	}
	var first, rest []transcript.Ref
	for _, ref := range refs {
		if wanted[store.NameOf(ref)] {
			first = append(first, ref)
		} else {
			rest = append(rest, ref)
		}
	}
	return append(first, rest...)
}
