package archie

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"archie/internal/agent"
	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// target is a session that has been found: in a listing, by its path, or only in the index.
type target struct {
	sessions.Found
	stored *index.Session // where only the index knows it
}

// session is the record of a target, with its asks as they stand now.
type session struct {
	*index.Loaded
	target target
}

// load reads the session that a selector means, and describes it in the receipt.
func (a *Archive) load(selector Selector, view View, receipt *Receipt) (*session, error) {
	at, err := a.find(selector, receipt)
	if err != nil {
		return nil, err
	}
	return a.open(at, view, receipt)
}

// find returns where the session is that a selector means. It asks the index only about a name that no transcript has.
func (a *Archive) find(selector Selector, receipt *Receipt) (at target, err error) {
	found, missing := a.finder().Resolve(sessions.Selector(selector))
	_, unlisted := errors.AsType[*sessions.NotFoundError](missing)
	noFile := errors.Is(missing, agent.ErrNotTranscript) || errors.Is(missing, fs.ErrNotExist)
	mayBeStored := (unlisted || noFile) && selector.Session != "" && selector.Session != "-"
	if !mayBeStored {
		return target{Found: found}, missing
	}
	err = a.useIndex(index.Look, receipt, func(x *index.Index) (err error) {
		if noFile {
			at.Path, at.Handle = a.env().Abs(selector.Session), selector.Session
			at.stored, err = x.Holding(at.Ref)
		} else {
			at.stored, err = x.Find(selector.Session)
		}
		if at.stored == nil {
			return cmp.Or(err, missing)
		}
		at.Ref, at.Handle = at.stored.Ref, cmp.Or(at.Handle, sessions.ShortID(at.stored.ID, x.IDs()))
		return nil
	})
	return at, err
}

// open reads the session at a target, and describes it in the receipt.
func (a *Archive) open(at target, view View, receipt *Receipt) (s *session, err error) {
	err = a.useIndex(index.Look, receipt, func(x *index.Index) (err error) {
		if s == nil || at.Stream == nil { // a stream can be read only once
			s, err = a.read(x, at, view)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	a.describe(s, view, receipt)
	return s, nil
}

// read loads a target and settles its asks. Where only the settling fails, it returns the session with the error.
func (a *Archive) read(x *index.Index, at target, view View) (*session, error) {
	s := &session{target: at}
	var err error
	if at.stored != nil {
		s.Loaded, err = x.LoadStored(at.stored, view.method(), view.Raw)
	} else {
		s.Loaded, err = x.Load(at.Found, view.method(), view.Raw)
	}
	if err != nil {
		return nil, err
	}
	return s, x.Settle(s.Record, a.Now())
}

// describe names a session in the receipt, and warns of what is amiss with it.
func (a *Archive) describe(s *session, view View, receipt *Receipt) {
	note := s.target.Note
	switch {
	case s.Gone:
		view, note = View{}, "the transcript is gone; this is what the index kept of it, redacted"
		receipt.SourceGone, receipt.Redacted, receipt.Method = true, true, RegexV2
	case slices.ContainsFunc(s.Said, func(m record.Message) bool { return m.Gone && m.Spoken() }):
		note = "the transcript has lost a part; what the index kept of that is included, redacted"
	}
	receipt.SessionID, receipt.Adapter, receipt.Repo = s.ID, s.Agent, a.mask(s.Repo.Name(), view)
	receipt.SourcePath, receipt.Handle = a.mask(s.Path, view), a.mask(s.target.Handle, view)
	if note != "" {
		receipt.warn(a.mask(note, view))
	}
	if damage := s.Damage; damage.Lines > 0 && !s.Gone {
		receipt.SkippedLines = damage.Lines
		receipt.warn(fmt.Sprintf("skipped %s of %s; the first is line %d: %s",
			prose.Count(damage.Lines, "damaged line"), receipt.SourcePath, damage.First, damage.Cause))
	}
	if n := slices.IndexFunc(s.Asks, func(ask record.Ask) bool { return ask.Capped }); n >= 0 {
		receipt.warn(capped(fmt.Sprint("seq ", s.Asks[n].Asked.Seq)))
	}
}

// capped is the warning that the message at a place has too many asks.
func capped(place string) string {
	return fmt.Sprintf("the message at %s has more than %d questions or flag lines; the rest are not listed", place, rules.MostAsks)
}

// found returns a session as a listing would, so that it can be stored.
func (s *session) found() sessions.Found {
	return sessions.Found{Source: agent.Source{Ref: s.Ref}, Copies: s.target.Copies}
}
