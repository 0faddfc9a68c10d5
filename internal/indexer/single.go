package indexer

import (
	"context"
	"errors"
	"slices"
	"time"

	"archie/internal/digest"
	"archie/internal/store"
	"archie/internal/transcript"
)

// These bring one session into the index, where a refresh brings them all.

// Include makes a session part of this use of the index, as far as it is not already. That does not store it.
// read is what its transcript holds, or nil, and kept what that has lost.
func (x *Index) Include(ctx context.Context, read *digest.Record, kept []*digest.Record) error {
	var changes []*store.Change
	if read != nil && !slices.ContainsFunc(x.Sessions(), func(s *store.Session) bool { return s.Is(read.Ref) && s.Current(read.Ref) }) {
		changes = append(changes, store.Rewrite(read, x.Finder.Env.Home))
	}
	if x.Transient {
		for i, record := range kept {
			c := store.Rewrite(record, x.Finder.Env.Home)
			c.Part, c.Gone = i+1, true
			changes = append(changes, c)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	if err := x.remember(ctx, changes...); err != nil {
		return err
	}
	return x.memory.Reload(ctx)
}

// AdmitSession lets a forgotten session in again, and reads it. It needs MustWrite.
func (x *Index) AdmitSession(ctx context.Context, ref transcript.Ref) error {
	o := x.read(ref)
	if o.err != nil {
		return o.err
	}
	x.Changes.Read++
	return x.file.Admit(ctx, o.change)
}

// Summary returns a stored summary, or nil.
func (x *Index) Summary(ctx context.Context, key store.SummaryKey) (*store.Summary, error) {
	if x.file.DB == nil {
		return nil, nil
	}
	return x.file.Summary(ctx, key)
}

// KeepSummary stores a summary. Its session is indexed too, if it was not, so
// that every way of forgetting finds it.
func (x *Index) KeepSummary(ctx context.Context, of transcript.Ref, key store.SummaryKey, s store.Summary) error {
	if x.file.Unwritable != nil {
		return x.explained(&fileError{x.file.Unwritable})
	}
	x.file.Patience = 10 * time.Second // it was paid for
	if !slices.ContainsFunc(x.file.Sessions, func(s *store.Session) bool { return s.Is(of) }) {
		o := x.read(of)
		if o.err != nil {
			return o.err
		}
		if err := errors.Join(x.file.Apply(ctx, o.change), x.file.Reload(ctx)); err != nil {
			return x.explained(err)
		}
	}
	return x.explained(x.file.KeepSummary(ctx, store.NameOf(of), key, s))
}
