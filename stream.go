package archie

import (
	"context"
	"errors"
	"reflect"
	"slices"
)

// Stream gives emit the asks that a query matches, oldest first, and from then
// on each one that is new or has changed. An ask that was given is given again
// even when it no longer matches, so that a list of open questions can drain.
// Each warning goes to warn once. It ends when the context does or emit fails.
func (a *Archive) Stream(ctx context.Context, q AsksQuery, emit func(*Ask) error, warn func(string)) error {
	s, follower, err := a.Follow(ctx, q.Selector, q.View)
	if err != nil {
		return err
	}
	if follower == nil {
		return errors.New("only a transcript in a file can be followed")
	}
	known, warned := seenAsks{}, []string(nil)
	for limit := q.Limit; ctx.Err() == nil; s, err = follower.Next(ctx) {
		var (
			warnings []string
			changed  []*Ask
		)
		if err != nil {
			warnings = []string{a.mask(err.Error(), q.View) + "; still following"}
		} else {
			warnings, changed = s.Receipt.Warnings, known.changedIn(s, q.Filter, limit)
			limit = 0
		}
		for _, warning := range warnings {
			if !slices.Contains(warned, warning) {
				warn(warning)
			}
		}
		warned = warnings
		for _, ask := range changed {
			if err := emit(ask); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// seenAsks holds the last state of every ask that has been seen, by id.
type seenAsks map[string]seenAsk

type seenAsk struct {
	Ask
	given bool
}

// changedIn returns the newest limit of the asks that are to be given, oldest first.
func (known seenAsks) changedIn(s *Snapshot, filter Filter, limit int) (changed []*Ask) {
	for i := range s.Asks {
		ask := &s.Asks[i]
		earlier := known[ask.ID]
		if reflect.DeepEqual(&earlier.Ask, ask) {
			continue
		}
		wanted := earlier.given || filter.keeps(&s.session.Asks[i])
		wanted = wanted && (limit == 0 || len(changed) < limit)
		known[ask.ID] = seenAsk{*ask, wanted}
		if wanted {
			changed = append(changed, ask)
		}
	}
	return oldestFirst(changed)
}
