package app

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"archie/internal/indexer"
	"archie/internal/paths"
	"archie/internal/report"
	"archie/internal/store"
	"archie/internal/transcript"
)

// ForgetQuery chooses sessions in one of four ways.
type ForgetQuery struct {
	Session string    // an id, a prefix or a path
	Repo    string    // those of the repository that this folder is in, and its later ones
	Before  time.Time // those in which nothing was said from then on
	Gone    bool      // all that no transcript holds any more
}

// Forget removes sessions from the index for good, if agreed says so. That is not asked where nothing would change.
func (a *App) Forget(ctx context.Context, q ForgetQuery, agreed func(*report.Forget) error) (*report.Forget, error) {
	r := &report.Forget{Receipt: a.begin(View{})}
	// The refresh finds what is gone or back, and the sessions and forks that were never read.
	err := a.useIndex(ctx, indexer.Options{MustWrite: true, Refresh: true}, &r.Receipt, func(ctx context.Context, x *indexer.Index) error {
		file, err := x.File()
		if err != nil {
			return err
		}
		chosen, repo, err := a.toForget(x, file, q)
		if err != nil {
			return err
		}
		var forks []*store.Session
		r.Asks, forks, err = file.Forks(ctx, chosen, x.Sessions())
		if err != nil {
			return err
		}
		counted := slices.DeleteFunc(slices.Clone(chosen), func(s *store.Session) bool { return s.Subagent })
		r.Sessions, r.Repo = idsOf(counted), a.mask(repo, View{})
		r.Forks = slices.DeleteFunc(idsOf(forks), func(id string) bool { return slices.Contains(r.Sessions, id) })
		r.Gone = len(idsOf(slices.DeleteFunc(counted, func(s *store.Session) bool { return !s.Gone })))
		if len(chosen) > 0 || repo != "" {
			if err := agreed(r); err != nil {
				return err
			}
		}
		return file.Forget(ctx, chosen, repo)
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

// toForget returns the parts of the sessions that a query chooses, and the root of its repository if it has one.
func (a *App) toForget(x *indexer.Index, file *store.DB, q ForgetQuery) (chosen []*store.Session, root string, err error) {
	switch {
	case q.Repo != "":
		repo := paths.RepoOf(a.Finder.Env.Abs(q.Repo))
		chosen = wholeSessions(file.Sessions, func(s *store.Session) bool { return repo.Holds(s.Dir) })
		if _, missing := os.Stat(repo.Root); missing != nil && len(chosen) == 0 {
			return nil, "", fmt.Errorf("there is no folder %s, and no session was in one", repo.Root)
		}
		return chosen, repo.Root, nil
	case q.Gone:
		return slices.DeleteFunc(x.Sessions(), func(s *store.Session) bool { return !s.Gone }), "", nil
	case q.Session == "":
		recent := wholeSessions(x.Sessions(), func(s *store.Session) bool { return !s.Ended.Before(q.Before) })
		return slices.DeleteFunc(x.Sessions(), func(s *store.Session) bool { return slices.Contains(recent, s) }), "", nil
	}
	if parts, err := x.Find(q.Session); len(parts) > 0 || err != nil {
		return parts, "", err
	}
	ref, err := a.transcriptOf(q.Session)
	chosen = wholeSessions(x.Sessions(), func(s *store.Session) bool { return s.Is(ref) })
	if len(chosen) == 0 {
		chosen = []*store.Session{{Header: transcript.Header{Ref: ref}}}
	}
	return chosen, "", err
}

// wholeSessions returns all the parts of the sessions that have a part which is wanted.
func wholeSessions(parts []*store.Session, wanted func(*store.Session) bool) []*store.Session {
	names := map[store.Name]bool{}
	for _, part := range parts {
		if wanted(part) {
			names[store.NameOf(part.Ref)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(parts), func(part *store.Session) bool { return !names[store.NameOf(part.Ref)] })
}

// idsOf returns the id of each session that some parts are of, in order.
func idsOf(parts []*store.Session) []string {
	ids := make([]string, len(parts))
	for i, part := range parts {
		ids[i] = part.ID
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
