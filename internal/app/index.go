package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"archie/internal/indexer"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// Scan brings the index up to date. Given a session, it reads only that one, even if it was forgotten.
func (a *App) Scan(ctx context.Context, session string) (*report.Scan, error) {
	r := &report.Scan{Receipt: a.begin(View{})}
	var ref transcript.Ref
	if session != "" {
		var err error
		if ref, err = a.transcriptOf(session); err != nil {
			return nil, err
		}
	}
	err := a.useIndex(ctx, indexer.Options{MustWrite: true, Refresh: session == ""}, &r.Receipt, func(ctx context.Context, x *indexer.Index) (err error) {
		if session != "" {
			if err := x.Admit(ctx, ref); err != nil {
				return err
			}
		}
		r.Read, r.Failed = x.Changes.Read, x.Changes.Failed
		r.Index, err = a.describe(ctx, x)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Index.Sessions+r.Index.Forgotten+r.Failed == 0 {
		r.Receipt.Warnings = append(r.Receipt.Warnings, a.mask(a.Finder.NotFound("").Error(), View{}))
	}
	a.finish(&r.Receipt)
	return r, nil
}

var errStdinNotStored = errors.New("standard input is never stored in the index: give an id or a path")

// transcriptOf finds a transcript by an id, a prefix or a path.
func (a *App) transcriptOf(session string) (transcript.Ref, error) {
	if session == "-" {
		return transcript.Ref{}, errStdinNotStored
	}
	found, err := a.Finder.Resolve(sessions.Selector{Session: session, Paths: true})
	if err != nil || found.ID != "" {
		return found.Ref, err
	}
	header, err := a.Finder.Agent(found.Agent).Peek(found.Source)
	if err != nil {
		return transcript.Ref{}, &sessions.ReadError{Path: found.Path, Err: err}
	}
	return header.Ref, nil
}

// Index describes the index as it stands: it reads no transcript, and makes no file.
func (a *App) Index(ctx context.Context) (described report.Index, err error) {
	if !store.Exists(a.Finder.Env) {
		return report.Index{Path: a.mask(store.Path(a.Finder.Env), View{})}, nil
	}
	err = a.useIndex(ctx, indexer.Options{}, &report.Receipt{}, func(ctx context.Context, x *indexer.Index) (err error) {
		described, err = a.describe(ctx, x)
		return err
	})
	return described, err
}

func (a *App) describe(ctx context.Context, x *indexer.Index) (report.Index, error) {
	file, err := x.File()
	if err != nil {
		return report.Index{Path: a.mask(store.Path(a.Finder.Env), View{})}, err
	}
	stats, err := file.Stats(ctx)
	stats.Path = a.mask(stats.Path, View{})
	return report.Index(stats), err
}

// ForgetQuery chooses sessions in one of three ways.
type ForgetQuery struct {
	Session string    // an id, a prefix or a path
	Before  time.Time // those in which nothing was said from then on
	Gone    bool      // those whose transcript was deleted
}

// Forget removes sessions from the index for good, if agreed says so. That is not asked where none was chosen.
func (a *App) Forget(ctx context.Context, q ForgetQuery, agreed func(*report.Forget) error) (*report.Forget, error) {
	r := &report.Forget{Receipt: a.begin(View{})}
	// The refresh finds what is gone, and the sessions and forks that were never read.
	err := a.useIndex(ctx, indexer.Options{MustWrite: true, Refresh: true}, &r.Receipt, func(ctx context.Context, x *indexer.Index) error {
		file, err := x.File()
		if err != nil {
			return err
		}
		chosen, err := a.choose(ctx, x, file, q)
		if err != nil {
			return err
		}
		var forks []*store.Session
		if r.Asks, forks, err = file.Forks(ctx, chosen, x.Sessions()); err != nil {
			return err
		}
		r.Sessions, r.Forks, r.Gone = idsOf(chosen), idsOf(forks), 0
		for _, session := range chosen {
			if session.Gone {
				r.Gone++
			}
		}
		if len(chosen) > 0 {
			if err := agreed(r); err != nil {
				return err
			}
		}
		return file.Forget(ctx, chosen)
	})
	if err != nil {
		return nil, err
	}
	for _, aside := range store.SetAside(store.Path(a.Finder.Env)) {
		warning := aside + ", an index that was corrupt, may hold the same text; delete it to be rid of that"
		r.Receipt.Warnings = append(r.Receipt.Warnings, a.mask(warning, View{}))
	}
	a.finish(&r.Receipt)
	return r, nil
}

func (a *App) choose(ctx context.Context, x *indexer.Index, file *store.DB, q ForgetQuery) ([]*store.Session, error) {
	switch {
	case q.Gone:
		return slices.DeleteFunc(x.Sessions(), func(s *store.Session) bool { return !s.Gone }), nil
	case q.Session == "":
		return file.EndedBefore(ctx, x.Sessions(), q.Before)
	}
	if session, err := x.Find(q.Session); session != nil || err != nil {
		return []*store.Session{session}, err
	}
	ref, err := a.transcriptOf(q.Session)
	for _, session := range x.Sessions() {
		if session.Is(ref) {
			return []*store.Session{session}, nil
		}
	}
	return []*store.Session{{Ref: ref}}, err
}

func idsOf(list []*store.Session) []string {
	ids := make([]string, len(list))
	for i, session := range list {
		ids[i] = session.ID
	}
	slices.Sort(ids)
	return ids
}
