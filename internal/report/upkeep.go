package report

import (
	"context"
	"errors"
	"slices"
	"time"

	"archie/internal/index"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Index describes the index.
type Index struct {
	Path      string `json:"path"`
	Bytes     int64  `json:"bytes"`
	Format    int    `json:"format"` // 0 where there is no index yet
	Sessions  int    `json:"sessions"`
	Gone      int    `json:"gone"`
	Forgotten int    `json:"forgotten"`
	Asks      int    `json:"asks"`
}

// Scan is what a scan read, and the index after it.
type Scan struct {
	Receipt Receipt `json:"receipt"`
	Read    int     `json:"read"`
	Failed  int     `json:"failed"`
	Index   Index   `json:"index"`
}

// Scan brings the index up to date. Given a session, it reads only that one, even if it was forgotten.
func (b *Builder) Scan(ctx context.Context, session string) (*Scan, error) {
	r := &Scan{Receipt: b.begin(View{})}
	var ref transcript.Ref
	if session != "" {
		var err error
		if ref, err = b.transcriptOf(session); err != nil {
			return nil, err
		}
	}
	err := b.useIndex(ctx, index.Options{MustWrite: true, Refresh: session == ""}, &r.Receipt, func(ctx context.Context, x *index.Index) (err error) {
		if session != "" {
			if err := x.Admit(ctx, ref); err != nil {
				return err
			}
		}
		r.Read, r.Failed = x.Changes.Read, x.Changes.Failed
		r.Index, err = b.describe(ctx, x)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Index.Sessions+r.Index.Forgotten+r.Failed == 0 {
		r.Receipt.Warnings = append(r.Receipt.Warnings, b.mask(b.Finder.NotFound("").Error(), View{}))
	}
	b.finish(&r.Receipt)
	return r, nil
}

var errStdinNotStored = errors.New("standard input is never stored in the index: give an id or a path")

// transcriptOf finds a transcript by an id, a prefix or a path.
func (b *Builder) transcriptOf(session string) (transcript.Ref, error) {
	if session == "-" {
		return transcript.Ref{}, errStdinNotStored
	}
	found, err := b.Finder.Resolve(sessions.Selector{Session: session, Paths: true})
	if err != nil || found.ID != "" {
		return found.Ref, err
	}
	header, err := b.Finder.Agent(found.Agent).Peek(found.Source)
	if err != nil {
		return transcript.Ref{}, &sessions.ReadError{Path: found.Path, Err: err}
	}
	return header.Ref, nil
}

// Index describes the index as it stands: it reads no transcript, and makes no file.
func (b *Builder) Index(ctx context.Context) (described Index, err error) {
	if !index.Exists(b.Finder.Env) {
		return Index{Path: b.mask(index.Path(b.Finder.Env), View{})}, nil
	}
	err = b.useIndex(ctx, index.Options{}, &Receipt{}, func(ctx context.Context, x *index.Index) (err error) {
		described, err = b.describe(ctx, x)
		return err
	})
	return described, err
}

func (b *Builder) describe(ctx context.Context, x *index.Index) (Index, error) {
	stats, err := x.Stats(ctx)
	stats.Path = b.mask(stats.Path, View{})
	return Index(stats), err
}

// ForgetQuery chooses sessions in one of three ways.
type ForgetQuery struct {
	Session string    // an id, a prefix or a path
	Before  time.Time // those in which nothing was said from then on
	Gone    bool      // those whose transcript was deleted
}

// Forget is what is about to be forgotten, or was.
type Forget struct {
	Receipt  Receipt  `json:"receipt"`
	Sessions []string `json:"sessions"`
	Gone     int      `json:"gone"` // how many of them have no transcript to be read again
	Asks     int      `json:"asks"`
	Forks    []string `json:"forks"` // other sessions that hold some of the same asks
}

// Forget removes sessions from the index for good, if agreed says so. That is not asked where none was chosen.
func (b *Builder) Forget(ctx context.Context, q ForgetQuery, agreed func(*Forget) error) (*Forget, error) {
	r := &Forget{Receipt: b.begin(View{})}
	// The refresh finds what is gone, and the sessions and forks that were never read.
	err := b.useIndex(ctx, index.Options{MustWrite: true, Refresh: true}, &r.Receipt, func(ctx context.Context, x *index.Index) error {
		chosen, err := b.choose(ctx, x, q)
		if err != nil {
			return err
		}
		var forks []*index.Session
		if r.Asks, forks, err = x.Holdings(ctx, chosen); err != nil {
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
		return x.Forget(ctx, chosen)
	})
	if err != nil {
		return nil, err
	}
	b.finish(&r.Receipt)
	return r, nil
}

func (b *Builder) choose(ctx context.Context, x *index.Index, q ForgetQuery) ([]*index.Session, error) {
	switch {
	case q.Gone:
		return slices.DeleteFunc(x.Sessions(), func(s *index.Session) bool { return !s.Gone }), nil
	case q.Session == "":
		return x.EndedBefore(ctx, q.Before)
	}
	if session, err := x.Find(q.Session); session != nil || err != nil {
		return []*index.Session{session}, err
	}
	ref, err := b.transcriptOf(q.Session)
	for _, session := range x.Sessions() {
		if session.Is(ref) {
			return []*index.Session{session}, nil
		}
	}
	return []*index.Session{{Ref: ref}}, err
}

func idsOf(list []*index.Session) []string {
	ids := make([]string, len(list))
	for i, session := range list {
		ids[i] = session.ID
	}
	slices.Sort(ids)
	return ids
}
