package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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
	gone bool // only the index has it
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
func (a *App) open(ctx context.Context, at target, view View, receipt *report.Receipt) (s *session, err error) {
	if !at.gone {
		s, err = a.fromTranscript(ctx, at.Source, view)
	}
	// A transcript that has been overwritten is as good as gone.
	if at.gone || errors.Is(err, agent.ErrNotTranscript) && at.ID != "" && store.Exists(a.Finder.Env) {
		s, err = a.fromIndex(ctx, at.Ref, receipt, cmp.Or[error](err, a.Finder.NotFound(at.ID)))
	}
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
		receipt.Warnings = append(receipt.Warnings, fmt.Sprintf("the message at seq %d has more than %d questions or flag lines; the rest are not listed",
			s.entries[n].Asked.Seq, rules.MostAsks))
	}
	return s, nil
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
	var kept []*digest.Record
	for _, part := range slices.Backward(glance.Parts(ctx, store.NameOf(read.Ref))) {
		// A copy that is named by its path is shown as it is, and so is anything under other rules than the index's.
		ours := (source.ID != "" || part.Path == read.Path) && cmp.Or(view.Method, rules.Default) == rules.Default
		if !ours || part.Part == 0 && !part.Shrunk(read) {
			continue
		}
		stored, err := part.Record(ctx, a.Finder.Env.Home)
		if err != nil {
			continue // the transcript is answer enough, and the next search mends the index
		}
		if lost := stored.LostFrom(a.digest(read, View{}).Record(), false); lost != nil {
			kept = append(kept, lost)
		}
	}
	return a.sessionOf(a.digest(read, view), kept, glance.Dismissed), nil
}

// fromIndex returns what the index kept of a session, or else the error otherwise.
func (a *App) fromIndex(ctx context.Context, ref transcript.Ref, receipt *report.Receipt, otherwise error) (*session, error) {
	var kept []*digest.Record
	err := a.useIndex(ctx, indexer.Options{}, receipt, func(ctx context.Context, x *indexer.Index) error {
		kept = nil
		for _, part := range x.Sessions() {
			if !part.Is(ref) {
				continue
			}
			record, err := x.Record(ctx, part)
			if err != nil {
				return err
			}
			kept = append(kept, record)
		}
		return nil
	})
	if err != nil || len(kept) == 0 {
		return nil, cmp.Or(err, otherwise)
	}
	slices.SortStableFunc(kept, func(a, b *digest.Record) int {
		return cmp.Or(min(1, len(b.Said))-min(1, len(a.Said)), b.Ended.Compare(a.Ended))
	})
	return a.sessionOf(nil, kept, a.dismissed(ctx)), nil
}

// dismissed returns the asks that were closed by hand.
func (a *App) dismissed(ctx context.Context) store.Dismissed {
	glance := store.GlanceAt(ctx, store.Path(a.Finder.Env))
	defer glance.Close()
	return glance.Dismissed
}
