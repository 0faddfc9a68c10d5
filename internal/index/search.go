package index

// How turns are ranked. Each word of a query has a weight, which is greater the fewer turns have it.
//
//  1. A turn's cover is the weight of the words that it has. Where no turn covers half of the
//     query, or as much as two rare words, the subject never came up, and nothing is found.
//  2. The turns that come near the best cover are scored by FTS5's BM25, with a gain for their questions.
//  3. The best few are read, and gain by how many of the words stand near each other.
//
// A turn is a match where its questions and their answers have most of its cover, and else a passage.
// docs/recall.md has the measurements.

import (
	"cmp"
	"database/sql"
	"maps"
	"math"
	"slices"
	"time"

	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/transcript"
)

var (
	EnoughShare = 0.5  // of the query's weight,
	EnoughRare  = 1.75 // or so many of the rarest words
	NearBest    = 0.5
	MatchShare  = 0.67

	QuestionGain = 1.0
	AnswerGain   = 1.0
	NearGain     = 0.5
	CoverPower   = 0.0
	Nearby       = 400.0 // bytes, or about 60 words
	TitleShare   = 0.8
	RewoundShare = 0.6
	MostRead     = 20.0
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

// Passage is the message of a turn, or the title of a session, that fits a query best.
type Passage struct {
	record.Message
	Session *Session
	Hits    []prose.Hit
	Find    func(text string) []prose.Hit // for the same message as its transcript has it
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
	text         *turnText // once it has been read
}

func (c *candidate) isMatch() bool { return c.asked >= MatchShare*c.cover }

// Search finds the turns that have a query's words, as they stand at a moment.
func (x *Index) Search(s Search, now time.Time) (found Found, err error) {
	err = x.view(func(tx *sql.Tx) error {
		q := newQuery(tx, s.Words)
		found = q.run(s)
		return q.err
	})
	asks := slices.Clone(found.Closest)
	for _, r := range found.Results {
		if r.Match != nil {
			asks = append(asks, r.Match)
		}
	}
	return found, cmp.Or(err, x.settleAsks(asks, now))
}

func (q *query) run(s Search) Found {
	const mostClosest = 3
	found := Found{Corrected: q.corrected}
	candidates := q.candidates(s)
	if len(candidates) == 0 {
		return found
	}
	total := 0.0
	for _, w := range q.words {
		total += w.weight
	}
	enough := min(EnoughShare*total, EnoughRare*q.rarest)
	if !slices.ContainsFunc(candidates, func(c *candidate) bool { return c.cover >= enough }) {
		for _, c := range q.ranked(candidates, s) {
			if c.asked > 0 && len(found.Closest) < mostClosest {
				found.Closest = append(found.Closest, q.resultOf(c, true).Match)
			}
		}
		found.Closest = slices.DeleteFunc(found.Closest, func(a *Ask) bool { return a == nil })
		return found
	}
	limit, passages := cmp.Or(s.Limit, math.MaxInt32), 0
	for _, c := range q.ranked(candidates, s) {
		var onPage bool
		if c.isMatch() {
			onPage = found.Matched >= s.Offset && found.Matched-s.Offset < limit
			found.Matched++
		} else if passages < limit {
			onPage = s.Offset == 0
			passages++
		}
		if !onPage {
			continue
		}
		if result := q.resultOf(c, c.isMatch()); result != (Result{}) {
			found.Results = append(found.Results, result)
		}
	}
	for i := range found.Results {
		found.Results[i].Rank = i + 1
		if s.Offset > 0 {
			found.Results[i].Rank += s.Offset + passages
		}
	}
	return found
}

// candidates returns the turns in view that have the query's phrases, and come near the best cover of its words.
func (q *query) candidates(s Search) []*candidate {
	inView, covers := byKey(s.Among), map[int64]float64{}
	for _, w := range q.words {
		for _, key := range w.turns {
			covers[key] += w.weight
		}
	}
	for _, phrase := range q.phrases {
		having := q.turns(phrase)
		maps.DeleteFunc(covers, func(key int64, _ float64) bool {
			_, has := slices.BinarySearch(having, key)
			return !has
		})
	}
	var earliest []int64
	if !s.Since.IsZero() {
		var key int64
		q.fail(columns{{"key", &key}}.each(q.tx, func() { earliest = append(earliest, key) }, `turns WHERE time >= ? ORDER BY key`, nanos(s.Since)))
	}
	calling, best := q.callingTurn(s), 0.0
	maps.DeleteFunc(covers, func(key int64, cover float64) bool {
		session, _ := splitKey(key)
		_, inTime := slices.BinarySearch(earliest, key)
		out := inView[session] == nil || key == calling || !inTime && !s.Since.IsZero()
		if !out {
			best = max(best, cover)
		}
		return out
	})
	var candidates []*candidate
	for key, cover := range covers {
		if session, _ := splitKey(key); cover >= NearBest*best {
			candidates = append(candidates, &candidate{key: key, session: inView[session], cover: cover})
		}
	}
	return candidates
}

// callingTurn returns the key of the turn that is making a search, or 0.
func (q *query) callingTurn(s Search) (key int64) {
	for _, session := range s.Among {
		if session.Key() == s.Calling && session.Last.Ending == rules.NotEnded {
			const last = `turns WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT 1`
			q.fail(columns{{"key", &key}}.each(q.tx, func() {}, last, rowKey(session.key, 0), rowKey(session.key, titleRow)))
		}
	}
	return key
}

// ranked scores some candidates, and returns them best first, with a turn that forks share once.
func (q *query) ranked(candidates []*candidate, s Search) []*candidate {
	byKey := make(map[int64]*candidate, len(candidates))
	for _, c := range candidates {
		byKey[c.key] = c
	}
	var (
		key int64
		row turnRow
	)
	q.fail(append(row.columns(), column{"key", &key}).each(q.tx, func() { byKey[key].turnRow = row }, `turns WHERE key`+inList, jsonList(slices.Collect(maps.Keys(byKey)))))
	candidates = oneOfEach(candidates, s.First)
	q.score(candidates)
	order := func(a, b *candidate) int {
		return cmp.Or(precedence(a.session, s.First)-precedence(b.session, s.First), cmp.Compare(b.score, a.score),
			b.time.Compare(a.time), compareSessions(a.session, b.session), cmp.Compare(b.key, a.key))
	}
	slices.SortFunc(candidates, order)
	best := candidates[:min(len(candidates), int(MostRead))]
	for _, c := range best {
		c.score *= 1 + NearGain*q.read(c).together/c.cover
	}
	slices.SortFunc(best, order)
	return candidates
}

// precedence orders the results of sessions: the chosen one's first, and scripted ones' last.
func precedence(s *Session, first transcript.Key) int {
	switch {
	case s.Key() == first:
		return 0
	case s.Scripted:
		return 2
	}
	return 1
}

// oneOfEach keeps one of the turns that forks share: the one that got furthest, and among equals one that can be reopened.
func oneOfEach(candidates []*candidate, first transcript.Key) (kept []*candidate) {
	gone := map[bool]int{true: 1}
	at := make(map[int64]int, len(candidates))
	for _, c := range candidates {
		i, seen := at[c.origin]
		if !seen {
			at[c.origin], kept = len(kept), append(kept, c)
			continue
		}
		other := kept[i]
		if cmp.Or(cmp.Compare(other.cover, c.cover), other.size-c.size, precedence(c.session, first)-precedence(other.session, first),
			gone[c.session.Gone]-gone[other.session.Gone], other.session.Modified.Compare(c.session.Modified), compareSessions(c.session, other.session), cmp.Compare(c.key, other.key)) < 0 {
			kept[i] = c
		}
	}
	return kept
}

// score gives each candidate its BM25, and the cover of its questions and answers.
func (q *query) score(candidates []*candidate) {
	byKey := make(map[int64]*candidate, len(candidates))
	for _, c := range candidates {
		byKey[c.key] = c
	}
	var stems []string
	for _, w := range q.words {
		if w.stems == nil {
			continue
		}
		stems = append(stems, w.stems...)
		for _, key := range q.turns(`{question answer} : ` + anyOf(w.stems)) {
			if c := byKey[key]; c != nil {
				c.asked += w.weight
			}
		}
	}
	key, bm25 := int64(0), 0.0
	q.fail(columns{{"rowid", &key}, {"-bm25(search, ?, ?)", &bm25}}.each(q.tx, func() {
		c := byKey[key]
		c.score = bm25 * math.Pow(c.cover, CoverPower)
		if _, n := splitKey(key); n == titleRow {
			c.score *= TitleShare
		}
		if c.rewound {
			c.score *= RewoundShare
		}
	}, `search WHERE search MATCH ? AND +rowid`+inList, QuestionGain, AnswerGain, anyOf(stems), jsonList(slices.Collect(maps.Keys(byKey)))))
}
