package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"archie/internal/agent"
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

// target is where the session that a selector means is to be had.
type target struct {
	sessions.Found
	gone bool  // only the index can have it
	why  error // what to say if the index has not got it either
}

// load reads the session that a selector means, and describes it in the receipt.
func (a *App) load(ctx context.Context, selector sessions.Selector, view View, receipt *report.Receipt) (*session, error) {
	at, err := a.resolve(ctx, selector, receipt)
	if err != nil {
		return nil, err
	}
	return a.open(ctx, at, view, receipt)
}

// resolve asks the index only about a name that no transcript has. It may know
// where that transcript is, and else it has what was in it.
func (a *App) resolve(ctx context.Context, selector sessions.Selector, receipt *report.Receipt) (at target, err error) {
	found, missing := a.Finder.Resolve(selector)
	_, notFound := errors.AsType[*sessions.NotFoundError](missing)
	if selector.Paths && errors.Is(missing, agent.ErrNotTranscript) && store.Exists(a.Finder.Env) {
		at.Path, at.Handle = a.Finder.Env.Abs(selector.Session), selector.Session
		at.gone, at.why = true, missing
		return at, nil
	}
	if !notFound || selector.Session == "" || !store.Exists(a.Finder.Env) {
		return target{Found: found}, missing
	}
	err = a.useIndex(ctx, indexer.Options{}, receipt, func(_ context.Context, x *indexer.Index) error {
		parts, err := x.Find(selector.Session)
		if len(parts) == 0 {
			return cmp.Or(err, missing)
		}
		ref, presence := a.Finder.Locator().Locate(parts[0].Ref)
		at.Ref, at.Handle, at.gone = ref, sessions.ShortID(ref.ID, x.IDs()), presence != sessions.Present
		return nil
	})
	return at, err
}

// open reads the session at a target, and describes it in the receipt.
func (a *App) open(ctx context.Context, at target, view View, receipt *report.Receipt) (*session, error) {
	s, err := a.read(ctx, at, view, receipt)
	if err != nil {
		return nil, err
	}
	switch {
	case s.source != s.read:
		view, at.Note = View{}, "the transcript is gone; this is what the index kept of it, redacted"
		receipt.SourceGone, receipt.Redacted, receipt.Method = true, true, rules.Default
	case len(s.kept) > 0:
		at.Note = "the transcript has lost a part; what the index kept of that is included, redacted"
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
		receipt.Warnings = append(receipt.Warnings, capped(fmt.Sprint("seq ", s.entries[n].Asked.Seq)))
	}
	return s, nil
}

// capped is the warning that the message at a place has too many asks.
func capped(place string) string {
	return fmt.Sprintf("the message at %s has more than %d questions or flag lines; the rest are not listed", place, rules.MostAsks)
}

// read takes a session from its transcript, or from the index where that is gone, overwritten or emptied.
func (a *App) read(ctx context.Context, at target, view View, receipt *report.Receipt) (s *session, err error) {
	if !at.gone {
		s, err = a.fromTranscript(ctx, at.Source, view)
	}
	emptied := s != nil && len(s.read.Events) == 0 && len(s.kept) == 0
	overwritten := emptied || errors.Is(err, agent.ErrNotTranscript)
	if !at.gone && (!overwritten || !store.Exists(a.Finder.Env)) {
		return s, err
	}
	kept, unusable := a.keptOf(ctx, at.Ref, receipt)
	switch {
	case len(kept) > 0:
		return a.sessionOf(nil, kept, a.dismissed(ctx)), nil
	case at.gone:
		return nil, cmp.Or[error](unusable, at.why, a.Finder.NotFound(at.ID))
	}
	return s, err
}

// fromTranscript reads a transcript, and adds what the index knows of it: what was dismissed, and what it has lost.
func (a *App) fromTranscript(ctx context.Context, source agent.Source, view View) (*session, error) {
	glanced := make(chan *store.Glance, 1)
	go func() { glanced <- store.GlanceAt(ctx, store.Path(a.Finder.Env)) }()
	read, err := a.Finder.Read(source)
	glance := <-glanced
	defer glance.Close()
	if err != nil {
		return nil, err
	}
	return a.withIndex(ctx, glance, read, source.ID != "", view), nil
}

// withIndex adds what a glance sees to a session that has been read. listed says that it was found by its id, and not by a path.
func (a *App) withIndex(ctx context.Context, glance *store.Glance, read *transcript.Session, listed bool, view View) *session {
	var kept []*digest.Record
	masked := sync.OnceValue(func() *digest.Session { return a.digest(read, View{}) })
	record := sync.OnceValue(func() *digest.Record { return masked().Record() })
	for _, part := range slices.Backward(glance.Parts(ctx, store.NameOf(read.Ref))) {
		// A copy that is named by its path is shown as it is, and so is anything under other rules than the index's.
		ours := (listed || part.Path == read.Path) && cmp.Or(view.Method, rules.Default) == rules.Default
		if !ours || part.Part == 0 && part.Intact(ctx, masked()) {
			continue
		}
		stored, err := part.Record(ctx, a.Finder.Env.Home)
		if err != nil {
			continue // the transcript is answer enough, and the next search mends the index
		}
		if lost := stored.LostFrom(record(), part.Part == 0 && part.Outdated()); lost != nil {
			kept = append(kept, lost)
		}
	}
	return a.sessionOf(a.digest(read, view), kept, glance.Dismissed)
}

// keptOf returns the stored parts of a session that are gone or have messages, the newest first. A ref with no id goes by its path.
func (a *App) keptOf(ctx context.Context, ref transcript.Ref, receipt *report.Receipt) (kept []*digest.Record, err error) {
	err = a.useIndex(ctx, indexer.Options{}, receipt, func(ctx context.Context, x *indexer.Index) error {
		kept = nil
		for _, part := range x.Sessions() {
			if byPath := ref.ID == "" && part.Path == ref.Path; !byPath && !part.Is(ref) {
				continue
			}
			record, err := x.Record(ctx, part)
			if err != nil {
				return err
			}
			if len(record.Said) > 0 || part.Gone {
				kept = append(kept, record)
			}
		}
		return nil
	})
	slices.SortStableFunc(kept, func(a, b *digest.Record) int {
		return cmp.Or(min(1, len(b.Said))-min(1, len(a.Said)), b.Ended.Compare(a.Ended))
	})
	return kept, err
}

// dismissed returns the asks that were closed by hand.
func (a *App) dismissed(ctx context.Context) store.Dismissed {
	glance := store.GlanceAt(ctx, store.Path(a.Finder.Env))
	defer glance.Close()
	return glance.Dismissed
}
