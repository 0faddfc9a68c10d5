package index

import (
	"cmp"
	"context"
	"database/sql"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"archie/internal/digest"
	"archie/internal/rules"
)

// Hit is an ask in the index. Of its Entry only Place, Status, Open and Rewound are set until it is filled.
type Hit struct {
	digest.Entry
	Session *Session
	Nth     int // among the asks at its seq

	key, origin int64
	terms       int // of its question
	matched     int // of the query's terms
	score       float64
}

// View is one state of the index, whatever is written meanwhile.
type View struct {
	parts []part
}

// part is a View's share of one store.
type part struct {
	store    *store
	tx       *sql.Tx
	sessions map[int64]*Session // those in view
}

// View calls read with a view of some sessions. The Index cannot be used meanwhile.
func (x *Index) View(ctx context.Context, of []*Session, read func(*View) error) error {
	v := &View{}
	for _, s := range x.stores() {
		tx, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // nothing was written
		p := part{s, tx, make(map[int64]*Session, len(of))}
		for _, session := range of {
			if session.store == s {
				p.sessions[session.key] = session
			}
		}
		v.parts = append(v.parts, p)
	}
	return read(v)
}

// All returns every ask once, newest first.
func (v *View) All(ctx context.Context) (hits []*Hit, err error) {
	for _, p := range v.parts {
		found, err := p.hits(p.tx.QueryContext(ctx, `SELECT `+hitColumns+` FROM asks`))
		if err != nil {
			return nil, err
		}
		hits = append(hits, found...)
	}
	hits = withoutCopies(hits, nil)
	slices.SortFunc(hits, newestFirst)
	return hits, nil
}

func newestFirst(a, b *Hit) int {
	if order := b.Time.Compare(a.Time); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Session.ID, b.Session.ID), strings.Compare(a.Session.Agent, b.Session.Agent), b.Seq-a.Seq, a.Nth-b.Nth)
}

// withoutCopies keeps one of the asks that forks share: the one that got
// furthest, and among equals the favourite session's, or one that can be reopened.
func withoutCopies(hits []*Hit, favourite *Session) (kept []*Hit) {
	merit := func(h *Hit) (n int) {
		for _, good := range []bool{h.Status == rules.Answered, !h.Rewound, h.Status == rules.Flagged, !h.Open, h.Session == favourite, !h.Session.Gone} {
			if n *= 2; good {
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

const hitColumns = `key, session, seq, nth, time, origin, terms, status, open, rewound`

// hits scans rows of hitColumns, and keeps those of the sessions in view.
func (p part) hits(rows *sql.Rows, err error) (hits []*Hit, _ error) {
	err = each(rows, err)(func(row *sql.Rows) error {
		h, session := &Hit{}, int64(0)
		err := row.Scan(&h.key, &session, &h.Seq, &h.Nth, moment{&h.Time}, &h.origin, &h.terms, (*string)(&h.Status), &h.Open, &h.Rewound)
		if h.Session = p.sessions[session]; h.Session != nil {
			hits = append(hits, h)
		}
		return err
	})
	return hits, err
}

// Fill sets the rest of each hit's Entry.
func (v *View) Fill(ctx context.Context, hits []*Hit) error {
	for _, p := range v.parts {
		wanted := map[int64]*Hit{}
		for _, h := range hits {
			if h.Session.store == p.store {
				wanted[h.key] = h
			}
		}
		const query = `SELECT ` + entryColumns + ` FROM asks WHERE key IN (SELECT value FROM json_each(?))`
		err := each(p.tx.QueryContext(ctx, query, jsonList(maps.Keys(wanted))))(func(row *sql.Rows) error {
			key, entry, err := scanEntry(row)
			if err == nil {
				wanted[key].Entry = entry
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

const entryColumns = `key, seq, time, status, open, rewound, by_user, event_id, reason, rule, question, context,
	pointer_seq, pointer_time, excerpt, reply_seq, reply_time, reply_excerpt`

func scanEntry(row *sql.Rows) (key int64, e digest.Entry, err error) {
	var reply digest.Reply
	err = row.Scan(&key, &e.Seq, moment{&e.Time}, &e.Status, &e.Open, &e.Rewound, &e.ByUser, &e.EventID, &e.Reason, &e.Rule,
		&e.Question, &e.Context, &e.Pointer.Seq, moment{&e.Pointer.Time}, &e.Excerpt, &reply.Seq, moment{&reply.Time}, &reply.Excerpt)
	if reply.Seq != 0 {
		e.UserReply = &reply
	}
	return key, e, err
}

// jsonList passes any number of keys as one argument.
func jsonList(keys iter.Seq[int64]) string {
	var numbers []string
	for key := range keys {
		numbers = append(numbers, strconv.FormatInt(key, 10))
	}
	return "[" + strings.Join(numbers, ",") + "]"
}
