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

// Add makes a session part of this use of the index, without storing it.
func (x *Index) Add(ctx context.Context, record *digest.Record, gone bool) (*store.Session, error) {
	c := store.Rewrite(record)
	c.Gone = gone
	err := x.remember(ctx, c)
	if err == nil {
		err = x.memory.Reload(ctx)
	}
	if err != nil {
		return nil, err
	}
	return x.memory.Sessions[slices.IndexFunc(x.memory.Sessions, func(s *store.Session) bool { return s.Is(record.Ref) })], nil
}

// Admit lets a forgotten session in again, and reads it. It needs MustWrite.
func (x *Index) Admit(ctx context.Context, ref transcript.Ref) error {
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
