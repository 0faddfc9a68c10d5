package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"maps"
	"slices"
	"strings"
	"time"

	"archie/internal/digest"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Reader is one state of some databases, whatever is written meanwhile.
type Reader struct {
	views []view
}

// view is what a Reader sees of one database.
type view struct {
	db       *DB
	tx       *sql.Tx
	sessions map[int64]*Session // those in view
	settle   func(rules.State) rules.State
}

// Read calls read with a view of some of the sessions in some databases, as they stand at a moment.
// The databases cannot be used meanwhile.
func Read(ctx context.Context, dbs []*DB, of []*Session, now time.Time, read func(*Reader) error) error {
	r, closed := &Reader{}, Dismissed{}
	settle := func(state rules.State) rules.State { return closed.Apply(state, now) }
	for _, db := range dbs {
		tx, err := db.sql.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // nothing was written
		v := view{db, tx, make(map[int64]*Session, len(of)), settle}
		here, err := dismissed(ctx, tx)
		if err != nil {
			return err
		}
		maps.Copy(closed, here)
		for _, session := range of {
			if session.db == db {
				v.sessions[session.key] = session
			}
		}
		r.views = append(r.views, v)
	}
	return read(r)
}

// Hit is the state of a stored ask: enough to count, filter and rank it before its text is fetched.
type Hit struct {
	rules.State
	Session *Session

	key, origin int64
	nth         int // among the asks at its seq
	terms       int // of its question
	matched     int // of the query's terms
	score       float64
}

// Ask is a stored ask, whole.
type Ask struct {
	digest.Ask
	Session *Session
}

// All returns every ask once, newest first.
func (r *Reader) All(ctx context.Context) (hits []*Hit, err error) {
	for _, v := range r.views {
		found, err := v.hits(ctx, `?`, true)
		if err != nil {
			return nil, err
		}
		hits = append(hits, found...)
	}
	hits = withoutCopies(hits, transcript.Ref{})
	slices.SortFunc(hits, newestFirst)
	return hits, nil
}

func newestFirst(a, b *Hit) int {
	if order := b.Asked.Time.Compare(a.Asked.Time); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Session.ID, b.Session.ID), strings.Compare(a.Session.Agent, b.Session.Agent), a.Session.Part-b.Session.Part, b.Asked.Seq-a.Asked.Seq, a.nth-b.nth)
}

// withoutCopies keeps one of the asks that forks share: the one that got
// furthest, and among equals the favourite session's, or one that can be reopened.
func withoutCopies(hits []*Hit, favourite transcript.Ref) (kept []*Hit) {
	merit := func(h *Hit) (n int) {
		for _, good := range []bool{h.Status == rules.Answered, !h.Rewound, h.Status == rules.Flagged, !h.Open, h.Session.Is(favourite), !h.Session.Gone} {
			n *= 2
			if good {
				n++
			}
		}
		return n
	}
	at := make(map[int64]int, len(hits))
	for _, h := range hits {
		if i, seen := at[h.origin]; !seen {
			at[h.origin], kept = len(kept), append(kept, h)
		} else if cmp.Or(merit(kept[i])-merit(h), h.Session.Modified.Compare(kept[i].Session.Modified), newestFirst(h, kept[i])) < 0 {
			kept[i] = h
		}
	}
	return kept
}

// hits returns the asks in view that meet a condition with one argument.
func (v view) hits(ctx context.Context, condition string, argument driver.Value) (hits []*Hit, err error) {
	var (
		h       Hit
		session int64
	)
	list := append(stateColumns(&h.State), columns{{"key", &h.key}, {"session", &session}, {"nth", &h.nth}, {"origin", &h.origin}, {"terms", &h.terms}}...)
	fields := list.fields()
	err = each(v.tx.QueryContext(ctx, `SELECT `+list.names()+` FROM asks WHERE `+condition, argument))(func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		h.State, h.Session = v.settle(h.State), v.sessions[session]
		if h.Session != nil {
			hits = append(hits, new(h))
		}
		return err
	})
	return hits, err
}

// keyIn is the condition that a row's key is in a jsonList.
const keyIn = `key IN (SELECT value FROM json_each(?))`

// Asks returns the whole ask of each hit.
func (r *Reader) Asks(ctx context.Context, hits []*Hit) ([]Ask, error) {
	asks := make([]Ask, len(hits))
	for _, v := range r.views {
		places := map[int64]int{}
		for i, h := range hits {
			if h.Session.db == v.db {
				places[h.key] = i
			}
		}
		err := eachAsk(ctx, v.tx, keyIn, jsonList(maps.Keys(places)), func(key int64, ask digest.Ask) {
			h := hits[places[key]]
			ask.State = h.State
			asks[places[key]] = Ask{ask, h.Session}
		})
		if err != nil {
			return nil, err
		}
	}
	return asks, nil
}
