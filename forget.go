package archie

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/sessions"
)

// ForgetQuery chooses what to forget, in one of four ways.
type ForgetQuery struct {
	Session string    // an id, a prefix or a path. It stays out as it grows
	Repo    string    // a folder in a repository, or its name. Its later sessions stay out too
	Before  time.Time // the sessions in which nothing was said from then on. If one is resumed, its new turns are kept
	Gone    bool      // all that no transcript holds any more
}

// Forget is what is about to be forgotten, or was.
type Forget struct {
	Receipt  Receipt  `json:"receipt"`
	Sessions []string `json:"sessions"`
	Gone     int      `json:"gone"` // how many of them have no transcript to be read again
	Asks     int      `json:"asks"`
	Repo     string   `json:"repo,omitempty"` // whose later sessions stay out too
	Forks    []string `json:"forks"`          // other sessions that hold some of the same asks
}

// Forget removes sessions from the index for good, unless agreed returns an error. agreed is not
// called where nothing would change, and may be nil. No transcript is touched.
func (a *Archive) Forget(ctx context.Context, q ForgetQuery, agreed func(*Forget) error) (*Forget, error) {
	r := &Forget{Receipt: a.begin(View{})}
	if q.Repo != "" && a.Agent != "" { // a repository is kept out for every agent
		a = new(*a)
		a.Agent = ""
	}
	err := a.useIndex(index.Write, &r.Receipt, func(x *index.Index) error {
		// The refresh finds what is gone or back, and the sessions and forks that were never read.
		all, err := a.refreshed(ctx, x, View{}, "", &r.Receipt)
		if err := cmp.Or(err, ctx.Err()); err != nil { // after half a refresh, it could choose one that has been resumed
			return err
		}
		f, err := a.forgetting(x, all, q)
		if err != nil {
			return err
		}
		var forks []*index.Session
		r.Asks, forks, err = x.Forks(f)
		if err != nil {
			return err
		}
		r.Sessions, r.Forks, r.Repo = idsOf(slices.Concat(f.Sessions, f.Parts)), idsOf(forks), a.mask(f.Repo.Root, View{})
		r.Gone = len(f.Parts) + len(only(f.Sessions, func(s *index.Session) bool { return s.Gone || s.PartlyGone }))
		if agreed != nil && (len(r.Sessions) > 0 || r.Repo != "") {
			if err := agreed(r); err != nil {
				return err
			}
		}
		return x.Forget(f)
	})
	if err != nil {
		return nil, err
	}
	for _, aside := range index.SetAside(a.env()) {
		r.Receipt.warn(a.mask(aside+", an index that was corrupt, may hold the same text; delete it to be rid of that", View{}))
	}
	a.finish(&r.Receipt)
	return r, nil
}

// forgetting returns what a query chooses among all the sessions.
func (a *Archive) forgetting(x *index.Index, all []*index.Session, q ForgetQuery) (f index.Forgetting, err error) {
	if err := x.Describe(all...); err != nil {
		return f, err
	}
	switch {
	case q.Repo != "":
		f.Repo, err = a.repoNamed(q.Repo, append(reposOf(all), x.Excluded()...))
		f.Sessions = a.within(all, f.Repo.Has)
	case q.Gone:
		f.Sessions, f.SoFar = only(all, func(s *index.Session) bool { return s.Gone }), true
		f.Parts = only(all, func(s *index.Session) bool { return s.PartlyGone && !s.Gone })
	case q.Session == "":
		f.Sessions, f.SoFar = only(all, func(s *index.Session) bool { return s.Ended.Before(q.Before) }), true
	default:
		var s *index.Session
		s, err = a.storedOrNot(x, q.Session)
		f.Sessions = []*index.Session{s}
	}
	return f, err
}

// storedOrNot returns the session that an id, a prefix or a path means. One that the index lacks has only its ref.
func (a *Archive) storedOrNot(x *index.Index, name string) (*index.Session, error) {
	stored, err := x.Find(name)
	if err != nil || stored != nil && stored.ID == name {
		return stored, err
	}
	// A prefix of a stored session's id may also mean one that is forgotten already.
	found, err := a.transcriptOf(name)
	_, ambiguous := errors.AsType[*sessions.AmbiguousError](err)
	switch {
	case stored != nil && !ambiguous && found.ID != name:
		return stored, nil
	case err != nil:
		return nil, err
	}
	unstored := &index.Session{}
	unstored.Ref = found.Ref
	s, err := x.Holding(found.Ref)
	return cmp.Or(s, unstored), err
}

func idsOf(list []*index.Session) []string {
	ids := make([]string, len(list))
	for i, s := range list {
		ids[i] = s.ID
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
