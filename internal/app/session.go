package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"archie/internal/digest"
	"archie/internal/indexer"
	"archie/internal/paths"
	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// session is one session as it stands now: from its transcript, or else from the index.
type session struct {
	transcript.Header                 // its title is masked
	read              *digest.Session // nil where the transcript is gone
	source            digest.Source
	entries           []entry // newest first
}

// entry is an ask of a session, which can be counted and filtered before its text is masked.
type entry struct {
	rules.State
	source digest.Source
	place  int // among the source's asks
}

func (e *entry) ask() *digest.Ask {
	ask := e.source.Ask(e.place)
	ask.State = e.State
	return &ask
}

func (a *App) sessionOf(header transcript.Header, source digest.Source) *session {
	s := &session{Header: header, source: source}
	now := a.Now()
	for i, state := range source.States() {
		s.entries = append(s.entries, entry{state.At(now), source, i})
	}
	return s
}

func (s *session) report(e *entry) report.Ask { return report.AskOf(s.ID, e.ask()) }

func (s *session) record() *digest.Record {
	if s.read != nil {
		return s.read.Record()
	}
	return s.source.(*digest.Record)
}

func (s *session) counts() (counts report.Counts) {
	for i := range s.entries {
		counts.Add(&s.entries[i].State)
	}
	return counts
}

// target is where the session that a selector means is to be had.
type target struct {
	sessions.Found
	kept *digest.Record // set where its transcript is gone
}

// load reads the session that a selector means, and describes it in the receipt.
func (a *App) load(ctx context.Context, selector sessions.Selector, view View, receipt *report.Receipt) (*session, error) {
	at, err := a.resolve(ctx, selector, receipt)
	if err != nil {
		return nil, err
	}
	return a.open(at, view, receipt)
}

// resolve opens the index only for a name that no transcript has. The index may
// know where that transcript is, and else gives what it kept of it.
func (a *App) resolve(ctx context.Context, selector sessions.Selector, receipt *report.Receipt) (at target, err error) {
	found, missing := a.Finder.Resolve(selector)
	_, notFound := errors.AsType[*sessions.NotFoundError](missing)
	if !notFound || selector.Session == "" || !store.Exists(a.Finder.Env) {
		return target{Found: found}, missing
	}
	err = a.useIndex(ctx, indexer.Options{}, receipt, func(ctx context.Context, x *indexer.Index) error {
		stored, err := x.Find(selector.Session)
		if stored == nil {
			return cmp.Or(err, missing)
		}
		ref, presence := a.Finder.Locator().Locate(stored.Ref)
		at.Ref, at.Handle = ref, sessions.ShortID(ref.ID, x.IDs())
		if presence != sessions.Present {
			at.kept, err = x.Record(ctx, stored)
		}
		return err
	})
	return at, err
}

// open reads the session at a target, and describes it in the receipt.
func (a *App) open(at target, view View, receipt *report.Receipt) (*session, error) {
	var s *session
	if at.kept != nil {
		s, view = a.sessionOf(at.kept.Header, at.kept), View{}
		receipt.SourceGone, receipt.Redacted, receipt.Method = true, true, rules.Default
		at.Note = "the transcript is gone; this is what the index kept of it, redacted"
	} else {
		read, err := a.Finder.Read(at.Source)
		if err != nil {
			return nil, err
		}
		digested := a.digest(read, view)
		s = a.sessionOf(digested.Heading(), digested)
		s.read = digested
	}
	receipt.SessionID, receipt.Adapter = s.ID, s.Agent
	receipt.Repo = a.mask(paths.RepoName(s.Dir), view)
	receipt.SourcePath, receipt.Handle = a.mask(s.Path, view), a.mask(at.Handle, view)
	if at.Note != "" {
		receipt.Warnings = append(receipt.Warnings, a.mask(at.Note, view))
	}
	if s.read != nil && s.read.Damage.Lines > 0 {
		damage := s.read.Damage
		receipt.SkippedLines = damage.Lines
		receipt.Warnings = append(receipt.Warnings, fmt.Sprintf("skipped %s of %s; the first is line %d: %s",
			prose.Count(damage.Lines, "damaged line"), receipt.SourcePath, damage.First, damage.Cause))
	}
	if n := slices.IndexFunc(s.entries, func(e entry) bool { return e.Capped }); n >= 0 {
		receipt.Warnings = append(receipt.Warnings, fmt.Sprintf("the message at seq %d has more than %d questions or flag lines; the rest are not listed",
			s.entries[n].Asked.Seq, rules.MostAsks))
	}
	return s, nil
}
