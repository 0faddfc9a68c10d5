package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// loaded is one session, from its transcript or else from the index.
type loaded struct {
	*digest.Session
	read *transcript.Session // nil where the transcript is gone
}

// ask cuts out the text of one entry, where the view has left that for later.
func (s *loaded) ask(e *digest.Entry) Ask {
	s.Cut(e)
	return askOf(s.ID, e)
}

// load reads the session that a selector means, and describes it in the receipt.
func (b *Builder) load(ctx context.Context, selector sessions.Selector, view View, receipt *Receipt) (*loaded, error) {
	found, kept, err := b.resolve(ctx, selector, receipt)
	if err != nil {
		return nil, err
	}
	return b.open(found, kept, view, receipt)
}

// open is load, for a session that has been resolved.
func (b *Builder) open(found sessions.Found, kept *digest.Record, view View, receipt *Receipt) (_ *loaded, err error) {
	session := &loaded{}
	if kept != nil {
		session.Session, view = kept.Session(), View{}
		receipt.SourceGone, receipt.Redacted, receipt.Method = true, true, rules.Default
		found.Note = "the transcript is gone; this is what the index kept of it, redacted"
	} else {
		if session.read, err = b.Finder.Read(found.Source); err != nil {
			return nil, err
		}
		session.Session = digest.New(session.read, b.options(view))
	}
	receipt.SessionID, receipt.Adapter = session.ID, session.Agent
	receipt.Repo = b.mask(paths.RepoName(session.Dir), view)
	receipt.SourcePath, receipt.Handle = b.mask(session.Path, view), b.mask(found.Handle, view)
	if found.Note != "" {
		receipt.Warnings = append(receipt.Warnings, b.mask(found.Note, view))
	}
	if damage := session.Damage; damage.Lines > 0 {
		receipt.SkippedLines = damage.Lines
		receipt.Warnings = append(receipt.Warnings, fmt.Sprintf("skipped %s of %s; the first is line %d: %s",
			Count(damage.Lines, "damaged line"), receipt.SourcePath, damage.First, damage.Cause))
	}
	return session, nil
}

// resolve opens the index only for a name that no transcript has. The index may
// know where that transcript is, and else returns what it kept of it.
func (b *Builder) resolve(ctx context.Context, selector sessions.Selector, receipt *Receipt) (found sessions.Found, kept *digest.Record, err error) {
	found, missing := b.Finder.Resolve(selector)
	if _, notFound := errors.AsType[*sessions.NotFoundError](missing); !notFound || selector.Session == "" || !index.Exists(b.Finder.Env) {
		return found, nil, missing
	}
	err = b.useIndex(ctx, index.Options{}, receipt, func(ctx context.Context, x *index.Index) error {
		session, err := x.Find(selector.Session)
		if session == nil {
			return cmp.Or(err, missing)
		}
		ref, presence := b.Finder.Locator().Locate(session.Ref)
		found = sessions.Found{Source: agent.Source{Ref: ref}, Handle: sessions.ShortID(ref.ID, x.IDs())}
		if presence != sessions.Present {
			kept, err = x.Record(ctx, session)
		}
		return err
	})
	return found, kept, err
}
