package indexer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"archie/internal/agent"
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
		return cmp.Or(err, x.scrub(ctx))
	}
	if x.Behind != nil && x.backlog(stale) > muchToRead {
		x.Behind()
	}
	b := &batch{index: x}
	missed, err := x.readAll(ctx, x.ordered(ctx, stale), b)
	if err != nil {
		return err
	}
	for _, session := range x.stored() {
		failure, notRead := missed[store.NameOf(session.Ref)]
		overwritten := errors.Is(failure, agent.ErrNotTranscript) && !session.Gone
		if notRead && session.Part == 0 && (overwritten || session.Outdated()) {
			session.Gone = session.Gone || overwritten
			unread = append(unread, session)
		}
	}
	gone := map[store.Name]bool{}
	for _, session := range unread {
		if session.Part == 0 {
			gone[store.NameOf(session.Ref)] = session.Gone
		}
		c, err := session.WithoutTranscript(steady, x.Finder.Env.Home)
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
	return cmp.Or(err, x.scrub(ctx))
}

// scrub rids the file of text that has been masked since it was stored. That rewrites
// the file, so where time is short, or it fails, it is left for the next refresh.
func (x *Index) scrub(ctx context.Context) error {
	if _, hurried := ctx.Deadline(); hurried || x.file.DB == nil || x.file.Unwritable != nil {
		return nil
	}
	if err := x.file.Scrub(ctx); store.Corrupt(err) {
		return err
	}
	return nil
}

// muchToRead is how many bytes of transcripts take a good part of a second.
const muchToRead = 32 << 20

func (x *Index) backlog(stale []transcript.Ref) (bytes int64) {
	for _, ref := range stale {
		if !x.has(ref) {
			bytes += ref.Size
		}
	}
	return bytes
}

// has reports whether a transcript has been read already.
func (x *Index) has(ref transcript.Ref) bool {
	return x.Have != nil && store.NameOf(x.Have.Ref) == store.NameOf(ref) && x.Have.Path == ref.Path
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
		if session.Part == 0 {
			unlisted[store.NameOf(session.Ref)] = session
		} else if session.Outdated() {
			unread = append(unread, session)
		}
	}
	locator := x.Finder.Locator()
	for _, ref := range listed {
		name, former := store.NameOf(ref), store.Name{Agent: ref.Agent, ID: ref.Former}
		session := unlisted[name]
		delete(unlisted, name)
		delete(unlisted, former)
		if session != nil && session.Path != ref.Path {
			if before, presence := locator.Locate(session.Ref); presence == sessions.Present && x.Finder.Fuller(before, ref) {
				ref = before
			}
		}
		keptOut := session == nil && forgotten(name) || ref.Former != "" && forgotten(former)
		if !keptOut && (session == nil || !session.Current(ref)) {
			stale = append(stale, ref)
		}
	}
	for _, session := range x.stored() {
		if unlisted[store.NameOf(session.Ref)] != session || !x.Finder.Chosen(session.Agent) {
			continue
		}
		// Even one that was gone is looked for: its disk may be back.
		ref, presence := locator.Locate(session.Ref)
		justGone := presence == sessions.Gone && !session.Gone
		switch {
		case presence == sessions.Present && !session.Current(ref):
			stale = append(stale, ref)
		case justGone, presence != sessions.Present && session.Outdated():
			session.Gone = session.Gone || justGone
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
		switch {
		case x.has(ref):
			first = slices.Insert(first, 0, ref)
		case wanted[store.NameOf(ref)]:
			first = append(first, ref)
		default:
			rest = append(rest, ref)
		}
	}
	return append(first, rest...)
}
