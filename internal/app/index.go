package app

import (
	"context"
	"errors"

	"archie/internal/indexer"
	"archie/internal/report"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// ScanQuery says what a scan lets in again, if anything.
type ScanQuery struct {
	Session string // it alone is read, even if it was forgotten: an id, a prefix or a path
	Repo    string // a folder of a repository that was forgotten
}

// Scan brings the index up to date.
func (a *App) Scan(ctx context.Context, q ScanQuery) (*report.Scan, error) {
	r := &report.Scan{Receipt: a.begin(View{})}
	options := indexer.Options{MustWrite: true, Refresh: q.Session == ""}
	if q.Repo != "" {
		options.Admit = a.Finder.Env.Abs(q.Repo)
	}
	err := a.useIndex(ctx, options, &r.Receipt, func(ctx context.Context, x *indexer.Index) (err error) {
		if q.Session != "" {
			ref, err := a.transcriptOf(q.Session)
			if err == nil {
				err = x.AdmitSession(ctx, ref)
			}
			if err != nil {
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
	for i, root := range stats.Excluded {
		stats.Excluded[i] = a.mask(root, View{})
	}
	return report.Index(stats), err
}
