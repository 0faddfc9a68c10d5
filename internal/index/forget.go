package index

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"archie/internal/agent"
	"archie/internal/paths"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Forgetting says what to remove from the index, and what to keep out from then on.
type Forgetting struct {
	Sessions []*Session // they need not be stored
	Parts    []*Session // of these, only what their transcripts have lost
	Repo     paths.Repo // where set, its later sessions stay out too, and Sessions only as long as they do
	SoFar    bool       // whatever is said in Sessions from now on is kept
}

// Forget removes text for good. The decision is saved first, so that whichever archie runs next finishes the work of one that is killed.
func (x *Index) Forget(f Forgetting) error {
	if err := x.Describe(f.Sessions...); err != nil {
		return err
	}
	if len(f.Sessions) > 0 || f.Repo.Root != "" {
		if err := x.decide(f.note); err != nil {
			return err
		}
	}
	for _, s := range f.Parts {
		if err := x.forgetGonePart(s); err != nil {
			return err
		}
	}
	if err := x.removeForgotten(); err != nil {
		return err
	}
	if err := x.scrub(x.patience()); err != nil {
		return fmt.Errorf("the sessions are forgotten, but traces may be left until archie next has the index to itself: %w", err)
	}
	return nil
}

func (f Forgetting) note(d *decisions) {
	if f.Repo.Root != "" && !slices.Contains(d.Excluded, f.Repo) {
		d.Excluded = append(d.Excluded, f.Repo)
	}
	hashes := map[string]bool{}
	for _, s := range f.Sessions {
		hash := hashOf(s.Key())
		how := d.Forgotten[hash] // a part that was forgotten earlier stays out when its repository is let in
		how.Repo = f.Repo.Root
		if f.SoFar {
			how.Checked = stampOf(s.places())
			if s.Ended.After(how.Through.Time) {
				how.Through = rules.Place{Seq: s.Last.Seq, Time: s.Ended}
			}
		} else if f.Repo.Root == "" {
			how = forgetting{}
		}
		d.Forgotten[hash], hashes[hash] = how, true
		delete(d.Admitted, hash)
	}
	maps.DeleteFunc(d.Dismissed, func(_, session string) bool { return hashes[session] })
}

// removeForgotten makes the file agree with the decisions.
func (x *Index) removeForgotten() error {
	stored, err := x.stored()
	out := slices.DeleteFunc(slices.Clone(stored), func(s *Session) bool { return !x.decisions.removes(s) })
	if err != nil || len(out) == 0 {
		return err
	}
	x.sessions = nil
	return x.write(func(w *writer) {
		for _, s := range out {
			w.remove(s.key)
		}
	})
}

// forgetGonePart stores a session again, as if the index had never held what its transcripts have lost.
func (x *Index) forgetGonePart(s *Session) (err error) {
	x.sessions = nil
	for applied := false; !applied && err == nil; { // another archie may write it meanwhile
		l := &Loaded{}
		if err := x.readStored(l, s.Ref); err != nil || l.row == nil {
			return err
		}
		whole := l.stored
		l.stored = whole.Without(func(m *record.Message) bool { return m.Gone })
		x.makeRecord(l, x.readCopies(nil, x.stillThere(l.row), x.method), x.method, false)
		l.Record, l.stored = x.decisions.kept(l.Record), whole
		c := x.changeOf(l)
		err = x.write(func(w *writer) { applied = w.apply(c) })
	}
	return err
}

// kept returns a record without what was said before it was last forgotten.
func (d *decisions) kept(r *record.Record) *record.Record {
	if f, forgotten := d.forgotten(r.Ref); forgotten {
		return r.After(f.Through)
	}
	return r
}

// Forks returns how many asks a Forgetting removes, and which other sessions have copies of any.
func (x *Index) Forks(f Forgetting) (asks int, forks []*Session, err error) {
	const theirs = `asks WHERE key >> 32` + inList + ` OR gone AND key >> 32` + inList
	whole, parts := keysIn(byKey(f.Sessions)), keysIn(byKey(f.Parts))
	if err := x.db.QueryRow(`SELECT count(*) FROM `+theirs, whole, parts).Scan(&asks); err != nil {
		return 0, nil, err
	}
	session, sharing := int64(0), map[int64]bool{}
	err = columns{{"key >> 32", &session}}.each(x.db, func() { sharing[session] = true }, `asks WHERE origin IN (SELECT origin FROM `+theirs+`)`, whole, parts)
	for _, s := range slices.Concat(f.Sessions, f.Parts) {
		delete(sharing, s.key)
	}
	if err == nil {
		forks, err = x.Sessions()
	}
	return asks, slices.DeleteFunc(forks, func(s *Session) bool { return !sharing[s.key] }), err
}

// Excluded returns the repositories whose sessions stay out.
func (x *Index) Excluded() []paths.Repo { return x.decisions.Excluded }

// AdmitRepo lets in again the sessions of an excluded repository, but for those that were forgotten by themselves.
func (x *Index) AdmitRepo(repo paths.Repo) error {
	return x.decide(func(d *decisions) {
		d.Excluded = slices.DeleteFunc(d.Excluded, func(other paths.Repo) bool { return other == repo })
		for hash, f := range d.Forgotten {
			switch {
			case f.Repo != repo.Root:
			case f.Through.Time.IsZero():
				delete(d.Forgotten, hash)
			default:
				d.Forgotten[hash] = forgetting{Through: f.Through}
			}
		}
	})
}

// Admit stores a session whole, even if it was forgotten.
func (x *Index) Admit(ctx context.Context, found sessions.Found) error {
	if _, err := x.finder.Read(agent.Source{Ref: found.Ref}); err != nil {
		return err
	}
	err := x.decide(func(d *decisions) {
		former := found.Key()
		former.ID = found.Former
		delete(d.Forgotten, hashOf(found.Key()))
		delete(d.Forgotten, hashOf(former))
		if len(d.Excluded) > 0 {
			d.Admitted[hashOf(found.Key())] = true
		}
	})
	if err != nil {
		return err
	}
	row, err := x.Holding(found.Ref)
	if err == nil {
		_, err = x.storeAll(ctx, []job{{found, row}}) // even if it is current, since it may be stored in part
	}
	return err
}
