package index

// How turns are found. Each word of a query has a weight, which is greater the fewer turns have it.
//
//  1. A turn's cover is the weight of the words that it has. Those near the best cover are candidates.
//  2. The candidates are ranked by their scores: see score.go.
//  3. Where no score or cover comes near the query's whole weight, the subject never came up, and nothing is found.
//
// A turn is a match where its questions and their answers have most of its cover, and else a passage.
// docs/recall.md has the measurements.

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"archie/internal/parallel"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/transcript"
)

const (
	nearBest = 0.35 // a turn with this share of the best cover is a candidate

	mostScored   = 1000 // how many candidates get a BM25, which takes 2 µs each; the others get only their gains
	rewoundShare = 0.85 // of its score is left to a turn that was taken back, so that the one which was then sent comes first

	enoughShare = 0.9 // a turn with this share of the query's weight shows that the subject came up
	enoughRare  = 2.3 // and so does one with the weight of this many of the rarest words

	matchShare = 0.6 // a turn is a match where its questions and their answers have this share of its cover
)

// Search is a query in a person's own words.
type Search struct {
	Words         string
	Among         []*Session
	Since         time.Time
	First         transcript.Key // the session whose results come before all others, if any
	Calling       transcript.Key // the session whose last turn is making this search, if any
	Offset, Limit int            // of the matches; the first page has as many passages too. A Limit of 0 is all
}

// Found is what a search finds.
type Found struct {
	Results   []Result // best first
	Matched   int      // how many matches there are on all pages
	Closest   []*Ask   // where there is nothing else, the asks that share most with the query
	Corrected string   // the words searched for, where their spelling was mended
}

// Result is one turn: a match, or else a passage.
type Result struct {
	Rank    int // from 1, and on from one page to the next
	Match   *Ask
	Passage *Passage
}

// Session returns the session that a result is in.
func (r Result) Session() *Session {
	if r.Passage != nil {
		return r.Passage.Session
	}
	return r.Match.Session
}

// Passage is the message of a turn, or the title of a session, that fits a query best.
type Passage struct {
	record.Message
	Session *Session
	Find    func(text string) []prose.Hit // the query's words, in this text or in its unmasked like
}

// Title is the role of a passage that is a session's title.
const Title record.Role = "title"

// candidate is a turn that has some of the words.
type candidate struct {
	turnRow
	key          int64
	session      *Session
	cover, asked float64 // of the whole turn, and of its questions and answers
	score        float64
}

func (c *candidate) isMatch() bool { return c.asked >= matchShare*c.cover }

// Search finds the turns that have a query's words. It reads on several connections
// at once, so a turn that another archie removes meanwhile is left out when it is to be shown.
func (x *Index) Search(s Search, now time.Time) (Found, error) {
	defer x.widen(parallel.Workers())()
	q := newQuery(x.db, s.Words)
	found := q.run(s)
	var shown []*Session
	for _, a := range found.Closest {
		shown = append(shown, a.Session)
	}
	asks := slices.Clone(found.Closest)
	for _, r := range found.Results {
		shown = append(shown, r.Session())
		if r.Match != nil {
			asks = append(asks, r.Match)
		}
	}
	return found, cmp.Or(q.err, x.settleAsks(asks, now), x.Describe(shown...))
}

func (q *query) run(s Search) Found {
	const mostClosest = 3
	found := Found{Corrected: q.corrected}
	candidates := q.candidates(s)
	if len(candidates) == 0 {
		return found
	}
	candidates = q.ranked(candidates, s)
	if !slices.ContainsFunc(candidates, q.isEnough) {
		for _, c := range candidates {
			if c.asked > 0 && len(found.Closest) < mostClosest {
				found.Closest = append(found.Closest, q.bestAsk(c))
			}
		}
		found.Closest = slices.DeleteFunc(found.Closest, func(a *Ask) bool { return a == nil })
		return found
	}
	page, firstRank, matched := s.pageOf(candidates)
	found.Matched = matched
	results := make([]Result, len(page))
	parallel.Each(len(page), func(i int) {
		if page[i].isMatch() {
			results[i].Match = q.bestAsk(page[i])
		} else {
			results[i].Passage = q.passageOf(page[i])
		}
	})
	found.Results = slices.DeleteFunc(results, func(r Result) bool { return r == Result{} })
	for i := range found.Results {
		found.Results[i].Rank = firstRank + i
	}
	return found
}

// pageOf returns the candidates that a search asks for, with the rank of the first, and how many of all are matches.
func (s Search) pageOf(candidates []*candidate) (page []*candidate, firstRank, matched int) {
	limit, passages := cmp.Or(s.Limit, math.MaxInt32), 0
	for _, c := range candidates {
		var onPage bool
		if c.isMatch() {
			onPage = matched >= s.Offset && matched-s.Offset < limit
			matched++
		} else if passages < limit {
			onPage = s.Offset == 0
			passages++
		}
		if onPage {
			page = append(page, c)
		}
	}
	if s.Offset == 0 {
		return page, 1, matched
	}
	return page, 1 + s.Offset + passages, matched
}

// isEnough reports whether a turn shows that the subject came up. One word of many does not, however well it scores.
func (q *query) isEnough(c *candidate) bool {
	const fewTurns = 200
	share := 0.25
	if q.all < fewTurns {
		share = 0.3 // so few turns make any word rare
	}
	oneOfMany := c.cover <= q.rarest && c.cover < share*q.weight()
	return !oneOfMany && max(c.score, c.cover) >= min(enoughShare*q.weight(), enoughRare*q.rarest)
}

// candidates returns the turns in view that have the query's phrases, and come near the best cover of its words.
func (q *query) candidates(s Search) (candidates []*candidate) {
	required := q.turns(q.phrases)
	if !s.Since.IsZero() {
		key, recent := int64(0), []int64{}
		q.read(columns{{"key", &key}}, func() { recent = append(recent, key) }, `turns WHERE time >= ? ORDER BY key`, nanos(s.Since))
		required = append(required, recent)
	}
	inView, calling, best := byKey(s.Among), q.callingTurn(s), 0.0
	for key, cover := range q.covers() {
		lacksIt := func(turns []int64) bool { return !has(turns, key) }
		if cover < nearBest*best || key == calling || slices.ContainsFunc(required, lacksIt) {
			continue
		}
		if session, _ := splitKey(key); inView[session] != nil {
			best = max(best, cover)
			candidates = append(candidates, &candidate{key: key, session: inView[session], cover: cover})
		}
	}
	return slices.DeleteFunc(candidates, func(c *candidate) bool { return c.cover < nearBest*best })
}

// covers yields the key of each turn that has any of the words, in order, with the weight of those that it has.
func (q *query) covers() iter.Seq2[int64, float64] {
	return func(yield func(int64, float64) bool) {
		for words := slices.Clone(q.words); ; {
			words = slices.DeleteFunc(words, func(w word) bool { return len(w.turns) == 0 })
			if len(words) == 0 {
				return
			}
			key, cover := words[0].turns[0], 0.0
			for i := range words {
				key = min(key, words[i].turns[0])
			}
			for i := range words {
				if w := &words[i]; w.turns[0] == key {
					cover += w.weight
					w.turns = w.turns[1:]
				}
			}
			if !yield(key, cover) {
				return
			}
		}
	}
}

// callingTurn returns the key of the turn that is making a search, or 0.
func (q *query) callingTurn(s Search) (key int64) {
	for _, session := range s.Among {
		midTurn := session.Last.Ending == rules.NotEnded || session.Last.Ending == rules.NeedsPermission
		if session.Key() == s.Calling && midTurn {
			const last = `turns WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT 1`
			q.read(columns{{"key", &key}}, func() {}, last, rowKey(session.key, 0), rowKey(session.key, titleRow))
		}
	}
	return key
}

// ranked scores some candidates, and returns them best first, with a turn that forks share once.
func (q *query) ranked(candidates []*candidate, s Search) []*candidate {
	q.fill(candidates)
	candidates = withoutCopies(candidates, func(c *candidate) int64 { return c.origin }, s.betterCopy)
	order := func(score func(*candidate) float64) {
		slices.SortFunc(candidates, func(a, b *candidate) int {
			byMerit := cmp.Or(s.precedence(a)-s.precedence(b), cmp.Compare(score(b), score(a)))
			if byMerit != 0 {
				return byMerit
			}
			return cmp.Or(b.time.Compare(a.time), compareSessions(a.session, b.session), cmp.Compare(b.key, a.key))
		})
	}
	q.scoreColumns(setOf(candidates))
	order(func(c *candidate) float64 { return c.score + c.cover })
	q.scoreWhole(candidates[:min(len(candidates), mostScored)])
	for _, c := range candidates {
		if c.rewound {
			c.score *= rewoundShare
		}
	}
	order(func(c *candidate) float64 { return c.score })
	return candidates
}

// fill gives candidates their rows.
func (q *query) fill(candidates []*candidate) {
	const share = 500 // for one connection to read
	shares := slices.Collect(slices.Chunk(candidates, share))
	parallel.Each(len(shares), func(i int) {
		const listed = `json_each(?) CROSS JOIN turns ON turns.key = value`
		among, key, row := setOf(shares[i]), int64(0), turnRow{}
		q.read(append(row.columns(), column{"turns.key", &key}), func() { among[key].turnRow = row }, listed, keysIn(among))
	})
}

// candidateSet has candidates by their keys.
type candidateSet map[int64]*candidate

func setOf(candidates []*candidate) candidateSet {
	set := make(candidateSet, len(candidates))
	for _, c := range candidates {
		set[c.key] = c
	}
	return set
}

// in yields the candidates that are among some turns.
func (set candidateSet) in(turns []int64) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		for _, key := range turns {
			if c := set[key]; c != nil && !yield(c) {
				return
			}
		}
	}
}

// precedence orders the results of sessions: the chosen one's first, and scripted ones' last.
func (s Search) precedence(c *candidate) int {
	switch {
	case c.session.Key() == s.First:
		return 0
	case c.session.Scripted:
		return 2
	}
	return 1
}

// betterCopy orders the turns that forks share: first the one that got furthest, and among equals one that can be reopened.
func (s Search) betterCopy(a, b *candidate) int {
	return cmp.Or(
		cmp.Compare(b.cover, a.cover),
		b.size-a.size,
		s.precedence(a)-s.precedence(b),
		trueFirst(!a.session.Gone, !b.session.Gone),
		b.session.Modified.Compare(a.session.Modified),
		compareSessions(a.session, b.session),
		cmp.Compare(a.key, b.key),
	)
}
