package archie

import (
	"context"
	"errors"
	"slices"

	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/sessions"
)

// ScanQuery says what a scan lets in again, if anything.
type ScanQuery struct {
	Session string // it alone is read, even if it was forgotten: an id, a prefix or a path
	Repo    string // a repository that was forgotten: a folder in it, or its name
}

// Scan is what a scan read, and the index after it.
type Scan struct {
	Receipt Receipt `json:"receipt"`
	Read    int     `json:"read"`
	Failed  int     `json:"failed"`
	Index   Index   `json:"index"`
}

// Index describes the index.
type Index struct {
	Path      string   `json:"path"`
	Bytes     int64    `json:"bytes"`
	Format    int      `json:"format"` // 0 where there is no index yet
	Sessions  int      `json:"sessions"`
	Gone      int      `json:"gone"`
	Forgotten int      `json:"forgotten"`
	Asks      int      `json:"asks"`
	Messages  int      `json:"messages"`
	Excluded  []string `json:"excluded,omitempty"` // the repositories that were forgotten
}

// Scan brings the index up to date.
func (a *Archive) Scan(ctx context.Context, q ScanQuery) (*Scan, error) {
	r := &Scan{Receipt: a.begin(View{})}
	err := a.useIndex(index.Write, &r.Receipt, func(x *index.Index) (err error) {
		if q.Repo != "" {
			if err := a.admitRepo(x, q.Repo, &r.Receipt); err != nil {
				return err
			}
			q.Repo = "" // it is in, should this run again on a salvaged index
		}
		changes := index.Changes{Read: 1}
		if q.Session != "" {
			err = a.admitSession(ctx, x, q.Session)
		} else {
			changes, err = x.Refresh(ctx)
		}
		if err != nil {
			return err
		}
		r.Read, r.Failed = changes.Read, changes.Failed
		r.Index, err = a.indexOf(x)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Index.Sessions+r.Index.Forgotten+r.Failed == 0 {
		r.Receipt.warn(a.mask(a.finder().Unlisted("").Error(), View{}))
	}
	a.finish(&r.Receipt)
	return r, nil
}

func (a *Archive) admitRepo(x *index.Index, name string, receipt *Receipt) error {
	repo, err := a.repoNamed(name, x.Excluded())
	if _, ambiguous := errors.AsType[ambiguousRepo](err); ambiguous {
		return err
	}
	at := slices.IndexFunc(x.Excluded(), func(excluded paths.Repo) bool { return excluded.Has(repo) })
	if err != nil || at < 0 {
		receipt.warn(a.mask("no forgotten repository holds "+a.env().Abs(name)+", so there was nothing to let in", View{}))
		return nil
	}
	return x.AdmitRepo(x.Excluded()[at])
}

func (a *Archive) admitSession(ctx context.Context, x *index.Index, name string) error {
	found, err := a.transcriptOf(name)
	if err != nil {
		return err
	}
	return x.Admit(ctx, found)
}

// transcriptOf finds a transcript by an id, a prefix or a path, and gives it its id.
func (a *Archive) transcriptOf(name string) (sessions.Found, error) {
	if name == "-" {
		return sessions.Found{}, errStdinNotStored
	}
	found, err := a.finder().Resolve(sessions.Selector{Session: name, Paths: true})
	if err != nil || found.ID != "" {
		return found, err
	}
	header, err := a.finder().Agent(found.Agent).Peek(found.Source)
	if err != nil {
		return found, &sessions.ReadError{Path: found.Path, Err: err}
	}
	found.Ref = header.Ref
	return found, nil
}

func (a *Archive) indexOf(x *index.Index) (Index, error) {
	stats, err := x.Stats()
	stats.Path = a.mask(stats.Path, View{})
	for i, root := range stats.Excluded {
		stats.Excluded[i] = a.mask(root, View{})
	}
	return Index(stats), err
}
