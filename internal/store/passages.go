package store

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/rules"
)

// Passage is a stored message that has the words of a query.
type Passage struct {
	digest.Message
	Session *Session
	Snippet prose.Snippet

	rank int // how many results come before those of its kind: by session, and then by words missing
}

// Passages returns up to limit messages that have all of a query's words, or
// all but one of three or more, best first. A limit of 0 is all. It leaves out
// the messages that some asks are in or point to, and the copies of those in forks.
func (r *Reader) Passages(ctx context.Context, q *Query, beside []Ask, limit int) (passages []Passage, err error) {
	limit = cmp.Or(limit, math.MaxInt32)
	taken := newPlaces(beside)
	for missing, expression := range q.passageExpressions() {
		// Scripted sessions are sorted last, so they never make the looser search needless.
		if len(passages) >= limit && !passages[limit-1].Session.Scripted {
			break
		}
		candidates, err := r.candidates(ctx, q, expression)
		if err != nil {
			return nil, err
		}
		// Only the newest sessions' are read, but more than are shown, so that there is a choice.
		const choice, batchSize = 4, 20
		enough := len(passages) + choice*min(limit, len(candidates))
		for batch := range slices.Chunk(candidates, batchSize) {
			if len(passages) >= enough {
				break
			}
			read, err := r.read(ctx, batch)
			if err != nil {
				return nil, err
			}
			for _, p := range read {
				if q.inTime(p.Time) && taken.add(&p) {
					p.Snippet = q.Snippet(p.Text)
					p.rank = 2*q.precedence(p.Session) + missing
					passages = append(passages, p)
				}
			}
		}
		slices.SortStableFunc(passages, func(a, b Passage) int {
			return cmp.Or(a.rank-b.rank, b.Snippet.Together-a.Snippet.Together, b.Time.Compare(a.Time))
		})
	}
	return passages[:min(limit, len(passages))], nil
}

// passageExpressions returns what finds the messages that lack none of the known words, and then those that lack one.
func (q *Query) passageExpressions() (expressions []string) {
	const mostLoosened = 12 // terms; each costs a search
	var known []string
	for _, t := range q.terms {
		if t.known {
			known = append(known, t.expression())
		}
	}
	enough := func(held int) bool { return held > 0 && 2*held >= len(q.terms) }
	if enough(len(known)) {
		expressions = append(expressions, strings.Join(known, " "))
	}
	if len(known) < 3 || len(known) > mostLoosened || !enough(len(known)-1) {
		return expressions
	}
	looser := make([]string, len(known))
	for i := range known {
		looser[i] = "(" + strings.Join(slices.Concat(known[:i], known[i+1:]), " ") + ")"
	}
	return append(expressions, strings.Join(looser, " OR "))
}

// Snippet returns the part of a message that shows the query's words.
func (q *Query) Snippet(text string) prose.Snippet {
	stems := make([]string, len(q.terms))
	for i, t := range q.terms {
		stems[i] = t.stem
	}
	return prose.SnippetOf(prose.Head(text, searchedLength), stems)
}

// candidate is a message that has not been read yet.
type candidate struct {
	session *Session
	key     int64
}

// candidates returns the messages in view that match an expression, those of the newest sessions first.
func (r *Reader) candidates(ctx context.Context, q *Query, expression string) (found []candidate, err error) {
	for _, v := range r.views {
		rowids, err := v.rowids(ctx, "said", expression)
		if err != nil {
			return nil, err
		}
		for _, rowid := range rowids {
			if session := v.sessions[rowid>>32]; session != nil {
				found = append(found, candidate{session, rowid & math.MaxUint32})
			}
		}
	}
	slices.SortFunc(found, func(a, b candidate) int {
		if a.session == b.session {
			return cmp.Compare(b.key, a.key)
		}
		return cmp.Or(q.precedence(a.session)-q.precedence(b.session), b.session.Ended.Compare(a.session.Ended),
			strings.Compare(a.session.ID, b.session.ID), strings.Compare(a.session.Agent, b.session.Agent), a.session.Part-b.session.Part)
	})
	return found, nil
}

// read returns the messages of some candidates, in their order.
func (r *Reader) read(ctx context.Context, candidates []candidate) ([]Passage, error) {
	passages := make([]Passage, len(candidates))
	for _, v := range r.views {
		places := map[int64]int{}
		for i, c := range candidates {
			if c.session.db == v.db {
				places[c.key], passages[i].Session = i, c.session
			}
		}
		err := eachMessage(ctx, v.tx, keyIn, jsonList(maps.Keys(places)), func(key int64, m digest.Message) { passages[places[key]].Message = m })
		if err != nil {
			return nil, err
		}
	}
	return passages, nil
}

// places holds the messages that have a place in a result.
type places struct {
	shown  map[address]bool // by an ask
	copies map[wording]bool
}

type address struct {
	session *Session
	seq     int
}

// wording is the same for a message and its copy in a fork.
type wording struct {
	time int64
	text string // "" for the message of an ask, of which only the time is at hand
}

func newPlaces(asks []Ask) places {
	p := places{map[address]bool{}, map[wording]bool{}}
	for _, ask := range asks {
		for _, at := range []rules.Place{ask.Asked, ask.Pointer} {
			p.shown[address{ask.Session, at.Seq}] = true
			if at.Time.Nanosecond() != 0 { // a coarser time does not tell one message from another
				p.copies[wording{time: nanos(at.Time)}] = true
			}
		}
	}
	return p
}

// add gives a passage a place, unless its message or a copy of that has one.
func (p places) add(passage *Passage) bool {
	at, own := address{passage.Session, passage.Seq}, wording{nanos(passage.Time), passage.Text}
	free := !p.shown[at] && !p.copies[own] && !p.copies[wording{time: own.time}]
	p.copies[own] = true
	return free
}
