package app

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"archie/internal/report"
	"archie/internal/store"
)

// UsualWait is how far back people look for what is waiting, as ParseTime reads it.
const UsualWait = "14d"

// WaitingQuery asks for what is open in every session.
type WaitingQuery struct {
	View
	Since         time.Time
	Offset, Limit int // a Limit of 0 is all
}

// Waiting lists what is open, by session, the newest session first. Nobody waits on a
// scripted session, so those are left out. The counts are of the asks in the same span of time.
func (a *App) Waiting(ctx context.Context, q WaitingQuery) (*report.Asks, error) {
	query := AsksQuery{View: q.View, Filter: Filter{Open: true}, Offset: q.Offset, Limit: q.Limit}
	r, err := a.listAcross(ctx, query, func(hits []*store.Hit) []*store.Hit {
		hits = slices.DeleteFunc(hits, func(h *store.Hit) bool { return h.Session.Scripted || waitingSince(h).Before(q.Since) })
		slices.SortStableFunc(hits, func(a, b *store.Hit) int {
			return cmp.Or(b.Session.Ended.Compare(a.Session.Ended), strings.Compare(a.Session.ID, b.Session.ID))
		})
		return hits
	})
	if err != nil {
		return nil, err
	}
	r.SumUpWaiting()
	return r, nil
}

// waitingSince is when an ask began to wait. Some agents record no times, and then its session's has to do.
func waitingSince(h *store.Hit) time.Time {
	return cmp.Or(h.Pointer.Time, h.Asked.Time, h.Session.Ended)
}
