package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// The fields in which an ask is searched.
const (
	inQuestion = iota
	inPrompt   // the message that the question is in
	inExcerpt
	inAnswer // the message that it points to
	fields
)

// Matches returns the asks that match a query well, best first. FTS5 says in
// which fields of which asks each term is, and rank.go what that is worth.
// Where none does, it returns those that come closest.
func (r *Reader) Matches(ctx context.Context, q *Query) (matches, closest []*Hit, err error) {
	ranks, err := r.rank(ctx, q)
	if err != nil {
		return nil, nil, err
	}
	matches, err = r.ranked(ctx, q, ranks, ranks.good)
	if err == nil && len(matches) == 0 {
		closest, err = r.ranked(ctx, q, ranks, func(evidence) bool { return true })
	}
	return matches, closest, err
}

func (r *Reader) rank(ctx context.Context, q *Query) (*ranking, error) {
	asks := 0 // in view or not
	for _, v := range r.views {
		var n int
		if err := v.tx.QueryRowContext(ctx, `SELECT count(*) FROM asks`).Scan(&n); err != nil {
			return nil, err
		}
		asks += n
	}
	ranks := newRanking(asks, len(r.views))
	for _, t := range slices.Concat(q.terms, q.small) {
		found := make([][]occurrence, len(r.views))
		for i, v := range r.views {
			rowids, err := v.rowids(ctx, "search", t.expression())
			if err != nil {
				return nil, err
			}
			found[i] = occurrences(rowids)
		}
		ranks.add(t, found)
	}
	return ranks, nil
}

// occurrence is a term in an ask.
type occurrence struct {
	key    int64
	fields uint8 // a bit for each
}

func occurrences(rowids []int64) (found []occurrence) {
	for _, rowid := range rowids {
		if n := len(found); n == 0 || found[n-1].key != rowid/fields {
			found = append(found, occurrence{key: rowid / fields})
		}
		found[len(found)-1].fields |= 1 << (rowid % fields)
	}
	return found
}

// ranked returns the asks in view whose evidence is wanted, best first.
func (r *Reader) ranked(ctx context.Context, q *Query, ranks *ranking, wanted func(evidence) bool) (hits []*Hit, err error) {
	for i, v := range r.views {
		earned := maps.Clone(ranks.found[i])
		maps.DeleteFunc(earned, func(_ int64, e evidence) bool { return !wanted(e) })
		found, err := v.hits(ctx, keyIn, jsonList(maps.Keys(earned)))
		if err != nil {
			return nil, err
		}
		for _, h := range found {
			h.score, h.matched = earned[h.key].score(h), earned[h.key].terms
			if q.inTime(h.Asked.Time) {
				hits = append(hits, h)
			}
		}
	}
	hits = nearBest(withoutCopies(hits, q.Favourite))
	slices.SortFunc(hits, func(a, b *Hit) int {
		return cmp.Or(q.precedence(a.Session)-q.precedence(b.Session), cmp.Compare(b.score, a.score), newestFirst(a, b))
	})
	return hits, nil
}
